// Puts what the checks found into words.
import { displayPath, resolve } from "../platform/paths.ts";
import { clip, count, printable, someOf } from "../platform/text.ts";
import { type Check, SYNTAX_CHECK } from "../stacks/mod.ts";
import type { Blamed } from "./blame/blame.ts";
import { causesOf } from "./blame/causes.ts";
import type { Verification } from "./verify.ts";

const MAX_MESSAGE_LENGTH = 300;
const MAX_OUTPUT_LINES = 15;
/** Well under what either host passes on whole. */
const MAX_LIST_BYTES = 6000;
const MAX_NAMED_FILES = 5;

export interface ReportedError extends Blamed {
  readonly tool: string;
  readonly role: Check["role"];
  /** Relative to the folder that the reader works in, where the file lies within it. */
  readonly file: string;
}

/** Where the reader is. */
export interface Viewpoint {
  readonly home: string;
  readonly folder: string;
}

const NEAREST_FIRST: readonly Blamed["nearness"][] = ["changed-line", "changed-file", "elsewhere"];
const ROLES: readonly Check["role"][] = ["typecheck", "extra", "lint"];

const shown = (root: string, file: string, { home, folder }: Viewpoint): string =>
  file && displayPath(resolve(root, file), home, folder);

/** The likely cause first: what breaks parsing, then what breaks the build, nearest the work first. */
export function findingsOf(
  verifications: readonly Verification[],
  viewpoint: Viewpoint,
): ReportedError[] {
  const runs = verifications
    .flatMap(({ work, runs }) => runs.map((run) => ({ ...run, root: work.root })))
    .sort((a, b) => ROLES.indexOf(a.check.role) - ROLES.indexOf(b.check.role));
  // One check repeats another's errors, as clippy does those of cargo check.
  const keyOf = ({ file, line, code, message }: ReportedError) =>
    [file, line, code, file ? message.split("\n", 1)[0] : message].join("\0");
  const seen = new Set<string>();
  const findings = runs.flatMap(({ root, check: { tool, role }, errors }) => {
    const unseen = errors
      .map((error) => ({ ...error, tool, role, file: shown(root, error.file, viewpoint) }))
      .filter((finding) => !seen.has(keyOf(finding)));
    for (const finding of unseen) seen.add(keyOf(finding));
    return unseen;
  });
  const isSaidByTool = ({ file, tool }: ReportedError) =>
    tool === SYNTAX_CHECK && findings.some((each) => each.file === file && each.tool !== tool);
  const rank = ({ hides, role, nearness }: ReportedError) =>
    (hides && nearness !== "elsewhere" ? 0 : 100) + 10 * ROLES.indexOf(role) +
    NEAREST_FIRST.indexOf(nearness);
  return findings.filter((each) => !isSaidByTool(each)).sort((a, b) =>
    rank(a) - rank(b) || (a.file < b.file ? -1 : +(a.file > b.file)) || a.line - b.line
  );
}

/** A row for each finding. Those that read alike, being on one line, share a row. */
export function rowsOf(
  findings: readonly ReportedError[],
): { text: string; alike: ReportedError[] }[] {
  return [...Map.groupBy(findings, describeFinding)].map(([text, alike]) => ({
    text: alike.length > 1 ? `${text}, ${alike.length} times` : text,
    alike,
  }));
}

function describeFinding({ file, line, code, message, tool }: ReportedError): string {
  const [first, ...rest] = message.split(/\r?\n/);
  const text = (part: string) => printable(clip(part, MAX_MESSAGE_LENGTH));
  if (!file) {
    const output = rest.slice(-MAX_OUTPUT_LINES).map((part) => `\n    ${text(part)}`).join("");
    return `${text([`${tool}:`, code, first].filter(Boolean).join(" "))}${output}`;
  }
  const said = [code, ...[first, ...rest].map((part) => part.trim())].filter(Boolean).join(" ");
  return `${printable(file)}${line ? `:${line}` : ""}: ${text(said)} (${printable(tool)})`;
}

/** At most `limit` rows, and a count of the rest. */
export function listFindings(findings: readonly ReportedError[], limit: number): string {
  const rows = rowsOf(findings);
  const lines: string[] = [];
  let bytes = 0;
  for (const { text } of rows.slice(0, limit)) {
    bytes += new TextEncoder().encode(text).length;
    if (bytes > MAX_LIST_BYTES && lines.length > 0) break;
    lines.push(text);
  }
  const rest = rows.slice(lines.length).flatMap(({ alike }) => alike);
  const files = new Set(rest.map(({ file }) => file)).size;
  if (rest.length > 0) lines.push(`… and ${rest.length} more in ${count(files, "file")}.`);
  return lines.join("\n");
}

/** The changed files that may have broken untouched ones. Undefined when none was broken. */
export function suspectsOf(
  verifications: readonly Verification[],
  viewpoint: Viewpoint,
): string | undefined {
  const names = verifications.flatMap(({ work, runs }) => {
    const broken = runs.flatMap(({ errors }) => errors).filter(({ file, nearness }) =>
      file && nearness === "elsewhere"
    );
    return broken.length === 0 ? [] : causesOf(broken.map(({ file }) => file), work)
      .toSorted((a, b) => +(a.status === "added") - +(b.status === "added"))
      .map(({ oldPath, status }) =>
        `${printable(shown(work.root, oldPath, viewpoint))} (${status})`
      );
  });
  return someOf(names, MAX_NAMED_FILES) || undefined;
}

export function nameOf({ tool, project }: Check): string {
  return printable(project ? `${tool} in ${project}` : tool);
}

const sentence = (text: string): string => printable(clip(text, 500)).replace(/\.?$/, ".");

/** A sentence for each thing that could not be checked, with a cause that is the same next time. */
export function obstaclesIn({ runs, problems }: Verification): { text: string; cause: string }[] {
  const ofRuns = runs.flatMap(({ check, problem, cause = "other" }) => {
    const text = sentence(`${nameOf(check)} ${problem}`);
    return problem ? [{ text, cause: cause === "other" ? text : `${nameOf(check)} ${cause}` }] : [];
  });
  return [...problems.map((cause) => ({ text: sentence(cause), cause })), ...ofRuns];
}

export function problemsOf(verification: Verification): string[] {
  return [...new Set(obstaclesIn(verification).map(({ text }) => text))];
}

/** A sentence for each way in which the comparison fell short of a true baseline. */
export function caveatsOf({ work, runs }: Verification): string[] {
  const ofRuns = runs.flatMap(({ check, fallback }) =>
    fallback
      ? `${nameOf(check)} ${fallback}, so errors that may be old count only on changed lines`
      : []
  );
  return [
    ...new Set([...runs.length > 0 && work.caveat ? [work.caveat] : [], ...ofRuns].map(sentence)),
  ];
}
