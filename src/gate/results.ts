// Stored results. A tree's errors let one stop supply the next turn's baseline: they may excuse an old
// error, and no more. A judgement is the last word, but only on the very state that it was made for.
import { holdsSecret } from "../secrets/redact.ts";
import { readObject, realPath, remove, stat, writeAtomic } from "../platform/files.ts";
import { asArray, asNumber, asObject, asString, type JsonObject } from "../platform/json.ts";
import { ancestors, dirname, join } from "../platform/paths.ts";
import { VERSION } from "../platform/self.ts";
import { fingerprint } from "../platform/text.ts";
import { isSecretFile } from "../secrets/secret_files.ts";
import { entriesOf, type Store } from "../snapshots/mod.ts";
import type { Check, Diagnostic, FailureKind } from "../stacks/mod.ts";
import type { Blamed } from "./blame.ts";

const FORMAT = 1;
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

export interface ResultKey {
  readonly store: Store;
  readonly tree: string;
  readonly check: Check;
  readonly files: readonly string[] | undefined;
}

function fileOf({ store, tree, check, files }: ResultKey): string {
  // Installing or upgrading a package touches the tool or one of the two folders above it.
  const program = check.program ?? "";
  const installed = [realPath(program), ...[...ancestors(dirname(program))].slice(0, 2)]
    .map((path) => stat(path)?.mtime?.getTime());
  const key = JSON.stringify([VERSION, check.id, program, installed, files?.toSorted()]);
  return join(store.folder, "results", `${tree}-${fingerprint(key)}.json`);
}

function read(key: ResultKey, maxAgeMs: number): JsonObject | undefined {
  const stored = readObject(fileOf(key));
  const isFresh = Date.now() - (asNumber(stored.at) ?? 0) <= maxAgeMs;
  return stored.v === FORMAT && isFresh ? stored : undefined;
}

interface JudgementKey extends Pick<ResultKey, "store" | "check"> {
  readonly state: string;
}

const keyOf = ({ store, state, check }: JudgementKey): ResultKey => ({
  store,
  check,
  tree: state,
  files: check.files,
});

export const storedJudgement = (key: JudgementKey): Judgement | undefined =>
  read(keyOf(key), MAX_JUDGEMENT_AGE_MS) as Judgement | undefined;

export const storeJudgement = (key: JudgementKey, judgement: Judgement): void =>
  write(keyOf(key), judgement);

export function storedErrors(key: ResultKey): Diagnostic[] | undefined {
  const stored = read(key, MAX_AGE_MS);
  return stored &&
    asArray(stored.errors).map(asObject).map(({ file, line, code, message, hides }) => ({
      file: asString(file) ?? "",
      line: asNumber(line) ?? 0,
      code: asString(code) ?? "",
      message: asString(message) ?? "",
      severity: "error",
      hides: asString(hides) as Diagnostic["hides"],
    }));
}

export const storeErrors = (key: ResultKey, errors: readonly Diagnostic[]): void =>
  write(key, { errors });

function write(key: ResultKey, result: { errors: readonly Diagnostic[] }): void {
  const text = JSON.stringify({ v: FORMAT, at: Date.now(), ...result });
  if (text.length > MAX_RESULT_BYTES) return;
  // A message may quote a secret, and once redacted it would match no later one.
  const mayQuoteSecret = ({ file, message }: Diagnostic) =>
    isSecretFile(join(key.store.root, file), true) || holdsSecret(message);
  if (result.errors.some(mayQuoteSecret)) return;
  const file = fileOf(key);
  try {
    writeAtomic(file, text);
  } catch {
    return; // the check is then run anew
  }
  const newestFirst = entriesOf(dirname(file)).sort((a, b) => b.time - a.time);
  for (const { path } of newestFirst.slice(KEPT_RESULTS)) remove(path);
}
