// What a git command would throw away, read from its arguments alone.
import { byName, parseOptions } from "../options.ts";
import type { GitCall } from "../run.ts";
import { stashActionOf } from "./call.ts";

export interface GitChanges {
  readonly kind: "changes";
  /** Absent for the whole tree. */
  readonly paths?: readonly string[];
  /** Whether staged changes go too, and not only those in the working tree. */
  readonly staged: boolean;
  /** The revision whose files are put in place. */
  readonly from?: string;
  /** `git checkout x y`: the first path may be a revision instead, which only git can tell. */
  readonly unclear?: "plain" | "forced";
  /** `--ours` or `--theirs`. */
  readonly takesSide?: boolean;
  /** The branch moves to `from`. */
  readonly movesBranch?: boolean;
  /** It gives up a merge or its kin. */
  readonly abandons?: boolean;
  /** The files go, and no other version takes their place. */
  readonly deletes?: boolean;
}

export type Discard =
  & { readonly submodules?: "too" | "only"; readonly within?: readonly string[] }
  & (
    | GitChanges
    | { readonly kind: "untracked"; readonly paths: readonly string[]; readonly flags: string[] }
    /** `which` is absent for all of them. */
    | { readonly kind: "stash"; readonly which?: string }
    /** These branches go, or are moved to `to`. */
    | { readonly kind: "branches"; readonly names: readonly string[]; readonly to?: string }
    | { readonly kind: "worktree"; readonly folder: string; readonly isForced: boolean }
    /** All ignored files go, but for those in these folders and beside the way to them. */
    | { readonly kind: "sparse"; readonly kept: readonly string[] }
    | { readonly kind: "everything" }
    /** Work goes into a stash, or comes out of the one named. */
    | { readonly kind: "shelve"; readonly which?: string; readonly takes?: "untracked" | "ignored" }
  );

const WHOLE_TREE: GitChanges = { kind: "changes", staged: true };
const ABANDON: GitChanges = { ...WHOLE_TREE, abandons: true };

type DiscardReader = (args: readonly string[], answersYes: boolean) => Discard | Discard[] | false;

const ABBREVIATED = "--hard --force --delete --dry-run --discard-changes --staged --worktree " +
  "--include-untracked";
const read = (args: readonly string[], valued?: string) =>
  parseOptions(args, valued, { abbreviated: ABBREVIATED });
const has = (args: readonly string[], names: string) => read(args).has(names);

const resetting = (name: string | undefined, to: string = "HEAD"): Discard[] =>
  name ? [{ kind: "branches", names: [name], to }] : [];

const branch: DiscardReader = (args) => {
  const { has, operands } = read(args, "-u");
  if (!has("-D -M -C -f --force") || has("-r --remotes")) return false;
  if (has("-D -d --delete")) return { kind: "branches", names: operands };
  return has("-M -C -m -c --move --copy")
    ? resetting(operands.at(-1), operands.at(-2))
    : resetting(operands[0], operands[1]);
};

const checkout: DiscardReader = (args, answersYes) => {
  const options = read(args, "-b -B --orphan");
  const { operands, separator } = options;
  const takesSide = options.has("--ours --theirs");
  if (options.has("-p --patch") && !answersYes) return false;
  if (separator !== undefined && separator < operands.length) {
    const from = separator > 0 ? operands[0] : undefined;
    return { kind: "changes", paths: operands.slice(separator), staged: !!from, from, takesSide };
  }
  const forces = options.has("-f --force -p --patch");
  if (options.has("-b -B --orphan --detach") || operands.length === 0) {
    const [from] = operands;
    return [...forces ? [{ ...WHOLE_TREE, from }] : [], ...resetting(options.value("-B"), from)];
  }
  const unclear = forces ? "forced" : "plain";
  return { kind: "changes", paths: operands, staged: false, unclear, takesSide };
};

const restore: DiscardReader = (args, answersYes) => {
  const options = read(args, "-s --source");
  const staged = options.has("-S --staged");
  if (options.has("-p --patch") && !answersYes) return false;
  if (staged && !options.has("-W --worktree")) return false;
  const [from, takesSide] = [options.value("-s --source"), options.has("--ours --theirs")];
  const { operands } = options;
  const paths = options.has("-p --patch") && operands.length === 0 ? ["."] : operands;
  return { kind: "changes", paths, staged, from, takesSide };
};

const clean: DiscardReader = (args) => {
  const options = read(args, "-e --exclude");
  const flags = [
    ...["-d", "-x", "-X"].filter((flag) => options.has(flag)),
    ...options.values("-f --force").map(() => "-f"),
    ...options.values("-e --exclude").map((pattern) => `--exclude=${pattern}`),
  ];
  return !options.has("-n --dry-run -i --interactive") &&
    { kind: "untracked", paths: options.operands, flags };
};

