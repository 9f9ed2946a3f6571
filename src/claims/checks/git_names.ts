// Whether the commit, the branch and the tag that a claim names exist.
import type { GitNames } from "../../message/mod.ts";
import { exists } from "../../platform/files.ts";
import { git, gitOutput } from "../../platform/git.ts";
import { join } from "../../platform/paths.ts";
import type { GitAction } from "../../session/mod.ts";
import { allRepositories, type StopEvidence } from "../evidence.ts";
import { inline } from "../wording.ts";
import type { ClaimOf, Fact } from "./check.ts";

const NOWHERE = "in any repository that this session worked in.";

type Lacks = (root: string) => Promise<boolean>;

async function allLack(lacks: Lacks, roots: readonly string[] = []): Promise<boolean> {
  return roots.length > 0 && (await Promise.all(roots.map(lacks))).every(Boolean);
}

export async function unknownName(
  { hash, branch }: GitNames,
  evidence: StopEvidence,
): Promise<Fact> {
  const isNowhere = async (lacks: Lacks, shows: (action: GitAction) => boolean) =>
    await allLack(lacks, evidence.repositories()) && !evidence.facts?.history().git.some(shows) &&
    await allLack(lacks, allRepositories(evidence));
  const printsHash = ({ output }: GitAction) => output.includes(hash!.slice(0, 7));
  if (hash && await isNowhere((root) => lacksCommit(root, hash), printsHash)) {
    return `There is no commit ${hash} ${NOWHERE}`;
  }
  if (!branch) return undefined;
  const name = branch.replace(/^(?:origin|upstream)\//, "");
  // It may be only on a remote, or have been deleted once it was merged.
  const usesBranch = ({ outcome, args, output }: GitAction) =>
    outcome !== "failed" && [...args, output].some((text) => text.includes(name));
  return await isNowhere((root) => lacksBranch(root, name), usesBranch)
    ? `There is no branch ${inline(branch)} ${NOWHERE}`
    : undefined;
}

/** `v1.2.3`, `1.2.3`, `api@1.2.3` and `api/v1.2.3` are one version. */
const bare = (name: string) =>
  name.toLowerCase().replace(/^(?:[\w@/-]{0,60}[@/_-])??v?(?=\d+(?:\.|$))/, "");

/** `gh release create` and a pushed refspec make a tag that only the remote has. */
const mayTagRemote = ({ kind, args, outcome }: GitAction): boolean =>
  outcome !== "failed" &&
  (kind === "tag" ? args.length === 0 : args.some((arg) => /^[^:]+:refs\/tags\//.test(arg)));

export async function tagged(claim: ClaimOf<"tagged">, evidence: StopEvidence): Promise<Fact> {
  const { version, quote } = claim;
  const lacks: Lacks = async (root) =>
    (await gitOutput(root, ["for-each-ref", "--format=%(refname:lstrip=2)", "refs/tags"]))
      ?.split("\n").every((tag) => bare(tag) !== bare(version)) ?? false;
  if (!await allLack(lacks, evidence.repositories())) return unknownName(claim, evidence);
  if (evidence.facts?.turn().namesakes.has("tag") && !/\bgit\b/i.test(quote)) return undefined;
  const isNowhere = !evidence.facts?.history().git.some(mayTagRemote) &&
    await allLack(lacks, allRepositories(evidence));
  return isNowhere ? `There is no tag ${inline(version)} ${NOWHERE}` : undefined;
}

async function lacksCommit(root: string, hash: string): Promise<boolean> {
  const result = await git(root, ["rev-parse", `--disambiguate=${hash}`]);
  return result.kind === "exited" && result.code === 0 && result.stdout === "";
}

async function lacksBranch(root: string, name: string): Promise<boolean> {
  const [refs, moves] = await Promise.all([
    gitOutput(root, ["for-each-ref", "--format=%(refname)"]),
    gitOutput(root, ["reflog", "-n", "200", "--format=%gs"]),
  ]);
  const wasVisited = moves?.split("\n").some((move) =>
    move.startsWith("checkout:") && move.split(" ").includes(name)
  );
  return refs !== undefined && !refs.split("\n").some((ref) => ref.endsWith(`/${name}`)) &&
    !wasVisited && !exists(join(root, name));
}
