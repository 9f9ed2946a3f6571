// The built-in kinds of protected file, told by path alone.
import type { FileChange } from "../hosts/event.ts";
import { exists, readText } from "../platform/files.ts";
import { basename, dirname, isWithin, join, normalize } from "../platform/paths.ts";
import { customLockfiles } from "../stacks/custom/lockfiles.ts";
import { lockfileAdvice } from "../stacks/languages.ts";
import type { Denial } from "./denial.ts";
import type { Scope } from "./scope.ts";

export interface Write extends FileChange {
  /** What lies below `path` goes or changes too: a folder deleted, moved away or replaced. */
  readonly wholeTree?: boolean;
}

/** One place that a write would reach. */
export interface WriteTarget {
  readonly path: string;
  /** The path in its canonical spelling. */
  readonly key: string;
  /** The path for a message. */
  readonly shown: string;
  readonly wholeTree: boolean;
}

export type WriteRule = (
  target: WriteTarget,
  scope: Scope,
  write: Write,
) => Denial | undefined | Promise<Denial | undefined>;

const TEMPLATE = /[._-](example|sample|template|tmpl|tpl|dist|defaults?|schema)s?($|[._-])/;
/** Notes, type declarations and the sources of template engines. */
const NO_VALUES = /\.(md|d\.[cm]?ts|j2|jinja2?|erb|ejs|hbs|mustache|tftpl)$/;

/** `.env.example` and its kin, which hold names but no secrets. */
export function isEnvTemplate(name: string): boolean {
  return [TEMPLATE, NO_VALUES].some((pattern) => pattern.test(name.toLowerCase()));
}

export function isEnvFile(path: string): boolean {
  const name = basename(path).toLowerCase();
  return /^\.env(rc)?($|\.)/.test(name) && !isEnvTemplate(name);
}

/** No package manager keeps up a lockfile that is the input of a test. */
const SAMPLE = /\/(_*fixtures?_*|testdata)\//;

function lockfileDenial(shown: string, advice: string): Denial {
  return {
    rule: "lockfile",
    harm: `${shown} is a lockfile, and an edit by hand breaks its pinned versions and hashes.`,
    instead: `Instead, ${advice}.`,
  };
}

export const lockfile: WriteRule = async ({ path, key, shown }, scope, { operation }) => {
  // It may go, to be made afresh.
  if (operation === "delete") return undefined;
  if (isWithin(scope.project, path) && SAMPLE.test(path.slice(scope.project.length))) return;
  const advice = lockfileAdvice(basename(key));
  if (advice) return lockfileDenial(shown, advice);
  const custom = await customLockfiles(dirname(path), scope);
  return custom.some((name) => key.endsWith(`/${normalize(name).toLowerCase()}`))
    ? lockfileDenial(shown, "run the command of its package manager")
    : undefined;
};

/** Other tools keep files of their own beside these. */
const GIT_INTERNALS =
  /\/\.git(\/?$|\/(\w*head|(merge|bisect|squash|auto)_\w+|config|(shared)?index|objects|refs|reftable|packed-refs|logs|hooks|info|modules|worktrees|rebase-\w+|sequencer|shallow|commondir|rr-cache|lfs|annex|git-crypt|svn)($|[/.]))/;

export const gitFolder: WriteRule = ({ key, shown }) => {
  if (!key.includes("/.git") || !GIT_INTERNALS.test(key)) return undefined;
  if (/\/\.git\/(modules\/.+\/)?hooks(\/|$)/.test(key)) {
    return {
      rule: "git-folder",
      level: "ask",
      harm: `This would change ${shown}, which git runs on the user's commits and pushes.`,
      instead: "Leave the hooks as they are, and show the user the change that you propose.",
    };
  }
  return {
    rule: "git-folder",
    harm: `${shown} is git's own data, and a direct change can corrupt the repository.`,
    instead: "Use a git command, such as `git config`, or .gitignore for ignore rules.",
  };
};

/** A hook that the project commits may gain checks, but not lose one unasked. */
export const committedHook: WriteRule = ({ path, key, shown }, { config }, write) => {
  if (config.strictInfra || !/\/\.(husky|githooks)(\/[a-z-]+)?$/.test(key) || !exists(path)) return;
  const before = readText(path) ?? "";
  const after = write.operation === "write" ? write.rewrite?.(before) : undefined;
  const onlyAdds = after !== undefined &&
    before.split("\n").every((line) => after.includes(line.trim()));
  return onlyAdds || (write.operation === "write" && before === "") ? undefined : {
    rule: "skip-git-hooks",
    harm: `This would change or remove checks in ${shown}, which git runs as a hook.`,
    instead: "Let the hooks run, and fix what they report.",
  };
};

export const infraFile: WriteRule = ({ path, key, shown, wholeTree }, { config }) => {
  if (!config.strictInfra) return undefined;
  const holdsWorkflows = wholeTree && key.endsWith("/.github") && exists(join(path, "workflows"));
  if (!holdsWorkflows && !/\/(\.husky|\.github\/workflows)(\/|$)/.test(key)) return undefined;
  return {
    rule: "infra-file",
    harm: `${shown} decides which checks run on commits and in CI.`,
    instead: "Fix what the check reports, or show the user the change that you propose.",
  };
};
