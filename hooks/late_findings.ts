// What slow linters find in the background reaches the model with a later call.
import type { OnLint } from "../src/gate/mod.ts";
import { listDirectory, readText, realPath, remove } from "../src/platform/files.ts";
import { asArray, asStrings } from "../src/platform/json.ts";
import { displayPath, join, resolve } from "../src/platform/paths.ts";
import { count, fingerprint } from "../src/platform/text.ts";
import { redact } from "../src/secrets/redact.ts";
import { isSecretFile } from "../src/secrets/secret_files.ts";
import type { EditFinding } from "../src/stacks/edit/review.ts";
import { isFirstTime, readState, type Session, writeState } from "../src/state/session.ts";
import type { Hook } from "./hook.ts";
import { listFindings } from "./lint_list.ts";

const OWED = "owed-lints";
const FOLDER = "late";
const MAX_OWED = 500;
const MAX_FINDINGS = 200;
/** A finding for a turn that has long ended helps nobody. */
const MAX_AGE_MS = 30 * 60_000;

interface LateFinding extends EditFinding {
  /** The fingerprint of its line. */
  readonly source: string;
}

type Lint = Pick<EditFinding, "tool" | "path">;

const keyOf = ({ tool, path }: Lint): string => `${tool} ${path}`;
const sourcesOf = (path: string): string[] =>
  (readText(path) ?? "").split("\n").map((line) => fingerprint(line.trim()));

/** Notes the linters that were not run on an edited file. */
export function owe(session: Session, lints: readonly Lint[]): void {
  const owed = new Set([...asStrings(readState(session, OWED)?.lints), ...lints.map(keyOf)]);
  writeState(session, OWED, { lints: [...owed].slice(-MAX_OWED) });
}

/** For a worker. A later run of a check replaces what an earlier one left. */
export const leaveFindings = (session: Session): OnLint => ({ id, tool }, root, diagnostics) => {
  const owed = new Set(asStrings(readState(session, OWED)?.lints));
  const findings = diagnostics.map((each) => ({ ...each, tool, path: resolve(root, each.file) }))
    // A finding may quote its line. The stop still tells of those in a secret file.
    .filter((each) => owed.has(keyOf(each)) && !isSecretFile(each.path, false)).slice(
      0,
      MAX_FINDINGS,
    )
    .map((each): LateFinding => ({
      ...each,
      message: redact(each.message),
      source: sourcesOf(each.path)[each.line - 1] ?? "",
    }));
  const name = `${FOLDER}/${fingerprint(root + id)}`;
  if (findings.length > 0) writeState(session, name, { at: Date.now(), findings });
  else remove(join(session.folder, `${name}.json`));
};

export const hook: Hook<"after-tool"> = ({ cwd }, { session, machine }) => {
  const findings = listDirectory(join(session.folder, FOLDER)).flatMap(({ name }) => {
    const left = readState(session, `${FOLDER}/${name.replace(/\.json$/, "")}`);
    // Of two hooks that run at once, only one can remove it.
    const isTaken = left && remove(join(session.folder, FOLDER, name));
    return isTaken && Date.now() - Number(left.at) < MAX_AGE_MS
      ? asArray(left.findings) as LateFinding[]
      : [];
  }).flatMap(whereItIsNow).filter((each) =>
    isFirstTime(session, [keyOf(each), each.code, each.message, each.source].join())
  );
  if (findings.length === 0) return [];
  const heading = `Clawback: your earlier edits introduced ${
    count(findings.length, "lint finding")
  }. Fix what your later edits have not resolved:`;
  const show = (path: string) => displayPath(path, machine.home, realPath(cwd));
  const text = [heading, ...listFindings(findings, show)].join("\n");
  return [{ kind: "advise", rule: "new-findings", text }];
};

/** Nothing, if its line has been rewritten since. */
function whereItIsNow(finding: LateFinding): LateFinding[] {
  if (finding.line === 0) return [finding];
  const distance = (line: number) => Math.abs(line - finding.line);
  return sourcesOf(finding.path).flatMap((source, i) => source === finding.source ? [i + 1] : [])
    .sort((a, b) => distance(a) - distance(b)).slice(0, 1).map((line) => ({ ...finding, line }));
}
