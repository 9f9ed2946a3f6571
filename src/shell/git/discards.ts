// What a git command would throw away, read from its arguments alone.
import { byName, parseOptions } from "../options.ts";
import type { GitCall } from "./call.ts";

export type Discard =
  | {
    readonly kind: "changes";
    /** Absent for the whole tree. */
    readonly paths?: readonly string[];
    /** Whether staged changes go too, and not only those in the working tree. */
    readonly staged: boolean;
    /** `git checkout x y`: the first path may be a revision instead, which only git can tell. */
    readonly unclear?: "plain" | "forced";
    /** `--ours` or `--theirs`. */
    readonly takesSide?: boolean;
  }
  | { readonly kind: "untracked"; readonly paths: readonly string[]; readonly flags: string[] }
  | { readonly kind: "stash" }
  | { readonly kind: "worktree"; readonly folder: string };

const WHOLE_TREE: Discard = { kind: "changes", staged: true };
const STASH: Discard = { kind: "stash" };

type Reader = (args: readonly string[]) => Discard | false;

const checkout: Reader = (args) => {
  const options = parseOptions(args, "-b -B --orphan", { abbreviated: "--force" });
  const { operands, separator } = options;
  const takesSide = options.has("--ours --theirs");
  if (options.has("-p --patch")) return false;
  if (separator !== undefined && separator < operands.length) {
    return { kind: "changes", paths: operands.slice(separator), staged: separator > 0, takesSide };
  }
  const forces = options.has("-f --force");
  if (options.has("-b -B --orphan --detach") || operands.length === 0) return forces && WHOLE_TREE;
  const unclear = forces ? "forced" : "plain";
  return { kind: "changes", paths: operands, staged: false, unclear, takesSide };
};

const restore: Reader = (args) => {
  const options = parseOptions(args, "-s --source", { abbreviated: "--staged --worktree" });
  const staged = options.has("-S --staged");
  if (options.has("-p --patch") || (staged && !options.has("-W --worktree"))) return false;
  const takesSide = options.has("--ours --theirs");
  return { kind: "changes", paths: options.operands, staged, takesSide };
};

const clean: Reader = (args) => {
  const options = parseOptions(args, "-e --exclude", { abbreviated: "--force --dry-run" });
  const flags = [
    ...["-d", "-x", "-X"].filter((flag) => options.has(flag)),
    ...options.values("-f --force").map(() => "-f"),
    ...options.values("-e --exclude").map((pattern) => `--exclude=${pattern}`),
  ];
  return !options.has("-n --dry-run -i --interactive") &&
    { kind: "untracked", paths: options.operands, flags };
};

const has = (args: readonly string[], names: string) =>
  parseOptions(args, "-c -C", { abbreviated: "--hard --force --discard-changes" }).has(names);

const READERS = byName<Reader>({
  checkout,
  restore,
  clean,
  reset: (args) => has(args, "--hard") && WHOLE_TREE,
  switch: (args) => has(args, "-f --force --discard-changes") && WHOLE_TREE,
  "read-tree": (args) => has(args, "--reset") && has(args, "-u") && WHOLE_TREE,
  "checkout-index": (args) =>
    has(args, "-f --force") && !has(args, "--prefix") && {
      kind: "changes",
      paths: has(args, "-a --all") ? undefined : parseOptions(args).operands,
      staged: false,
    },
  rm: (args) =>
    has(args, "-f --force") && !has(args, "--cached -n --dry-run") &&
    { kind: "changes", paths: parseOptions(args).operands, staged: true },
  stash: (args) => /^(drop|clear)$/.test(args[0] ?? "") && STASH,
  "update-ref": (args) => has(args, "-d") && args.includes("refs/stash") && STASH,
  reflog: (args) =>
    (args[0] === "delete" || args.some((arg) => /^--expire=(now|all)$/.test(arg))) &&
    args.some((arg) => /^(--all$|(refs\/)?stash\b)/.test(arg)) && !has(args, "-n --dry-run") &&
    STASH,
  worktree: (args) => {
    const [action, folder] = parseOptions(args).operands;
    return action === "remove" && !!folder && has(args, "-f --force") &&
      { kind: "worktree", folder };
  },
});

export function discardOf(call: GitCall): Discard | undefined {
  const discard = READERS.get(call.verb)?.(call.args);
  // Without force, `git clean` refuses, unless it is told not to ask for it.
  const isRefused = discard && discard.kind === "untracked" && !discard.flags.includes("-f") &&
    !call.settings.some((setting) => /^clean\.requireforce=/i.test(setting));
  return isRefused ? undefined : discard || undefined;
}
