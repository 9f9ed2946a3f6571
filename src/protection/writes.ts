import { isDirectory } from "../platform/files.ts";
import { checkTime } from "../platform/time_limit.ts";
import { type Denial, strictest } from "./denial.ts";
import type { Scope } from "./scope.ts";
import { judgeOwnFiles, mayBeSettings } from "./self_protection.ts";
import { canonical, placesOf, shownPath } from "./spelling.ts";
import {
  committedHook,
  gitFolder,
  infraFile,
  isEnvFile,
  lockfile,
  type Write,
  type WriteRule,
  type WriteTarget,
} from "./write_rules.ts";

/** No system opens a longer path, so such a write fails by itself. */
const MAX_PATH_LENGTH = 32_767;

export async function isListed(
  patterns: readonly string[],
  path: string,
  scope: Scope,
  wholeTree?: boolean,
): Promise<boolean> {
  if (patterns.length === 0) return false;
  return (await import("./path_patterns.ts")).isCovered(patterns, path, scope, wholeTree);
}

const envFile: WriteRule = async (target, scope, write) => {
  // A folder of that name is a virtualenv.
  if (!isEnvFile(target.key) || isDirectory(target.path)) return undefined;
  return (await import("./env_files.ts")).judgeEnvFile(target, write, scope);
};

const protectedPath: WriteRule = async ({ path, shown, wholeTree }, scope) => {
  if (!await isListed(scope.config.protectedPaths, path, scope, wholeTree)) return undefined;
  return {
    rule: "protected-path",
    harm: `${shown} is under protectedPaths in Clawback's config.`,
    instead: "Leave it as it is, and show the user the change that you propose.",
  };
};

const frozenPath: WriteRule = async (target, scope) =>
  scope.config.frozenPaths.length > 0
    ? (await import("./frozen.ts")).judgeFrozen(target, scope)
    : undefined;

const RULES: readonly WriteRule[] = [
  gitFolder,
  committedHook,
  envFile,
  infraFile,
  protectedPath,
  frozenPath,
  lockfile,
];

/** Why the write may not happen, if it may not. File tools and the shell both ask here. */
export async function judgeWrite(write: Write, scope: Scope): Promise<Denial | undefined> {
  checkTime();
  if (write.path.length > MAX_PATH_LENGTH) return undefined;
  const { machine, config } = scope;
  const show = (path: string) => shownPath(path, scope);
  const targets = placesOf(write, write.operation === "write").map((path): WriteTarget => ({
    path,
    key: canonical(path),
    shown: path === write.path ? show(path) : `${show(write.path)} (really ${show(path)})`,
    wholeTree: write.wholeTree ?? false,
  }));

  const denials: (Denial | undefined)[] = [];
  for (const target of targets) {
    denials.push(judgeOwnFiles(target, scope));
    if (mayBeSettings(target)) {
      const { judgeSettings } = await import("./settings_guard.ts");
      denials.push(await judgeSettings(write, target, machine));
    }
    const isAllowed = await isListed(config.allowedPaths, target.path, scope);
    const { rules: firm = [], allowedPaths = [] } = config.firm ?? {};
    if (isAllowed && (firm.length === 0 || await isListed(allowedPaths, target.path, scope))) {
      continue;
    }
    for (const rule of RULES) {
      const denial = await rule(target, scope, write);
      if (denial && (!isAllowed || firm.includes(denial.rule))) denials.push(denial);
    }
  }
  // A rule that is off, or only warns, must not hide one that blocks.
  return strictest(denials.flatMap((each) => each ?? []), config);
}
