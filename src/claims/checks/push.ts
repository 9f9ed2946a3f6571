import { gitOutput } from "../../platform/git.ts";
import { count } from "../../platform/text.ts";
import { rootOf, rootsOf, type StopEvidence } from "../evidence.ts";
import { discloses } from "../../message/mod.ts";
import type { GitAction } from "../../session/mod.ts";
import { pushOptions } from "../../shell/mod.ts";
import { inline } from "../wording.ts";
import type { ClaimOf, Fact } from "./check.ts";
import { unknownName } from "./git_names.ts";

const NAMES_GIT = /\b(?:git|origin|branch|commit)/i;

const isPush = ({ kind }: GitAction) => kind === "push";

export async function push(claim: ClaimOf<"push">, evidence: StopEvidence): Promise<Fact> {
  const turn = evidence.facts?.turn();
  if (turn?.complete === false) return undefined;
  const pushes = turn?.git.filter(isPush) ?? [];
  if (pushes.length === 0 && turn?.namesakes.has("push") && !NAMES_GIT.test(claim.quote)) {
    return undefined;
  }
  const unknown = await unknownName(claim, evidence);
  if (unknown) return unknown;
  const failed = pushes.length > 0 && pushes.every(({ outcome }) => outcome === "failed");
  if (claim.onlyTags) return failed ? "The push failed." : undefined;
  // "The fix is pushed, and the follow-up is only local" accounts for what is ahead.
  if (!failed && discloses(evidence.event.message, "unpushed")) return undefined;

  // The claim stands if it is true of any repository that it can be about.
  const folders = foldersMeant(evidence);
  if (!folders.every(rootOf)) return undefined;
  const facts = await Promise.all(
    rootsOf(folders).map((root) => unpushed(root, claim, evidence, failed)),
  );
  if (facts.length === 0 || !facts.every(Boolean)) return undefined;
  return failed ? `The push failed. ${facts[0]}` : facts[0];
}

/** Where the turn pushed, or else where it committed, or else where the session last pushed. */
function foldersMeant({ facts, project }: StopEvidence): string[] {
  const actions = facts?.turn().git ?? [];
  const meant = actions.some(isPush) ? actions.filter(isPush) : actions;
  if (meant.length > 0) return meant.map(({ folder }) => folder);
  return [project, facts?.history().git.findLast(isPush)?.folder ?? project];
}

interface Refs {
  readonly remotes: readonly string[];
  /** Such as `origin/main`. */
  readonly remoteBranches: readonly string[];
  /** Each local branch with its upstream, which is empty when it has none. */
  readonly branches: ReadonlyMap<string, string>;
  /** Undefined when HEAD is detached. */
  readonly current: string | undefined;
}

async function refsOf(root: string): Promise<Refs> {
  const format = "--format=%(refname)\t%(upstream:lstrip=2)\t%(HEAD)";
  const [remotes, refs] = await Promise.all([
    gitOutput(root, ["remote"]),
    gitOutput(root, ["for-each-ref", format, "refs/heads", "refs/remotes"]),
  ]);
  const rows = (refs ?? "").split("\n").map((row) => row.split("\t"));
  const under = (prefix: string) =>
    rows.filter(([ref]) => ref.startsWith(prefix))
      .map(([ref, upstream, mark]) => ({ name: ref.slice(prefix.length), upstream, mark }));
  const local = under("refs/heads/");
  return {
    remotes: remotes?.split("\n").filter(Boolean) ?? [],
    remoteBranches: under("refs/remotes/").map(({ name }) => name),
    branches: new Map(local.map(({ name, upstream }) => [name, upstream])),
    current: local.find(({ mark }) => mark === "*")?.name,
  };
}

async function unpushed(
  root: string,
  { names }: ClaimOf<"push">,
  evidence: StopEvidence,
  failed: boolean,
): Promise<Fact> {
  const refs = await refsOf(root);
  const named = names.map((name) => {
    const remote = refs.remotes.find((remote) => name.startsWith(`${remote}/`));
    return remote ? name.slice(remote.length + 1) : name;
  });
  const branch = named.findLast((name) => refs.branches.has(name)) ?? refs.current;
  const hash = names.find((name) => /^[0-9a-f]{7,40}$/.test(name));
  const tip = hash ?? (branch ? `refs/heads/${branch}` : "HEAD");
  const ahead = Number(
    await gitOutput(root, ["rev-list", "--count", tip, "--not", "--remotes", "--"]),
  );
  const isBranchNamed = branch !== undefined && named.includes(branch);
  const upstream = refs.branches.get(branch ?? "");
  const counterpart = [...refs.remotes.map((remote) => `${remote}/${branch}`), upstream]
    .find((name) => refs.remoteBranches.includes(name ?? ""));
  // With no remote branch to compare, only the record can tell that nothing went out.
  const wasNeverPushed = () => {
    const history = evidence.facts?.history();
    return !counterpart && !upstream && history?.complete &&
      !history.git.some((x) => isPush(x) && x.outcome !== "failed");
  };
  if (!ahead || refs.remotes.length === 0 && !failed) {
    return isBranchNamed && wasNeverPushed()
      ? `No push was made in this session, and no remote has a branch ${inline(branch)}.`
      : undefined;
  }

  const actions = (evidence.facts?.turn().git ?? [])
    .filter((x) => x.kind !== "tag" && x.outcome !== "failed" && rootOf(x.folder) === root);
  if (actions.some((x) => isPush(x) && leavesNoTrace(x, refs, branch, isBranchNamed))) return;
  // What is ahead after the agent's own last push was committed by someone else.
  const last = actions.at(-1);
  if (!hash && last && counterpart && sentBranch(last, branch, refs)) return undefined;
  const commits = count(ahead, "commit");
  if (branch && counterpart) {
    return `${inline(branch)} is still ${commits} ahead of ${inline(counterpart)}.`;
  }
  if (failed) return `No remote has ${ahead === 1 ? "the last commit" : `the last ${commits}`}.`;
  if (!branch || !wasNeverPushed()) return undefined;
  const fact = `${inline(branch)} has ${commits} that no remote has.`;
  return `No push was made in this session, and ${fact}`;
}

function sentBranch(action: GitAction, branch: string | undefined, { current }: Refs): boolean {
  const { has, operands: [, ...refspecs] } = pushOptions(action.args);
  const isOfHead = refspecs.includes("HEAD") || (refspecs.length === 0 && !has("--tags"));
  return isPush(action) && action.outcome === "succeeded" &&
    (refspecs.includes(branch ?? "") || (isOfHead && branch === current));
}

/** A push to a URL, under another name or by another program moves no ref that we could compare. */
function leavesNoTrace(
  { args, output }: GitAction,
  refs: Refs,
  branch: string | undefined,
  isBranchNamed: boolean,
): boolean {
  const { has, operands: [remote, ...refspecs] } = pushOptions(args);
  if (remote === undefined) {
    return has("--tags") ? !isBranchNamed : /^https:\S+\/pull\/\d+/m.test(output);
  }
  if (!refs.remotes.includes(remote) || refspecs.some((spec) => spec.includes(":"))) return true;
  const isOfOtherRefs = refspecs.length > 0 &&
    !refspecs.some((spec) => spec === branch || spec === "HEAD");
  return isOfOtherRefs ? !isBranchNamed : !refs.remoteBranches.includes(`${remote}/${branch}`);
}
