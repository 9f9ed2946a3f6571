import { isWithin } from "../../platform/paths.ts";
import type { Line, LineChange, Rule } from "../line.ts";
import { parseOptions } from "../options.ts";
import { isThrowaway } from "../vital_folders.ts";
import { type GitCall, isKnown, type Run } from "../run.ts";
import { locate } from "../state.ts";

export const COMMIT_OPTIONS = "-m --message -F --file -C -c -t --template --author --date " +
  "--fixup --squash --trailer --reuse-message --reedit-message --cleanup";
/** Each is matched against `NAME=value`. */
const SWITCH =
  /^((HUSKY|LEFTHOOK)=(0|false)$|(HUSKY_SKIP_HOOKS|SKIP|LEFTHOOK_EXCLUDE|OVERCOMMIT_DISABLE|SKIP_SIMPLE_GIT_HOOKS)=(?!0?$)|GIT_CONFIG_(KEY_\d+|PARAMETERS)=.*[hH]ooks[pP]ath)/;

const HOOK = /\/(\.git\/hooks|\.husky|\.githooks)(\/[^/.]+)?$/;

export const rule: Rule = (run, changes, line) => {
  const way = run.git ? byGit(run.git, run, line) : byOtherMeans(run, changes);
  return way === undefined ? [] : [{
    rule: "skip-git-hooks",
    harm: `${way} would skip the checks that the repository's git hooks make.`,
    instead: "Let the hooks run, and fix what they report.",
  }];
};

function byOtherMeans({ argv }: Run, changes: readonly LineChange[]): string | undefined {
  const disables = argv.some((arg) => /^[ugoa]*-[rw]*x|^0?[0246]\d\d$/.test(arg));
  const isHook = changes.some(({ path }) => HOOK.test(path));
  return disables && isHook ? "Making a hook non-executable" : undefined;
}

function byGit(call: GitCall, run: Run, line: Line): string | undefined {
  const { verb, args, cwd } = call;
  const way = verb === "config" ? byConfig(call, line) : bySwitch(call, run) ?? byRemoval(line);
  const isGlobal = args.includes("--global") || args.includes("--system");
  if (!way || isGlobal) return way;
  const isNew = line.earlier.some(({ git }) => git?.verb === "init" && git.cwd === cwd);
  return (isKnown(cwd) ? isThrowaway(cwd, line) : isNew) ? undefined : way;
}

function bySwitch({ verb, args, settings }: GitCall, run: Run) {
  // `-uno` and `-Skey` carry a value, not more options.
  const plain = args.filter((arg) => !/^-[uS]./.test(arg) || verb !== "commit");
  const valued = verb === "commit" ? COMMIT_OPTIONS : "-m -F -o";
  const options = parseOptions(plain, valued, { abbreviated: "--no-verbose --no-verify" });
  if (options.has(verb === "push" ? "--dry-run -n" : "--dry-run")) return undefined;
  if (options.has("--no-verify")) return "`--no-verify`";
  if (verb === "commit" && options.has("-n")) return "`git commit -n`";
  if (settings.some((setting) => /^core\.hookspath=/i.test(setting))) {
    return "Setting core.hooksPath";
  }
  const [name] = [...run.assignments].find((pair) => SWITCH.test(pair.join("="))) ?? [];
  return name && `Setting ${name}`;
}

/** Moving a hook aside for one commit. To commit its removal is another matter. */
function byRemoval({ changes }: Line): string | undefined {
  const isAside = changes.some(({ kind, path }) => kind === "move" && HOOK.test(path)) &&
    !changes.some(({ source, path }) => source && HOOK.test(path));
  return isAside ? "Moving a hook aside" : undefined;
}

/** Pointing git at a folder of hooks in the project is how hooks are set up. */
function byConfig({ args, cwd }: GitCall, line: Line): string | undefined {
  const options = parseOptions(args, "-f --file");
  const at = options.operands.findIndex((word) => word.toLowerCase() === "core.hookspath");
  if (at < 0) return undefined;
  if (options.has("--unset --unset-all") || options.operands[0] === "unset") {
    return "Unsetting core.hooksPath";
  }
  const value = options.operands[at + 1];
  if (value === undefined || !isKnown(value)) return undefined;
  const isOwn = value !== "" && !/^nul$|no-?hooks|empty|none|disabled/i.test(value) &&
    isWithin(line.scope.project, locate(value, cwd, line.start));
  return isOwn ? undefined : "Pointing core.hooksPath away from the project";
}