const submodule: DiscardReader = (args) => {
  const { operands: [action, ...rest] } = parseOptions(args, "", { leading: true });
  if (action === "foreach") {
    return parseOptions(rest, "", { leading: true }).operands.join(" ").split(/&&|\|\||;/)
      .map((command) => command.trim().split(/\s+/))
      .flatMap(([program, verb, ...args]) =>
        program === "git" && READERS.get(verb)?.(args, false) || []
      )
      .map((discard) => ({ ...discard, submodules: "only" }));
  }
  if (!/^(deinit|update)$/.test(action) || !has(rest, "-f --force")) return false;
  const discard = action === "update" ? WHOLE_TREE : { kind: "everything" } as const;
  return { ...discard, submodules: "only", within: read(rest).operands };
};

const stash: DiscardReader = (args) => {
  const action = stashActionOf(args);
  const { has, operands: [, which = "0"] } = read(args, "-m --message");
  if (action === "clear") return { kind: "stash" };
  if (action === "drop") return { kind: "stash", which };
  if (action === "pop" || action === "apply") return { kind: "shelve", which };
  if (action !== "push" && action !== "save") return false;
  if (has("-a --all")) return { kind: "shelve", takes: "ignored" };
  return { kind: "shelve", takes: has("-u --include-untracked") ? "untracked" : undefined };
};

const READERS = byName<DiscardReader>({
  branch,
  checkout,
  restore,
  clean,
  stash,
  submodule,
  reset: (args) =>
    has(args, "--hard")
      ? { ...WHOLE_TREE, from: read(args).operands[0], movesBranch: true }
      : has(args, "--merge") && ABANDON,
  "merge rebase cherry-pick revert am": (args) => has(args, "--abort --skip") && ABANDON,
  switch: (args) => {
    const { has, value, operands: [from] } = read(args, "-c -C");
    const changes = has("-f --force --discard-changes") ? [{ ...WHOLE_TREE, from }] : [];
    return [...changes, ...resetting(value("-C"), from)];
  },
  "read-tree": (args) =>
    has(args, "--reset") && has(args, "-u") && { ...WHOLE_TREE, from: read(args).operands[0] },
  "checkout-index": (args) =>
    has(args, "-f --force") && !has(args, "--prefix") && {
      kind: "changes",
      paths: has(args, "-a --all") ? undefined : parseOptions(args).operands,
      staged: false,
    },
  rm: (args) =>
    has(args, "-f --force") && !has(args, "--cached -n --dry-run") &&
    { kind: "changes", paths: parseOptions(args).operands, staged: true, deletes: true },
  "update-ref": (args) => {
    const [ref = "", to] = parseOptions(args, "-m").operands;
    if (ref === "refs/stash") return has(args, "-d") && { kind: "stash" };
    const [, name] = /^refs\/heads\/(.+)/.exec(ref) ?? [];
    return !!name && { kind: "branches", names: [name], to: has(args, "-d") ? undefined : to };
  },
  reflog: (args) =>
    (args[0] === "delete" || args.some((arg) => /^--expire=(now|all)$/.test(arg))) &&
    args.some((arg) => /^(--all$|(refs\/)?stash\b)/.test(arg)) && !has(args, "-n --dry-run") &&
    { kind: "stash" },
  worktree: (args) => {
    const [action, folder] = parseOptions(args).operands;
    const isForced = has(args, "-f --force");
    return action === "remove" && !!folder && { kind: "worktree", folder, isForced };
  },
  "sparse-checkout": (args) => {
    const [action, ...kept] = parseOptions(args).operands;
    return /^(set|init)$/.test(action) && !has(args, "--no-cone --stdin") &&
      { kind: "sparse", kept };
  },
});

/** `answersYes`: something on its input agrees to every question. */
export function discardsOf({ verb, args, settings }: GitCall, answersYes: boolean): Discard[] {
  const isSet = (pattern: RegExp) => settings.some((setting) => pattern.test(setting));
  const recurses = args.includes("--recurse-submodules") || isSet(/^submodule\.recurse=(true|1)/i);
  return [READERS.get(verb)?.(args, answersYes) || []].flat()
    // Without force, `git clean` refuses, unless it is told not to ask for it.
    .filter((it) =>
      it.kind !== "untracked" || it.flags.includes("-f") || isSet(/^clean\.requireforce=/i)
    )
    .map((it) => recurses && it.kind === "changes" ? { ...it, submodules: "too" } : it);
}
