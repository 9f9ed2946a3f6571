import { realPath } from "../../platform/files.ts";
import { gitOutput, splitNul } from "../../platform/git.ts";
import { displayPath, join } from "../../platform/paths.ts";
import { rootOf, type StopEvidence } from "../evidence.ts";
import { discloses } from "../../message/mod.ts";
import { type ClaimOf, type Fact } from "./check.ts";
import { unknownName } from "./git_names.ts";
import { listing } from "../wording.ts";

export async function commit(claim: ClaimOf<"commit">, evidence: StopEvidence): Promise<Fact> {
  const unknown = await unknownName(claim, evidence);
  // "Fixed in 4be19d2" does not say that the commit is this turn's.
  if (unknown || claim.isImplied || await mayHaveCommitted(evidence)) return unknown;
  const failed = evidence.facts?.turn().git.some((x) =>
    x.kind === "commit" && x.outcome === "failed"
  );
  // "Step 1 is committed, and step 2 is not yet" may well be true of an earlier turn.
  if (!failed && discloses(evidence.event.message, "uncommitted")) return undefined;

  // Where the turn's start was not seen, its changes are only a guess.
  const changed = evidence.turn && (await evidence.changes())?.files || [];
  const project = realPath(evidence.project);
  const edited = new Set([
    ...evidence.editedFiles(),
    ...changed.map(({ path }) => join(project, path)),
  ]);
  const dirty = (await Promise.all(evidence.repositories().map(dirtyFiles))).flat();
  const names = (files: DirtyFile[]) =>
    listing(files.map(({ path }) => displayPath(path, evidence.machine.home, project)));
  const lead = failed ? "The commit failed" : "This turn made no commit";
  const staged = dirty.filter(({ isStaged }) => isStaged);
  if (staged.length > 0) return `${lead}, and files are still staged: ${names(staged)}.`;
  const own = dirty.filter(({ path }) => edited.has(path));
  return own.length > 0 ? `${lead}, and its edits are uncommitted: ${names(own)}.` : undefined;
}

async function mayHaveCommitted(evidence: StopEvidence): Promise<boolean> {
  const { turn: current, project } = evidence;
  const [turn, began] = [evidence.facts?.turn(), evidence.began()];
  if (turn ? !turn.complete : !current) return true;
  // An outcome that the record does not know is left to git, where git can tell.
  const commits = turn?.git.filter((x) => x.kind === "commit" && x.outcome !== "failed") ?? [];
  const isOnRecord = commits.some(({ outcome, folder, args }) =>
    outcome === "succeeded" || args.length === 0 || !began || !rootOf(folder)
  );
  if (isOnRecord) return true;
  if (!began || !(current || commits.length > 0 || turn?.mayCommitUnseen)) return false;

  const hasNewCommit = async (root: string) => {
    const start = root === realPath(project) ? current?.head : undefined;
    if (start && await gitOutput(root, ["rev-parse", "HEAD"]) !== start) return true;
    const since = `--max-age=${Math.floor(began / 1000)}`;
    const args = ["rev-list", "-1", since, "--ignore-missing", "HEAD", "--branches"];
    return await gitOutput(root, [...args, ...start ? [`^${start}`] : [], "--"]) !== "";
  };
  return (await Promise.all(evidence.repositories().map(hasNewCommit))).some(Boolean);
}

interface DirtyFile {
  readonly path: string;
  readonly isStaged: boolean;
}

async function dirtyFiles(root: string): Promise<DirtyFile[]> {
  const args = ["status", "--porcelain", "-z", "--no-renames", "-uall"];
  return splitNul(await gitOutput(root, [...args, "--ignore-submodules=dirty"]))
    .map((row) => ({ path: join(root, row.slice(3)), isStaged: "MADT".includes(row[0]) }));
}
