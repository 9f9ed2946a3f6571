// After an edit: format each file, then lint it.
import type { FileChange } from "../../hosts/event.ts";
import { readText, stat } from "../../platform/files.ts";
import { basename } from "../../platform/paths.ts";
import type { Diagnostic, ToolScope, Tree } from "../check.ts";
import { findCommand } from "../custom/command.ts";
import { detectCustomStacks } from "../custom/detect.ts";
import { claims, type CustomStack } from "../custom/stack.ts";
import { linesOf } from "../findings.ts";
import { chooseFormatter, formatFile, parsesIn, SyntaxFailure } from "../format.ts";
import { launch, problemOf, unreadable } from "../launch.ts";
import { type EditedFile, editedFileOf } from "./edited_file.ts";
import {
  customLintersOf,
  type FileLinter,
  inStandIn,
  lintersOf,
  newFindings,
  treeOf,
} from "./lint.ts";

const FILES_AT_ONCE = 4;
/** After this long no further file of a large patch is begun. The gate still checks them all. */
const PATIENCE_MS = 20_000;
const MAX_COMPLAINT = 2000;
const POSITION = /[:( ](\d+):\d+|\bline (\d+)/;

export interface EditFinding extends Diagnostic {
  readonly tool: string;
  /** Absolute. */
  readonly path: string;
}

type Task = "format" | "lint";

export interface ToolProblem {
  readonly tool: string;
  readonly task: Task;
  /** Completes the sentence "<tool> …". */
  readonly problem: string;
}

export interface Review {
  readonly findings: EditFinding[];
  readonly failures: ToolProblem[];
  /** What else the user should hear once. */
  readonly problems: readonly string[];
}

interface FileFormatter {
  readonly name: string;
  run(): Promise<void>;
  /** Whether it can parse the file as a stand-in for the tree has it. */
  parsesIn?(root: string): Promise<boolean>;
}

interface Tools {
  readonly formatter?: FileFormatter;
  readonly linters: readonly FileLinter[];
}

/** One tool may both format and lint. */
export const dutyOf = ({ tool, task }: Pick<ToolProblem, "tool" | "task">): string =>
  `${task} ${tool}`;

/** `resting` lists the duties that are passed over. */
export async function reviewEdit(
  changes: readonly FileChange[],
  scope: ToolScope,
  resting: readonly string[],
): Promise<Review> {
  const files = changes.flatMap((change) => editedFileOf(change, scope) ?? []);
  const { byFolder, problems } = await detectCustomStacks(
    files.map(({ folder }) => folder),
    scope.machine,
  );
  const review: Review = { findings: [], failures: [], problems };
  const isAwake = (task: Task) => ({ name }: { name: string }) =>
    !resting.includes(dutyOf({ tool: name, task }));
  const toolsFor = (edited: EditedFile): Tools => {
    const custom = byFolder.get(edited.folder);
    const { formatter, linters } = claims(custom, edited.file)
      ? customTools(edited, custom, scope)
      : chosenTools(edited, scope);
    return {
      formatter: formatter && isAwake("format")(formatter) ? formatter : undefined,
      linters: linters.filter(isAwake("lint")),
    };
  };
  const end = Date.now() + PATIENCE_MS;
  const waiting = new Map(files.map((edited) => [edited.path, edited])).values();
  await Promise.all(Array.from({ length: FILES_AT_ONCE }, async () => {
    for (const edited of waiting) {
      if (Date.now() < end) await reviewFile(edited, toolsFor(edited), review, scope);
    }
  }));
  return review;
}

async function reviewFile(
  edited: EditedFile,
  { formatter, linters }: Tools,
  review: Review,
  scope: ToolScope,
): Promise<void> {
  if ((!formatter && linters.length === 0) || await edited.isIgnored()) return;
  const failed = (tool: string, task: Task) => (error: unknown): [] => {
    review.failures.push({ tool, task, problem: problemOf(error) });
    return [];
  };
  const tree = treeOf(edited, scope);
  const versionNow = () => `${stat(edited.path)?.mtime?.getTime()} ${readText(edited.path)}`;
  const version = versionNow();
  // Most edits need no formatting, so linters start at once, and again only if the file changes.
  const early = linters.map((linter) => linter.perFile ? linter.run(tree) : undefined);
  const complaint = await formatter?.run().catch((error) =>
    error instanceof SyntaxFailure ? error.output : void failed(formatter.name, "format")(error)
  );
  const isUnchanged = versionNow() === version;
  await Promise.all([
    ...early,
    ...linters.map(async (linter, i) => {
      const outcome = await (isUnchanged && early[i] || linter.run(tree));
      const found = await newFindings(linter, outcome, edited, tree).catch(
        failed(linter.name, "lint"),
      );
      for (const each of found) {
        review.findings.push({ ...each, tool: linter.name, path: edited.path });
      }
    }),
  ]);
  const isReported = review.findings.some(({ path, severity }) =>
    path === edited.path && severity === "error"
  );
  if (formatter && complaint && !isReported && await parsedBefore(formatter, edited, tree)) {
    review.findings.push(syntaxFinding(formatter.name, complaint, edited));
  }
}

/** A template, or a dialect that the formatter does not know, never did. */
async function parsedBefore(
  { parsesIn }: FileFormatter,
  edited: EditedFile,
  tree: Tree,
): Promise<boolean> {
  const earlier = await edited.earlierText();
  if (!earlier) return true;
  return parsesIn !== undefined &&
    await inStandIn(tree, edited.file, earlier, parsesIn).catch(() => false);
}

function syntaxFinding(tool: string, output: string, { path, file }: EditedFile): EditFinding {
  // It may go on with an excerpt, whose lines have a gutter.
  const said = linesOf(output.slice(0, MAX_COMPLAINT).replaceAll(path, file))
    .filter((text) => !text.includes(" |")).join(" ").replace(
      /\[error\] (\S+: (?=SyntaxError))?/g,
      "",
    );
  const line = Number(POSITION.exec(said)?.slice(1).find(Boolean) ?? 0);
  return { tool, path, file, line, code: "", message: said.trim(), severity: "error" };
}

function chosenTools(edited: EditedFile, scope: ToolScope): Tools {
  const { path, file, folder, earlierText } = edited;
  const choice = chooseFormatter(folder, basename(path), scope.machine);
  return {
    formatter: choice &&
      {
        name: choice.tool.name,
        run: () => formatFile(choice, path, earlierText, scope),
        parsesIn: (root) => parsesIn(root, file, choice, scope),
      },
    linters: lintersOf(edited, scope),
  };
}

function customTools(edited: EditedFile, stack: CustomStack, scope: ToolScope): Tools {
  const { format, project } = stack;
  const formatter: FileFormatter | undefined = format && {
    name: basename(format[0]),
    async run() {
      const options = { cwd: project.path, timeoutMs: scope.config.timeouts.format * 1000 };
      const program = findCommand(format, project, scope.machine);
      const output = await launch(program, [...format.slice(1), edited.path], options);
      if (output.code !== 0) throw unreadable(output);
    },
  };
  return { formatter, linters: customLintersOf(edited, stack, scope) };
}
