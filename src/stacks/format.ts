// Formatting one file with the formatter that its project chose.
import { readBytes } from "../platform/files.ts";
import type { Machine } from "../platform/machine.ts";
import { join } from "../platform/paths.ts";
import { stripAnsi } from "../platform/text.ts";
import type { ToolScope } from "./check.ts";
import { choose, programOf, projectsOf } from "./detect.ts";
import { Folder } from "./folder.ts";
import { launch, ToolFailure, unreadable } from "./launch.ts";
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

/** The failure of a formatter over a file that does not parse. */
export class SyntaxFailure extends ToolFailure {}

/** `earlierText` gives the file as it was before the edit. Throws a ToolFailure. */
export async function formatFile(
  choice: Choice<Formatter>,
  path: string,
  earlierText: () => Promise<string>,
  scope: ToolScope,
): Promise<void> {
  const { tool } = choice;
  const format = (stdin?: string) => runFormatter(choice, path, stdin, scope);
  if (!tool.pipes) return void await format();

  const text = exactText(path);
  const formatted = text && await format(text);
  if (!formatted || formatted === text) return;
  if (tool.isInDoubt?.(choice)) {
    // A file that was not in this style before shows that the project does not use it.
    const earlier = await earlierText();
    if (earlier && await format(earlier).catch(() => "") !== earlier) return;
  }
  if (exactText(path) === text) Deno.writeTextFileSync(path, formatted);
}

/** Whether the formatter can parse `file` in a stand-in for the tree, where it may rewrite it. */
export function parsesIn(
  standIn: string,
  file: string,
  choice: Choice<Formatter>,
  scope: ToolScope,
): Promise<boolean> {
  const path = join(standIn, file);
  const there = { ...choice, folder: new Folder(standIn).at(choice.folder.relativePath) };
  const stdin = choice.tool.pipes ? exactText(path) : undefined;
  return runFormatter(there, path, stdin, scope).then(() => true, () => false);
}

async function runFormatter(
  choice: Choice<Formatter>,
  path: string,
  stdin: string | undefined,
  { machine, config }: ToolScope,
): Promise<string | undefined> {
  const { tool, folder } = choice;
  const { args, cwd = folder.path } = tool.command(path, choice);
  const options = { cwd, stdin, env: tool.env, timeoutMs: config.timeouts.format * 1000 };
  const output = await launch(programOf(choice, machine), args, options);
  if (output.code === 0) return output.stdout;
  const said = stripAnsi(output.stderr + output.stdout);
  if (tool.harmlessFailure?.test(said)) return undefined;
  throw tool.syntaxError.test(said)
    ? new SyntaxFailure("cannot parse it", said)
    : unreadable(output);
}

/** Undefined unless writing the text back would give the same bytes. */
function exactText(path: string): string | undefined {
  try {
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(readBytes(path));
  } catch {
    return undefined;
  }
}
