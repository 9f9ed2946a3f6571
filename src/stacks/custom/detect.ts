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
import { type CustomStack, describedStack, readStack, takesFile } from "./stack.ts";

interface CustomStacks {
  /** The one that takes `file`, which lies in `start`, from built-in detection. */
  taking(file: string, start: Folder): CustomStack | undefined;
  readonly problems: readonly string[];
}

/** The user's file decides, and where it has no answer, the config's `customStack`. */
export async function detectCustomStacks(
  starts: readonly Folder[],
  { machine, config }: ToolScope,
): Promise<CustomStacks> {
  const { byFolder, problems } = await askStackFile(starts, machine);
  for (const start of new Set(starts)) {
    byFolder.set(start, byFolder.get(start) ?? describedStack(config.customStack, start));
  }
  return {
    taking: (file, start) => takesFile(byFolder.get(start), file) ? byFolder.get(start) : undefined,
    problems,
  };
}

/** Asks the user's file about each folder. When it is broken there is no custom stack. */
async function askStackFile(
  starts: readonly Folder[],
  machine: Machine,
): Promise<{ byFolder: Map<Folder, CustomStack | undefined>; problems: string[] }> {
  const path = customStackFile(machine);
  const source = readText(path);
  if (!source?.trim() || starts.length === 0) return { byFolder: new Map(), problems: [] };
  const folders = [...new Set(starts)].map((it) => [it, projectsOf(it)[0]?.folder ?? it.root]);
  const native = (folder: Folder) =>
    machine.os === "windows" ? folder.path.replaceAll("/", "\\") : folder.path;
  try {
    const results = await evaluate(path, source, folders.map((pair) => pair.map(native)));
    const byFolder = new Map(folders.map(([start, top], i) => [start, readStack(results[i], top)]));
    return { byFolder, problems: [] };
  } catch (error) {
    const [name, cause] = [displayPath(path, machine.home), clip(describeError(error), 300)];
    const problem = `${name} is broken (${cause}). Built-in detection is used instead.`;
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
