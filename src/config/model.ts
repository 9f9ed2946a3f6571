/**
 * `warn` tells the user and lets the action through. `ask` leaves it to the user, and so is only for
 * rules and guards. A hook that never blocks is on at any level but `off`.
 */
export const LEVELS = ["off", "warn", "ask", "block"] as const;
export type Level = typeof LEVELS[number];

export const DEFAULT_HOOKS = {
  "protect-files": "block",
  "shell-guard": "block",
  "read-guard": "off",
  "post-edit": "warn",
  "ui-guard": "off",
  "stop-verify": "block",
  "test-gate": "block",
  "claim-check": "block",
  "reinject": "warn",
  "notification": "warn",
  "journal": "warn",
} as const satisfies Record<string, Level>;
export type HookName = keyof typeof DEFAULT_HOOKS;

/** The hooks that judge a call by the rules. */
export const GUARDS: readonly string[] = ["protect-files", "shell-guard", "read-guard"];

export const DEFAULT_CHECKS = {
  tests: "block",
  build: "block",
  commit: "block",
  push: "block",
  tagged: "block",
  stale: "warn",
  counts: "warn",
  failing: "warn",
  weakened: "warn",
  silenced: "warn",
  paths: "off",
  ran: "off",
  merged: "off",
} as const satisfies Record<string, Level>;
export type CheckName = keyof typeof DEFAULT_CHECKS;

/** Each is the level of the rule's gravest findings, so that a project's file cannot lower those. */
export const DEFAULT_RULES = {
  "env-file": "block",
  "lockfile": "block",
  "git-folder": "block",
  "infra-file": "block",
  "protected-path": "block",
  "frozen-path": "block",
  "protected-branch": "ask",
  "credentials": "block",
  "self-protection": "block",
  "recursive-delete": "block",
  "recursive-permissions": "block",
  "git-discard": "ask",
  "lost-work": "ask",
  "lost-data": "ask",
  "kept-work": "warn",
  "secret-leak": "ask",
  "broad-kill": "ask",
  "force-push": "ask",
  "skip-git-hooks": "ask",
  "disk-write": "block",
  "fork-bomb": "block",
  "download-to-shell": "ask",
  "sql-drop": "ask",
  "infra-teardown": "ask",
  "denied-command": "block",
  "too-large": "block",
} as const satisfies Record<string, Level>;
export type RuleName = keyof typeof DEFAULT_RULES;

/** In seconds. `extra` is for an extra check that names no limit of its own, and `tests` is a stop's wait. */
export const DEFAULT_TIMEOUTS = {
  typecheck: 60,
  lint: 15,
  format: 10,
  extra: 60,
  tests: 30,
} as const;

/** One more command for the gate. It runs in the repository's root, without a shell. */
export interface ExtraCheck {
  readonly name: string;
  readonly command: readonly string[];
  /** In seconds. */
  readonly timeout?: number;
  /** Whether it may run during a turn, and be ended at any point. */
  readonly background?: boolean;
}

/** The tools for files that no built-in stack knows. Each command is a program and its arguments. */
export interface DescribedStack {
  /** That of the project's file which describes it. Without one, it holds in every project. */
  readonly folder?: string;
  readonly sourceExtensions?: readonly string[];
  readonly lockfiles?: readonly string[];
  readonly typecheck?: readonly string[];
  readonly lint?: readonly string[];
  readonly lintFile?: readonly string[];
  readonly format?: readonly string[];
}

