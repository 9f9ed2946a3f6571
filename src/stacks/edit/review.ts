// After an edit: format each file, then lint it.
import type { FileChange } from "../../hosts/event.ts";
import { basename } from "../../platform/paths.ts";
import type { Scope } from "../../protection/scope.ts";
import type { Diagnostic } from "../check.ts";
import { findCommand } from "../custom/command.ts";
import { detectCustomStacks } from "../custom/detect.ts";
import { claims, type CustomStack } from "../custom/stack.ts";
import { chooseFormatter, formatFile } from "../format.ts";
import { launch, problemOf, unreadable } from "../launch.ts";
import { type EditedFile, editedFileOf } from "./edited_file.ts";
import { customLintersOf, type FileLinter, lintersOf, newFindings } from "./lint.ts";

const FILES_AT_ONCE = 4;
/** After this long no further file of a large patch is begun. The gate still checks them all. */
const PATIENCE_MS = 20_000;

export interface EditFinding extends Diagnostic {
  readonly tool: string;
  /** Absolute. */
  readonly path: string;
}

export interface ToolProblem {
  readonly tool: string;
  readonly task: "format" | "lint";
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
}

interface Tools {
  readonly formatter?: FileFormatter;
  readonly linters: readonly FileLinter[];
}

/** `resting` names linters that are not to run. */
export async function reviewEdit(
  changes: readonly FileChange[],
  scope: Scope,
  resting: readonly string[],
): Promise<Review> {
  const files = changes.flatMap((change) => editedFileOf(change, scope) ?? []);
  const { byFolder, problems } = await detectCustomStacks(
    files.map(({ folder }) => folder),
    scope.machine,
  );
  const review: Review = { findings: [], failures: [], problems };
  const reviewFile = async (edited: EditedFile): Promise<void> => {
    const custom = byFolder.get(edited.folder);
    const { formatter, linters } = claims(custom, edited.file)
      ? customTools(edited, custom, scope)
      : chosenTools(edited, scope);
    if ((!formatter && linters.length === 0) || await edited.isIgnored()) return;
    const failed = (tool: string, task: ToolProblem["task"]) => (error: unknown): [] => {
      review.failures.push({ tool, task, problem: problemOf(error) });
      return [];
    };
    await formatter?.run().catch(failed(formatter.name, "format"));
    await Promise.all(
      linters.filter(({ name }) => !resting.includes(name)).map(async (linter) => {
        for (
          const found of await newFindings(linter, edited, scope).catch(failed(linter.name, "lint"))
        ) {
          review.findings.push({ ...found, tool: linter.name, path: edited.path });
        }
      }),
    );
  };
  const end = Date.now() + PATIENCE_MS;
  const waiting = new Map(files.map((edited) => [edited.path, edited])).values();
  await Promise.all(Array.from({ length: FILES_AT_ONCE }, async () => {
    for (const edited of waiting) if (Date.now() < end) await reviewFile(edited);
  }));
  return review;
}

function chosenTools(edited: EditedFile, scope: Scope): Tools {
  const { path, folder, earlierText } = edited;
  const choice = chooseFormatter(folder, basename(path), scope.machine);
  return {
    formatter: choice &&
      { name: choice.tool.name, run: () => formatFile(choice, path, earlierText, scope) },
    linters: lintersOf(edited, scope),
  };
}

function customTools(edited: EditedFile, stack: CustomStack, scope: Scope): Tools {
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
