// Source that no checker covers, or covers only in part.
import { basename, extname, join } from "../platform/paths.ts";
import { someOf } from "../platform/text.ts";
import type { ToolScope } from "./check.ts";
import { detectCustomStacks } from "./custom/detect.ts";
import { declaredBy } from "./dependents.ts";
import { chosenFor, type CommandReader, projectsOf, repositoryWithCommands } from "./detect.ts";
import type { Folder } from "./folder.ts";
import { isSourceFile } from "./languages.ts";
import { isOwnCode } from "./own_code.ts";
import type { Repository } from "./repository.ts";
import { idOf } from "./run_checker.ts";
import { PLAIN_SCRIPT } from "./syntax/formats.ts";
import type { Checker, Choice } from "./tool.ts";
import { usualUseOn } from "./uses.ts";
import { hasExtension } from "./walk.ts";

export interface UncheckedFile {
  readonly file: string;
  /** A clause that is the same for all files with one cause. */
  readonly reason: string;
  /** Whether something has read it all the same, such as a linter where types went unchecked. */
  readonly partly: boolean;
  /** The project's own checker for it, where that is one that Clawback does not run. */
  readonly tool?: string;
}

const OTHER_SOURCE =
  /\.(c|h|cc|cpp|cxx|hh|hpp|cu|mm?|swift|rb|cs|fs|vb|kt|scala|groovy|clj[sc]?|exs?|erl|hs|ml|dart|lua|pl|pm|[rR]|jl|zig|nim|cr|elm|gleam|sol)$/;
/** These are written for a type checker, so a linter alone does not cover them. */
const TYPED = /\.([cm]?ts|tsx|vue|svelte|astro)$/;
/** Projects seldom check their tools' own settings. */
const SETTINGS = /^\.|\.config\.\w+$|\.d\.[cm]?ts$|^setup\.py$/;

/** `files` start at `root`. Those that are gone are passed over. */
export async function uncheckedAmong(
  root: string,
  files: readonly string[],
  scope: ToolScope,
  readCommands?: CommandReader,
): Promise<UncheckedFile[]> {
  const { machine, config } = scope;
  const repository = await repositoryWithCommands(root, machine, readCommands);
  const folderOf = (file: string) => repository.root.folderOf(file);
  const sources = files.filter((file) =>
    (isSourceFile(file) || OTHER_SOURCE.test(file)) && !SETTINGS.test(basename(file)) &&
    folderOf(file).has(basename(file))
  );
  const custom = await detectCustomStacks(sources.map(folderOf), scope);
  const readersOf = readersIn(repository);
  const unchecked: UncheckedFile[] = [];
  for (const file of sources) {
    const start = folderOf(file);
    if (custom.taking(file, start)) continue;
    const useOf = (tool: Checker) => usualUseOn(file, tool, repository);
    const choices = chosenFor(start, file, ({ checkers }) => checkers, machine, useOf);
    const gap = gapIn(file, start, choices, await readersOf(choices, join(root, file)));
    if (!gap || !isOwnCode(repository.root, file)) continue;
    // What an extra check reads cannot be told.
    unchecked.push({ file, ...gap, partly: gap.partly || config.extraChecks.length > 0 });
  }
  return unchecked;
}

/** Which tools read the file at an absolute path. Each choice is followed up once. */
function readersIn(repository: Repository) {
  const reaches = new Map<string, { tool: Checker; files?: ReadonlySet<string> }[]>();
  return async (choices: readonly Choice[], path: string): Promise<Checker[]> => {
    const idAt = (choice: Choice) => `${idOf(choice)} ${choice.project.path}`;
    for (const choice of choices.filter((each) => !reaches.has(idAt(each)))) {
      const runs = (await choice.tool.expand?.(choice, repository) ?? [choice])
        .map(async (run) => ({
          tool: run.tool,
          files: await run.tool.filesRead?.(run, repository),
        }));
      reaches.set(idAt(choice), await Promise.all(runs));
    }
    return choices.flatMap((choice) => reaches.get(idAt(choice))!)
      .filter(({ files }) => files?.has(path) ?? true).map(({ tool }) => tool);
  };
}

function gapIn(
  file: string,
  start: Folder,
  choices: readonly Choice[],
  readers: readonly Checker[],
): Omit<UncheckedFile, "file"> | undefined {
  const [kind, partly] = [extname(file), readers.length > 0];
  if (TYPED.test(file) && !readers.some(({ role }) => role === "typecheck")) {
    const isLeftOut = kind.includes("ts") && choices.some(({ tool }) => tool.filesRead);
    const reason = isLeftOut
      ? "outside every tsconfig"
      : `no type checker is set up for ${kind} files`;
    return { reason, partly };
  }
  const [tool] = projectsOf(start).flatMap(({ stack, folder }) =>
    stack.checkers.some(({ extensions }) => hasExtension(file, extensions))
      ? declaredBy(folder, stack).filter((name) => stack.otherCheckers?.includes(name))
      : []
  );
  if (tool) {
    return { reason: `the project chose ${tool}, which Clawback does not run`, partly, tool };
  }
  if (partly) return undefined;
  if (PLAIN_SCRIPT.test(file)) {
    return { reason: "no checker is set up, beyond its syntax", partly: true };
  }
  const lack = isSourceFile(file) ? "no checker is set up" : "Clawback has no checker";
  return { reason: `${lack} for ${kind} files`, partly };
}

const MAX_NAMED = 5;

/** A sentence for each cause. */
export function describeUnchecked(unchecked: readonly UncheckedFile[]): string[] {
  const alike = Map.groupBy(unchecked, ({ reason, partly }) => `${partly} ${reason}`);
  return [...alike.values()].map((same) => {
    const [{ reason, partly }] = same;
    const names = someOf(same, MAX_NAMED, ({ file }) => file);
    return `${partly ? "Not fully checked" : "Not checked"}: ${names} (${reason}).`;
  });
}