export interface Config {
  /** `audit` judges and records, but never blocks. */
  readonly mode: "enforce" | "audit";
  /** The same, for the claim check alone. */
  readonly claimsMode: "enforce" | "audit";
  readonly hooks: Readonly<Record<HookName, Level>>;
  readonly checks: Readonly<Record<CheckName, Level>>;
  readonly rules: Readonly<Record<RuleName, Level>>;
  /** The rules whose level someone has set, which then holds for their milder findings too. */
  readonly setRules: readonly string[];
  readonly strictInfra: boolean;
  readonly timeouts: Readonly<Record<keyof typeof DEFAULT_TIMEOUTS, number>>;
  /** Patterns as in `.gitignore`, from the project's root, `~` or `/`. */
  readonly protectedPaths: readonly string[];
  /** What exists there cannot change, and new files may be added. */
  readonly frozenPaths: readonly string[];
  readonly allowedPaths: readonly string[];
  /** Names, in which `*` stands for any text. */
  readonly protectedBranches: readonly string[];
  /** The leading words of a command, such as `npm publish`. `*` stands for any text. */
  readonly deniedCommands: readonly string[];
  readonly allowedCommands: readonly string[];
  /** The rules in the administrator's floor, and the only exceptions that hold against them. */
  readonly firm?: Pick<Config, "allowedPaths" | "allowedCommands"> & {
    readonly rules: readonly RuleName[];
  };
  /** Whether workers may run. */
  readonly background: boolean;
  readonly extraChecks: readonly ExtraCheck[];
  readonly customStack: DescribedStack;
  readonly journal: { readonly retentionDays: number; readonly maxMegabytes: number };
  /** For `caches/` and `sessions/` together. */
  readonly caches: { readonly maxMegabytes: number };
  /** No days means no restore points. */
  readonly undo: { readonly retentionDays: number; readonly maxMegabytes: number };
  readonly webhook: { readonly url: string; readonly headers: Readonly<Record<string, string>> };
}

export const DEFAULT_CONFIG: Config = {
  mode: "enforce",
  claimsMode: "enforce",
  hooks: DEFAULT_HOOKS,
  checks: DEFAULT_CHECKS,
  rules: DEFAULT_RULES,
  setRules: [],
  strictInfra: false,
  timeouts: DEFAULT_TIMEOUTS,
  protectedPaths: [],
  frozenPaths: [],
  allowedPaths: [],
  protectedBranches: [],
  deniedCommands: [],
  allowedCommands: [],
  background: true,
  extraChecks: [],
  customStack: {},
  journal: { retentionDays: 90, maxMegabytes: 256 },
  caches: { maxMegabytes: 4096 },
  undo: { retentionDays: 7, maxMegabytes: 1024 },
  webhook: { url: "", headers: {} },
};

/** A mistake in a config file or variable. The rest of the config stays in force. */
export interface ConfigProblem {
  /** A file's path or a variable's name. */
  readonly source: string;
  readonly line?: number;
  /** The dotted setting or group that it is confined to. Without one, it may hide any. */
  readonly key?: string;
  readonly message: string;
  /** Set when it is no mistake: what of the file waits for `clawback trust`. */
  readonly untrusted?: "checks" | "settings";
}

export interface LoadedConfig {
  readonly config: Config;
  readonly problems: readonly ConfigProblem[];
  /** By dotted key, the sources of each value that is not the default. */
  readonly origins: ReadonlyMap<string, readonly string[]>;
  /** The settings that the administrator holds up. */
  readonly floor?: readonly { key: string; value: unknown }[];
}

export function describeProblem({ source, line, message }: ConfigProblem): string {
  return `${source}${line ? `:${line}` : ""}: ${message}`;
}

/** A project's own config. */
export const PROJECT_FILE = ".clawback.jsonc";

/** The key that each variable sets. */
export const VARIABLES: Readonly<Record<string, string>> = {
  CLAWBACK_MODE: "mode",
  CLAWBACK_STRICT_INFRA_PROTECTION: "strictInfra",
  CLAWBACK_BACKGROUND: "background",
  CLAIMCHECK_MODE: "claimsMode",
  CLAIMCHECK_PATHS: "checks.paths",
  CLAIMCHECK_RAN: "checks.ran",
  CLAIMCHECK_MERGED: "checks.merged",
};

/** It lists the hooks, checks and rules to switch off. */
export const SKIP_VARIABLE = "CLAWBACK_SKIP";

/** The variables that steer Clawback, those of the `claimcheck` hook included. */
export const OUR_VARIABLES = /\b(?:CLAWBACK|CLAIMCHECK)_[A-Z_]+/;
