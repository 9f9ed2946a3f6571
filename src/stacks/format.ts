// Formatting one file with the formatter that its project chose.
import { readBytes } from "../platform/files.ts";
import type { Machine } from "../platform/machine.ts";
import { join } from "../platform/paths.ts";
import { stripAnsi } from "../platform/text.ts";
import type { Scope } from "../protection/scope.ts";
import { choose, programOf, projectsOf } from "./detect.ts";
import type { Folder } from "./folder.ts";
import { launch, unreadable } from "./launch.ts";
import type { Choice, Formatter } from "./tool.ts";
import { hasExtension } from "./walk.ts";

/** Of the nearest project's formatters, the one with the nearest config, else the first. */
export function chooseFormatter(
  start: Folder,
  name: string,
  machine: Machine,
): Choice<Formatter> | undefined {
  const firmness = ({ config, folder }: Choice<Formatter>) => config ? folder.path.length : 0;
  return projectsOf(start).flatMap((project) =>
    project.stack.formatters.filter((tool) => hasExtension(name, tool.extensions))
      .flatMap((tool) => choose(tool, project, start, machine) ?? [])
      .filter((choice) => !choice.tool.skips?.(choice, join(start.path, name)))
      .sort((a, b) => firmness(b) - firmness(a))
  )[0];
}

/** `earlierText` gives the file as it was before the edit. Throws a ToolFailure. */
export async function formatFile(
  choice: Choice<Formatter>,
  path: string,
  earlierText: () => Promise<string>,
  { machine, config }: Scope,
): Promise<void> {
  const { tool, folder } = choice;
  const { args, cwd = folder.path } = tool.command(path, choice);
  const format = async (stdin?: string): Promise<string | undefined> => {
    const options = { cwd, stdin, env: tool.env, timeoutMs: config.timeouts.format * 1000 };
    const output = await launch(programOf(choice, machine), args, options);
    if (output.code === 0) return output.stdout;
    if (tool.fileIsAtFault.test(stripAnsi(output.stderr + output.stdout))) return undefined;
    throw unreadable(output);
  };
  if (!tool.pipes) return void await format();

  const text = exactText(path);
  const formatted = text && await format(text);
  if (!formatted || formatted === text) return;
  if (tool.isInDoubt?.(choice)) {
    // A file that was not in this style before shows that the project does not use it.
    const earlier = await earlierText();
    if (earlier && await format(earlier) !== earlier) return;
  }
  if (exactText(path) === text) Deno.writeTextFileSync(path, formatted);
}

/** Undefined unless writing the text back would give the same bytes. */
function exactText(path: string): string | undefined {
  try {
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(readBytes(path));
  } catch {
    return undefined;
  }
}
