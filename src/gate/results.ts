// Stored results. A tree's errors let one stop supply the next turn's baseline: they may excuse an old
// error, and no more. A judgement is the last word, but only on the very state that it was made for.
import { holdsSecret } from "../secrets/redact.ts";
import { modifiedAt, realPath, remove } from "../platform/files.ts";
import { ancestors, dirname, join } from "../platform/paths.ts";
import { VERSION } from "../platform/self.ts";
import { fingerprint } from "../platform/text.ts";
import { isSecretFile } from "../secrets/secret_files.ts";
import { entriesOf, type Store } from "../snapshots/mod.ts";
import type { Check, Diagnostic, FailureKind } from "../stacks/mod.ts";
import { readState, writeState } from "../state/session.ts";
import type { Blamed } from "./blame/blame.ts";

const KEPT_RESULTS = 100;
const MAX_RESULT_BYTES = 4 << 20;
const MAX_AGE_MS = 24 * 3_600_000;
const MAX_JUDGEMENT_AGE_MS = 3_600_000;

export interface Judgement {
  readonly errors: readonly Blamed[];
  /** How many errors were there before, or cannot be laid to the work. */
  readonly oldErrors: number;
  /** Why it could not check, or not everything. It completes the sentence "<tool> …". */
  readonly problem?: string;
  readonly cause?: FailureKind;
  /** Why some errors count only on changed lines. It completes the same sentence. */
  readonly fallback?: string;
  /** With a fallback, the files whose old errors hid those of other files. */
  readonly hiddenBy?: readonly string[];
}

export const notChecked = (problem: string, cause?: FailureKind): Judgement => ({
  errors: [],
  oldErrors: 0,
  problem,
  cause,
});

interface ResultKey {
  readonly store: Store;
  /** A tree for its errors, or all that a judgement depends on. */
  readonly state: string;
  readonly check: Check;
  /** In place of the check's own. */
  readonly files?: readonly string[];
}

function placeOf({ store, state, check, files = check.files }: ResultKey) {
  // Installing or upgrading a package touches the tool or one of the two folders above it.
  const program = check.program ?? "";
  const installed = [realPath(program), ...[...ancestors(dirname(program))].slice(0, 2)];
  const key = [VERSION, check.id, program, installed.map(modifiedAt), files?.toSorted()];
  const name = `${state}-${fingerprint(JSON.stringify(key))}`;
  return [{ folder: join(store.folder, "results") }, name] as const;
}

function read(key: ResultKey, maxAgeMs: number): Judgement | undefined {
  const stored = readState(...placeOf(key));
  const isSound = Date.now() - Number(stored?.at) <= maxAgeMs && Array.isArray(stored?.errors);
  return isSound ? stored as unknown as Judgement : undefined;
}

export const storedJudgement = (key: ResultKey) => read(key, MAX_JUDGEMENT_AGE_MS);
export const storedErrors = (key: ResultKey): readonly Diagnostic[] | undefined =>
  read(key, MAX_AGE_MS)?.errors;

/** What is not stored is run anew. */
export function storeResult(key: ResultKey, result: { errors: readonly Diagnostic[] }): void {
  // A message may quote a secret, and once redacted it would match no later one.
  const mayQuoteSecret = ({ file, message }: Diagnostic) =>
    isSecretFile(join(key.store.root, file), true) || holdsSecret(message);
  if (JSON.stringify(result).length > MAX_RESULT_BYTES || result.errors.some(mayQuoteSecret)) {
    return;
  }
  const [results, name] = placeOf(key);
  writeState(results, name, { at: Date.now(), ...result });
  const newestFirst = entriesOf(results.folder).sort((a, b) => b.time - a.time);
  for (const { path } of newestFirst.slice(KEPT_RESULTS)) remove(path);
}
