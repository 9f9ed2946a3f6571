// Any formatter as a function from text to text. None is let near the user's file.
import { basename, join, relative } from "../../platform/paths.ts";
import { stripAnsi } from "../../platform/text.ts";
import type { ToolScope, Tree } from "../check.ts";
import { findCommand } from "../custom/command.ts";
import type { CustomStack } from "../custom/stack.ts";
import { programOf } from "../detect.ts";
import { inCopy } from "../diagnostics.ts";
import { Folder } from "../folder.ts";
import { isSetUp } from "../formatters.ts";
import { launch, ToolFailure, unreadable } from "../launch.ts";
import type { Choice, Formatter } from "../tool.ts";
import { flagsOf } from "../uses.ts";
import { exactText } from "./exact_text.ts";
import { inStandIn } from "./in_stand_in.ts";

export interface TextFormatter {
  readonly name: string;
  /** Whether the project's config says that it formats with this tool. */
  readonly isSetUp: boolean;
  /** `text`, as it would be formatted if `file` of the tree held it. Throws a ToolFailure. */
  format(file: string, text: string): Promise<string>;
}

export function chosenFormatter(
  choice: Choice<Formatter>,
  tree: Tree,
  scope: ToolScope,
): TextFormatter {
  const { tool } = choice;
  const run = async ({ root }: Tree, file: string, stdin?: string): Promise<string> => {
    const folder = new Folder(root).at(choice.folder.relativePath);
    const path = join(root, file);
    const { args, cwd = folder.path } = tool.command(path, { ...choice, folder });
    const options = { cwd, stdin, env: tool.env, timeoutMs: scope.config.timeouts.format * 1000 };
    const flags = flagsOf(choice.use, relative(root, cwd));
    const output = await launch(programOf(choice, scope.machine), [...args, ...flags], options);
    if (output.code === 0) return output.stdout;
    const said = stripAnsi(output.stderr + output.stdout).replaceAll(path, file);
    if (tool.harmlessFailure?.test(said)) return "";
    throw tool.syntaxError.test(said)
      ? new ToolFailure("cannot parse it", "syntax", said)
      : unreadable(output, root);
  };
  const piped = async (file: string, text: string) => await run(tree, file, text) || text;
  return {
    name: tool.name,
    isSetUp: isSetUp(choice),
    format: tool.pipes ? piped : onCopy(tree, run),
  };
}

export function customFormatters(
  { format: command, project }: CustomStack,
  tree: Tree,
  { machine, config }: ToolScope,
): TextFormatter[] {
  if (!command) return [];
  const format = onCopy(tree, async (standIn, file) => {
    const args = [...command.slice(1).map((arg) => inCopy(arg, standIn)), join(standIn.root, file)];
    const output = await launch(findCommand(command, project, machine), args, {
      cwd: join(standIn.root, project.relativePath),
      timeoutMs: config.timeouts.format * 1000,
    });
    if (output.code !== 0) throw unreadable(output, standIn.root);
  });
  return [{ name: basename(command[0]), isSetUp: true, format }];
}

/** For a tool that rewrites the file that it is given. */
function onCopy(
  tree: Tree,
  run: (standIn: Tree, file: string) => Promise<unknown>,
): TextFormatter["format"] {
  return (file, text) =>
    inStandIn(tree, "format", { file, text }, async (standIn) => {
      await run(standIn, file);
      return exactText(join(standIn.root, file)) || text;
    });
}
