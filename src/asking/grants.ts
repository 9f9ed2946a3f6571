// Questions that wait for `clawback allow CODE`, and the single use that the answer grants.
// Each is one file, and whoever manages to delete that file has it, so parallel calls cannot share one.
import { listDirectory, modifiedAt, readObject, remove, writeAtomic } from "../platform/files.ts";
import type { Machine } from "../platform/machine.ts";
import { join } from "../platform/paths.ts";
import { grantsFolder } from "../state/home.ts";

const FORMAT = 1;
export const CODE_HOURS = 24;
export const GRANT_MINUTES = 10;
const CODE_MS = CODE_HOURS * 3_600_000;
/** Without the signs that are mistaken for one another. */
const SIGNS = "abcdefghjkmnpqrstuvwxyz23456789";
const CODE_LENGTH = 6;

/** Times are in milliseconds since the epoch. The texts are redacted, as in the journal. */
export interface Question {
  readonly code: string;
  /** A digest of the action, its folder and its project. */
  readonly action: string;
  readonly askedAt: number;
  readonly host: string;
  readonly session: string;
  readonly call: string;
  readonly cwd: string;
  /** The command, or the tool and its files. */
  readonly subject: string;
  readonly stakes: readonly { readonly rule: string; readonly text: string }[];
}

export interface Grant extends Question {
  readonly grantedAt: number;
  /** Whether `allow` ran in a terminal that is no agent's. */
  readonly isFromTerminal: boolean;
}

interface Stages {
  asked: Question;
  allowed: Grant;
}

const fileOf = (machine: Machine, code: string, stage: keyof Stages): string =>
  join(grantsFolder(machine), `${code}.${stage}.json`);

function store<S extends keyof Stages>(machine: Machine, stage: S, value: Stages[S]): Stages[S] {
  writeAtomic(fileOf(machine, value.code, stage), JSON.stringify({ v: FORMAT, ...value }));
  return value;
}

/** Those that have not expired. A time in the future, after the clock was set back, counts as expired. */
function current<S extends keyof Stages>(machine: Machine, stage: S): Stages[S][] {
  const folder = grantsFolder(machine);
  return listDirectory(folder).filter(({ name }) => name.endsWith(`.${stage}.json`))
    .flatMap(({ name }) => {
      const stored = readObject(join(folder, name));
      const [since, span] = stage === "asked"
        ? [stored.askedAt, CODE_MS]
        : [stored.grantedAt, GRANT_MINUTES * 60_000];
      const age = Date.now() - Number(since);
      const isCurrent = stored.v === FORMAT && name === `${stored.code}.${stage}.json` &&
        Array.isArray(stored.stakes) && age >= 0 && age <= span;
      return isCurrent ? [stored as unknown as Stages[S]] : [];
    });
}

function covers({ action, stakes }: Question, wanted: string, rules: readonly string[]): boolean {
  return action === wanted && rules.every((rule) => stakes.some((each) => each.rule === rule));
}

/** A question that its session has put before, and that still waits, keeps its code. */
export function pose(machine: Machine, question: Omit<Question, "code" | "askedAt">): Question {
  const folder = grantsFolder(machine);
  for (const { name } of listDirectory(folder)) {
    const age = Date.now() - modifiedAt(join(folder, name));
    if (age > CODE_MS && /\.(asked|allowed)\.json/.test(name)) remove(join(folder, name));
  }
  const rules = question.stakes.map(({ rule }) => rule);
  const waiting = current(machine, "asked").find((each) =>
    each.session === question.session && covers(each, question.action, rules)
  );
  const random = crypto.getRandomValues(new Uint8Array(CODE_LENGTH));
  const code = waiting?.code ?? Array.from(random, (byte) => SIGNS[byte % SIGNS.length]).join("");
  return store(machine, "asked", { ...question, code, askedAt: waiting?.askedAt ?? Date.now() });
}

/** Undefined for a code that is unknown, expired or used. To allow twice is still to allow once. */
export function grant(machine: Machine, code: string, isFromTerminal: boolean): Grant | undefined {
  const question = current(machine, "asked").find((each) => each.code === code);
  if (!question) return current(machine, "allowed").find((each) => each.code === code);
  const granted = store(machine, "allowed", { ...question, grantedAt: Date.now(), isFromTerminal });
  remove(fileOf(machine, code, "asked"));
  return granted;
}

/** A grant lifts only the rules that the user was told about. */
export function grantsFor(machine: Machine, action: string, rules: readonly string[]): Grant[] {
  return current(machine, "allowed").filter((each) => covers(each, action, rules));
}

/** False when another call was quicker. */
export function spend(machine: Machine, { code }: Grant): boolean {
  return remove(fileOf(machine, code, "allowed"));
}
