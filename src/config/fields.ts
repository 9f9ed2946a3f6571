// The shape of a config file. The reader and the JSON Schema both come from this table.
import {
  DEFAULT_CHECKS,
  DEFAULT_HOOKS,
  DEFAULT_RULES,
  DEFAULT_TIMEOUTS,
  GUARDS,
  LEVELS,
} from "./model.ts";

export const CONFIG_FORMAT = 1;

export const MAX_LIST_ITEMS = 1000;
export const MAX_PATTERN_LENGTH = 1000;

export const STACK_COMMANDS = ["typecheck", "lint", "lintFile", "format"];
export const STACK_LISTS = ["sourceExtensions", "lockfiles"];

export type Shape =
  | { readonly type: "choice"; readonly choices: readonly string[] }
  | { readonly type: "number"; readonly min: number; readonly max: number }
  | { readonly type: "boolean" | "url" | "texts" | "paths" | "headers" | "checks" | "stack" }
  | { readonly type: "group"; readonly fields: Fields };

export type Field = Shape & { readonly summary?: string };
export type Fields = Readonly<Record<string, Field>>;

/** A check runs twice at most, and both runs must end inside the hosts' limit for a stop. */
export const SECONDS = { type: "number", min: 0.1, max: 270 } as const;
const LEVEL: Field = { type: "choice", choices: LEVELS };
const LEVEL_WITHOUT_ASK: Field = { type: "choice", choices: LEVELS.filter((x) => x !== "ask") };
const MODE = { type: "choice", choices: ["enforce", "audit"] } as const;

/** Only a hook that runs before a call has something to ask about. */
const hookLevel = (name: string, usual: unknown): Field =>
  GUARDS.includes(name) || usual === "ask" ? LEVEL : LEVEL_WITHOUT_ASK;

function group(defaults: object, field: Field | typeof hookLevel, summary: string): Field {
  const fields = Object.fromEntries(
    Object.entries(defaults).map((
      [name, usual],
    ) => [name, typeof field === "function" ? field(name, usual) : field]),
  );
  return { type: "group", fields, summary };
}

export const FIELDS: Fields = {
  mode: { ...MODE, summary: "audit judges and records, but never blocks." },
  claimsMode: { ...MODE, summary: "The same as mode, for the claim check alone." },
  hooks: group(DEFAULT_HOOKS, hookLevel, "Each hook's level. One that never blocks is on at warn."),
  checks: group(DEFAULT_CHECKS, LEVEL_WITHOUT_ASK, "The level of each check of the final message."),
  rules: group(DEFAULT_RULES, LEVEL, "The level of each rule for files and commands."),
  strictInfra: { type: "boolean", summary: "Also protect .husky/ and .github/workflows/." },
  timeouts: group(DEFAULT_TIMEOUTS, SECONDS, "Seconds that each kind of tool may take."),
  protectedPaths: { type: "paths", summary: "More paths to protect, written as in .gitignore." },
  frozenPaths: { type: "paths", summary: "Paths where files may be added, but not changed." },
  protectedBranches: { type: "texts", summary: "A push to one is put to the user. * is any text." },
  allowedPaths: { type: "paths", summary: "Paths that no rule protects, but for Clawback's own." },
  deniedCommands: { type: "texts", summary: "Leading words of commands to deny. * is any text." },
  allowedCommands: { type: "texts", summary: "Leading words of commands that no rule denies." },
  background: { type: "boolean", summary: "Run checks during a turn, so that a stop need not." },
  extraChecks: { type: "checks", summary: "More commands for the gate, such as a fast test run." },
  customStack: {
    type: "stack",
    summary: "The checker and formatter of a language that is not built in.",
  },
  journal: {
    type: "group",
    summary: "How much of the journal is kept. The oldest entries go first.",
    fields: {
      retentionDays: { type: "number", min: 1, max: 36_500 },
      maxMegabytes: { type: "number", min: 1, max: 1_000_000 },
    },
  },
  caches: {
    type: "group",
    summary: "How much room caches and sessions take together. The least recently used go first.",
    fields: { maxMegabytes: { type: "number", min: 1, max: 1_000_000 } },
  },
  undo: {
    type: "group",
    summary: "How long restore points are kept, and in how much room. With 0 days none is made.",
    fields: {
      retentionDays: { type: "number", min: 0, max: 36_500 },
      maxMegabytes: { type: "number", min: 1, max: 1_000_000 },
    },
  },
  webhook: {
    type: "group",
    summary: "Where each redacted journal entry is posted.",
    fields: { url: { type: "url" }, headers: { type: "headers" } },
  },
};
