import { readText } from "../../platform/files.ts";
import type { Machine } from "../../platform/machine.ts";
import { displayPath, isWithin } from "../../platform/paths.ts";
import { repositoryRoot } from "../../platform/repository.ts";
import { clip, describeError } from "../../platform/text.ts";
import type { ToolScope } from "../check.ts";
import { projectsOf } from "../detect.ts";
import { Folder } from "../folder.ts";
import { evaluate } from "./evaluate.ts";
import { customStackFile } from "./location.ts";
import { type CustomStack, describedStack, readStack } from "./stack.ts";

export interface CustomStacks {
  readonly byFolder: ReadonlyMap<Folder, CustomStack | undefined>;
  readonly problems: readonly string[];
}

/** The user's file decides, and where it has no answer, the config's `customStack`. */
export async function detectCustomStacks(
  starts: readonly Folder[],
  { machine, config }: ToolScope,
): Promise<CustomStacks> {
  const { byFolder, problems } = await askStackFile(starts, machine);
  const stackAt = (start: Folder) =>
    byFolder.get(start) ?? describedStack(config.customStack, start);
  return { byFolder: new Map(starts.map((start) => [start, stackAt(start)])), problems };
}

/** Asks the user's file about each folder. When it is broken there is no custom stack. */
async function askStackFile(
  starts: readonly Folder[],
  machine: Machine,
): Promise<CustomStacks> {
  const path = customStackFile(machine);
  const source = readText(path);
  if (!source?.trim() || starts.length === 0) return { byFolder: new Map(), problems: [] };
  const folders = [...new Set(starts)].map((
    start,
  ) => [start, projectsOf(start)[0]?.folder ?? start.root]);
  const native = (folder: Folder) =>
    machine.os === "windows" ? folder.path.replaceAll("/", "\\") : folder.path;
  try {
    const results = await evaluate(path, source, folders.map((pair) => pair.map(native)));
    const stacks = folders.map(([start, project], i) =>
      [start, readStack(results[i], project)] as const
    );
    return { byFolder: new Map(stacks), problems: [] };
  } catch (error) {
    const cause = clip(describeError(error), 300);
    const problem = `${
      displayPath(path, machine.home)
    } is broken (${cause}). Built-in detection is used instead.`;
    return { byFolder: new Map(), problems: [problem] };
  }
}

/** Undefined when the file is broken. */
export async function lockfilesIn(
  folder: string,
  { machine, project }: ToolScope,
): Promise<readonly string[] | undefined> {
  const start = new Folder(repositoryRoot(folder) ?? (isWithin(project, folder) ? project : folder))
    .at(folder);
  const { byFolder, problems } = await askStackFile([start], machine);
  return problems.length > 0 ? undefined : byFolder.get(start)?.lockfiles ?? [];
}
