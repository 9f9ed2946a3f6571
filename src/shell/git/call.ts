import { dirname } from "../../platform/paths.ts";
import { type Options, parseOptions } from "../options.ts";
import type { GitCall, Run } from "../run.ts";
import { locate, type Start } from "../state.ts";

const VALUED = "-C -c --config-env --git-dir --work-tree --namespace";

export function readGitCall(
  { argv, cwd, assignments }: Pick<Run, "argv" | "cwd" | "assignments">,
  start: Pick<Start, "windows"> = {},
): GitCall {
  const options = parseOptions(argv.slice(1), VALUED, { leading: true });
  const settings = options.values("-c --config-env");
  const [name = "", ...rest] = options.operands;
  const alias = settings.findLast((setting) => setting.startsWith(`alias.${name}=`));
  const [verb, ...args] = alias?.slice(alias.indexOf("=") + 1).replace(/^!git /, "").split(" ") ??
    [name];
  const gitFolder = options.value("--git-dir") ?? assignments.get("GIT_DIR");
  const tree = options.value("--work-tree") ?? assignments.get("GIT_WORK_TREE") ??
    (gitFolder && dirname(gitFolder));
  const folders = [...options.values("-C"), tree || "."];
  return {
    verb: rest.includes("--help") || rest[0] === "-h" ? "help" : verb,
    args: [...args, ...rest],
    cwd: folders.reduce((from, folder) => locate(folder, from, start), cwd),
    settings,
  };
}

/** The first operand is the remote, and the others are refspecs. */
export const pushOptions = (args: readonly string[]): Options =>
  parseOptions(args, "-o --push-option --repo --receive-pack --exec", {
    abbreviated: "--dry-run --delete --mirror --prune --tags",
  });

/** `git stash` with no action of its own is a push. */
export const stashActionOf = ([first = ""]: readonly string[]): string =>
  /^\w/.test(first) ? first : "push";

export const showsGitsVersion = (run: Run | undefined): boolean =>
  run?.git?.verb === "show" || run?.git?.verb === "cat-file";
