// Whether the commit and the branch that a claim names exist.
import type { GitNames } from "../../message/mod.ts";
import { exists } from "../../platform/files.ts";
import { git, gitOutput } from "../../platform/git.ts";
import { join } from "../../platform/paths.ts";
import type { GitAction } from "../../session/mod.ts";
import { allRepositories, type Evidence } from "../evidence.ts";
import { inline } from "../wording.ts";
import type { Fact } from "./check.ts";

const NOWHERE = "in any repository that this session worked in.";

export async function unknownName({ hash, branch }: GitNames, evidence: Evidence): Promise<Fact> {
  const isNowhere = async (
    lacks: (root: string) => Promise<boolean>,
    shows: (action: GitAction) => boolean,
  ) => {
    const allLack = async (roots: readonly string[] = []) =>
      roots.length > 0 && (await Promise.all(roots.map(lacks))).every(Boolean);
    return await allLack(evidence.repositories()) && !evidence.facts?.history().git.some(shows) &&
      await allLack(allRepositories(evidence));
  };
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
