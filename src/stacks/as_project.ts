// From the checkers that a change calls for to the runs that the project itself would make.
import { isFile } from "../platform/files.ts";
import type { Machine } from "../platform/machine.ts";
import { isWithin, join } from "../platform/paths.ts";
import type { Folder } from "./folder.ts";
import type { Repository } from "./repository.ts";
import type { Choice, Need, Use } from "./tool.ts";
import { bindingUses, covers, startsOf, unaskedUse, usesOf } from "./uses.ts";
import { hasExtension } from "./walk.ts";

export async function asProjectRuns(
  needs: readonly Need[],
  repository: Repository,
  machine: Machine,
): Promise<Need[]> {
  const groups = [...Map.groupBy(needs, ({ choice }) => choice.tool.select)];
  const runs = groups.map(([select, group]) =>
    select?.(group, repository, machine) ?? group.flatMap((need) => withUses(need, repository))
  );
  return (await Promise.all(runs)).flat();
}

const using = (need: Need, use?: Use): Need => ({ ...need, choice: { ...need.choice, use } });

function withUses(need: Need, repository: Repository): Need[] {
  const { choice, files, edited } = need;
  if (files) {
    return files.flatMap((file) => {
      const uses = bindingUses(usesOf(choice.tool, repository).filter((use) => covers(use, file)));
      const one = { choice, files: [file], edited: [file] };
      return uses.length > 0 ? uses.map((use) => using(one, use)) : [one];
    });
  }
  if (isLeftOut(need, repository)) return [];
  const uses = bindingUses(usesFor(choice, repository));
  if (uses.length === 0) return [need];
  const rest = edited.filter((file) =>
    hasExtension(file, choice.tool.extensions) && !uses.some((use) => covers(use, file)) &&
    isFile(join(repository.root.path, file))
  );
  const ofRest = choice.tool.perFile ? { ...need, files: rest } : using(need, unaskedUse(rest));
  return [...uses.map((use) => using(need, use)), ...rest.length > 0 ? [ofRest] : []];
}

/** The uses that check the choice's project. */
export function usesFor(choice: Choice, repository: Repository): Use[] {
  const { tool, stack, folder, config } = choice;
  const homeOf = (start: Folder) =>
    tool.homeOf?.(start) ??
      start.lineage().find((each) => each.find(config ? [config] : stack.markers));
  return usesOf(tool, repository).filter((use) =>
    use.folder !== undefined &&
    startsOf(use, repository.root).some((start) =>
      homeOf(start) === folder || (use.namesPaths && isWithin(start.path, folder.path))
    )
  );
}

/** Whether it is known that the project runs this tool somewhere, and every place where it does. */
export function knowsEveryUse({ tool }: Choice, repository: Repository): boolean {
  const uses = usesOf(tool, repository);
  return uses.length > 0 && uses.every(({ folder }) => folder !== undefined) &&
    !repository.commands.some(({ isUnread }) => isUnread);
}

/** Whether neither the turn nor the project itself has business with it. */
export const isLeftOut = ({ choice, edited }: Need, repository: Repository): boolean =>
  edited.length === 0 && knowsEveryUse(choice, repository) &&
  usesFor(choice, repository).length === 0 &&
  // Run from above, a tool may also take in the projects below.
  !usesOf(choice.tool, repository).some(({ folder = "", namesPaths }) =>
    !namesPaths && choice.tool.calls?.some(({ takesPaths }) => takesPaths) &&
    isWithin(repository.root.at(folder).path, choice.folder.path)
  );
