// After an edit: format each file, then lint it.
import pLimit from "p-limit";
import type { FileChange } from "../../hosts/event.ts";
import { basename } from "../../platform/paths.ts";
import type { Session } from "../../state/session.ts";
import type { Diagnostic, FailureKind, ToolScope } from "../check.ts";
import { detectCustomStacks } from "../custom/detect.ts";
import type { CustomStack } from "../custom/stack.ts";
import { finding, linesOf } from "../diagnostics.ts";
import { chooseFormatters } from "../formatters.ts";
import { asToolFailure } from "../launch.ts";
import { type EditedFile, editedFileOf } from "./edited_file.ts";
import { formatterInUse } from "./formatter_in_use.ts";
import { customLintersOf, type FileLinter, lintersOf, newFindings } from "./lint.ts";
import { SLOW_MS } from "./pace.ts";
import { restyle } from "./restyle.ts";
import { changedLines, isLayoutOnly } from "./changed_lines.ts";
import { isUnfinishedOrTemplate } from "./templates.ts";
import { chosenFormatter, customFormatters, type TextFormatter } from "./text_formatter.ts";

const FILES_AT_ONCE = 4;
/** After this long no further file of a large patch is begun. The gate still checks them all. */
const PATIENCE_MS = 20_000;
const MAX_COMPLAINT = 2000;
const POSITION = /[:( ](\d+):\d+|\bline (\d+)/;

interface EditScope extends ToolScope {
  readonly session: Session;
}

export interface EditFinding extends Diagnostic {
  readonly tool: string;
  /** Absolute. */
  readonly path: string;
}

/** A file that is no longer as the agent wrote it. */
export interface Reformatting {
  readonly tool: string;
  /** Absolute. */
  readonly path: string;
  readonly isLayoutOnly: boolean;
  /** Each starts with `-` or `+`. */
  readonly lines: readonly string[];
}

/** One tool may both format and lint. */
interface Duty {
  readonly tool: string;
  readonly task: "format" | "lint";
}

export interface ToolProblem extends Duty {
  readonly kind: FailureKind;
  /** Completes the sentence "<tool> …". */
  readonly problem: string;
}

export interface Review {
  readonly findings: EditFinding[];
  readonly rewrites: Reformatting[];
  readonly failures: ToolProblem[];
  /** The linters that were left to the background. */
  readonly deferred: Pick<EditFinding, "tool" | "path">[];
  /** The linters that have now shown themselves slow. */
  readonly slow: string[];
  /** What else the user should hear once. */
  readonly problems: readonly string[];
}

export const dutyOf = ({ tool, task }: Duty): string => `${task} ${tool}`;

/** What a session has learnt of its tools' speed. */
export interface Pace {
  /** The duties that ran out of time, and are passed over. */
  readonly resting: readonly string[];
  /** The linters that took long. */
  readonly slow: readonly string[];
  /** Whether checks run in the background. If not, slow linters are waited for. */
  readonly canDefer: boolean;
}

export async function reviewEdit(
  changes: readonly FileChange[],
  scope: EditScope,
  pace: Pace,
): Promise<Review> {
  const files = changes.flatMap((change) => editedFileOf(change, scope) ?? []);
  const custom = await detectCustomStacks(files.map(({ folder }) => folder), scope);
  const review: Review = {
    findings: [],
    rewrites: [],
    failures: [],
    deferred: [],
    slow: [],
    problems: custom.problems,
  };
  const end = Date.now() + PATIENCE_MS;
  const distinct = new Map(files.map((edited) => [edited.path, edited]));
  const limit = pLimit(FILES_AT_ONCE);
  await Promise.all([...distinct.values()].map((edited) =>
    limit(async () => {
      const tools = toolsOf(edited, custom.taking(edited.file, edited.folder), scope);
      if (Date.now() < end) await reviewFile(edited, tools, pace, review, scope);
    })
  ));
  return review;
}

interface Tools {
  /** Several, where the project's configs leave it open. */
  readonly formatters: readonly TextFormatter[];
  readonly linters: readonly FileLinter[];
}

function toolsOf(edited: EditedFile, custom: CustomStack | undefined, scope: ToolScope): Tools {
  const { file, folder, tree, text } = edited;
  const linters = custom ? customLintersOf(file, custom, scope) : lintersOf(edited, scope);
  if (isUnfinishedOrTemplate(text, file, folder)) return { formatters: [], linters };
  if (custom) return { formatters: customFormatters(custom, tree, scope), linters };
  const choices = chooseFormatters(folder, basename(file), scope.machine);
  return { formatters: choices.map((choice) => chosenFormatter(choice, tree, scope)), linters };
}

async function reviewFile(
  edited: EditedFile,
  { formatters, linters }: Tools,
  { resting, slow, canDefer }: Pace,
  review: Review,
  { session }: EditScope,
): Promise<void> {
  if (formatters.length + linters.length === 0 || await edited.isIgnored()) return;
  const { path, tree, text } = edited;
  /** Undefined when the tool is resting, or fails. */
  const attempt = async <T>(duty: Duty, work: () => Promise<T>): Promise<T | undefined> => {
    if (resting.includes(dutyOf(duty))) return undefined;
    return await work().catch((error) => {
      const { kind, message } = asToolFailure(error);
      return void review.failures.push({ ...duty, kind, problem: message });
    });
  };

  const formatter = formatters.length > 1
    ? await formatterInUse(formatters, edited, session)
    : formatters.at(0);
  const tool = formatter?.name ?? "";
  const restyling = formatter &&
    attempt({ tool, task: "format" }, () => restyle(edited, formatter, session));
  const deferred = linters.filter(({ name, isSlow }) =>
    canDefer && (isSlow || slow.includes(name))
  );
  review.deferred.push(...deferred.map(({ name }) => ({ tool: name, path })));
  const timed = async (linter: FileLinter) => {
    const start = Date.now();
    const outcome = await linter.run(tree);
    if (Date.now() - start > (linter.slowMs ?? SLOW_MS)) review.slow.push(linter.name);
    return outcome;
  };
  const findings = await Promise.all(
    linters.filter((linter) => !deferred.includes(linter)).map((linter) =>
      attempt({ tool: linter.name, task: "lint" }, async () => {
        // Most edits need no formatting, so a linter starts at once, and again only if the file changes.
        const early = linter.perFile ? timed(linter) : undefined;
        const isStale = (await restyling)?.kind === "rewritten";
        const [outcome] = await Promise.all([!isStale && early || timed(linter), early]);
        const found = await newFindings(linter, outcome, edited);
        return found.map((each) => ({ ...each, tool: linter.name, path }));
      })
    ),
  ).then((lists) => lists.flatMap((list) => list ?? []));
  review.findings.push(...findings);

  const result = await restyling;
  if (result?.kind === "rewritten") {
    const lines = changedLines(text, result.text);
    review.rewrites.push({ tool, path, lines, isLayoutOnly: isLayoutOnly(text, result.text) });
  } else if (result?.kind === "broken" && !findings.some(({ severity }) => severity === "error")) {
    review.findings.push(syntaxFinding(tool, result.complaint, edited));
  }
}

function syntaxFinding(tool: string, output: string, { path, file }: EditedFile): EditFinding {
  // It may go on with an excerpt, whose lines have a gutter.
  const said = linesOf(output.slice(0, MAX_COMPLAINT)).filter((text) => !text.includes(" |"))
    .join(" ").replace(/\[error\] (\S+: (?=SyntaxError))?/g, "");
  const line = POSITION.exec(said)?.slice(1).find(Boolean);
  return { ...finding({ file, line, message: said.trim() }), tool, path };
}
