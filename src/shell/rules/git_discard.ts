import { exists, isDirectory, isFile } from "../../platform/files.ts";
import { ancestors, basename, displayPath } from "../../platform/paths.ts";
import { repositoryRoot } from "../../platform/repository.ts";
import { count } from "../../platform/text.ts";
import type { Denial } from "../../protection/denial.ts";
import { lockfileAdvice } from "../../stacks/languages.ts";
import { pathsOf } from "../effects/changes.ts";
import { readGitCall } from "../git/call.ts";
import { type Discard, discardOf } from "../git/discards.ts";
import { covers, type Earlier, earlierIn } from "../git/earlier.ts";
import { changedFiles, cleanedFiles, isRevision, NoAnswer, stashCount } from "../git/losses.ts";
import type { Line, Rule } from "../line.ts";
import { isInNewRepository } from "../vital_folders.ts";
import { isKnown, type Run, searchIndex } from "../run.ts";
import { locate } from "../state.ts";

const MAX_NAMED = 5;
const MAX_PATHS = 200;
const STASH_FIRST = "Set the work aside with `git stash`, which can be undone. A file that only " +
  "you have edited may be restored by its name.";

/** One git command, in the repository that it would work on. */
interface Case {
  readonly run: Run;
  readonly line: Line;
  readonly cwd: string;
  readonly root: string;
  readonly earlier: Earlier;
}

const denial = (harm: string, instead: string = STASH_FIRST): Denial[] => [
  { rule: "git-discard", harm, instead },
];

export const rule: Rule = async (run, _changes, line) => {
  const call = readGitCall(run, line.start);
  const discard = discardOf(call);
  if (!discard || run.remote || !isKnown(call.cwd) || isInNewRepository(call.cwd, line)) return [];
  // A folder that the line has yet to make belongs to the repository around it.
  const cwd = [...ancestors(call.cwd)].find(isDirectory) ?? call.cwd;
  const root = repositoryRoot(cwd);
  const isWholeTree = discard.kind === "stash" || (discard.kind === "changes" && !discard.paths);
  if (!root || (cwd !== call.cwd && !isWholeTree)) return [];
  try {
    if (!line.mayAskGit()) throw new NoAnswer("the line holds too many such commands");
    const earlier = earlierIn(root, run, line);
    return await judge(discard, { run: { ...run, cwd }, line, cwd, root, earlier });
  } catch (error) {
    if (!(error instanceof NoAnswer)) throw error;
    return denial(`This discards work, and what it would lose is not known: ${error.message}.`);
  }
};

async function judge(discard: Discard, found: Case): Promise<Denial[]> {
  const { cwd, earlier, line } = found;
  if (discard.kind === "changes") return judgeChanges(discard, found);
  if (discard.kind === "untracked") {
    const paths = await pathspecs(discard.paths, found);
    const takesIgnored = discard.flags.some((flag) => /^-x$/i.test(flag));
    if (paths.length < discard.paths.length) return [];
    const cleaned = (await cleanedFiles(cwd, { ...discard, paths }))
      .filter((path) => !covers(takesIgnored ? earlier.ignored : earlier.untracked, path));
    const lost = await withoutOwn(cleaned, paths, "", found);
    return lost.length === 0 ? [] : denial(
      `This would delete ${listed(lost, line)}, which git has no copy of.`,
      `Delete your own files by name${
        takesIgnored ? "" : ", or set all aside with `git stash -u`"
      }.`,
    );
  }
  if (discard.kind === "worktree") {
    const folder = locate(discard.folder, cwd, line.start);
    if (!exists(`${folder}/.git`)) return [];
    const lost = await changedFiles(folder, folder, { kind: "changes", staged: true }, "normal");
    return lost.length === 0 ? [] : denial(
      `This would delete uncommitted work in ${listed(lost, line)}.`,
      "Commit or stash it in that worktree first.",
    );
  }
  if (earlier.stash === "applied" && found.run.argv.includes("drop")) return [];
  const stashes = await stashCount(cwd) + (earlier.stash === "made" ? 1 : 0);
  return stashes === 0 ? [] : denial(
    `This would delete stashed work that is in no commit (${count(stashes, "stash", "stashes")}).`,
    "Leave the stash where it is, or bring it back with `git stash pop`.",
  );
}

async function judgeChanges(given: Extract<Discard, { kind: "changes" }>, found: Case) {
  const { cwd, root, earlier, line } = found;
  let { paths, staged } = given;
  if (given.unclear && paths) {
    const [first, ...rest] = paths;
    const isPath = exists(locate(first, cwd, line.start)) || /[*:]/.test(first) ||
      searchIndex(first) !== undefined;
    if (!isPath || (isKnown(first) && await isRevision(cwd, first))) {
      if (rest.length === 0 && given.unclear === "plain") return [];
      [paths, staged] = [rest.length > 0 ? rest : undefined, true];
    }
  }
  paths &&= await pathspecs(paths, found);
  if (paths?.length === 0 || earlier.kept.includes(root)) return [];
  const isWholeTree = !paths || (cwd === root && paths.includes("."));
  if (earlier.stash === "popped" && isWholeTree && await stashCount(cwd) > 0) {
    return denial("This would discard the work that was just taken out of the stash.");
  }
  const safe = staged ? earlier.kept : [...earlier.kept, ...earlier.staged];
  const discard = { ...given, paths, staged: staged && !earlier.committed };
  // Files that the line has just added go with a hard reset too.
  const untracked = discard.staged && !paths && earlier.untracked.includes(root) ? "normal" : "no";
  const changed = (await changedFiles(cwd, root, discard, untracked))
    .filter((path) => !covers(safe, path));
  const lost = await withoutOwn(changed, paths ?? [], staged ? "HEAD" : "", found);
  return lost.length === 0 ? [] : denial(
    `This would discard the uncommitted changes in ${listed(lost, line)}.`,
  );
}

/** Git matches patterns itself. What a search would list is put in, and what is unknown left out. */
async function pathspecs(words: readonly string[], { run, line }: Case): Promise<string[]> {
  const specs: string[] = [];
  for (const word of words.slice(0, MAX_PATHS)) {
    if (isKnown(word)) specs.push(word);
    else {
      const found = (await pathsOf(word, run, line)).filter(({ contents }) => !contents);
      // Marked as literal, these are also not taken for files that the command names.
      specs.push(...found.slice(0, MAX_PATHS).map(({ path }) => `:(literal)${path}`));
    }
  }
  return specs;
}

/** A file that is named by itself may go if it is a lockfile, or holds only this session's edits. */
async function withoutOwn(lost: string[], specs: readonly string[], revision: string, found: Case) {
  const { cwd, line: { authorsOf, start } } = found;
  const named = new Set(specs.map((spec) => locate(spec, cwd, start)).filter(isFile));
  const rest = lost.filter((path) => !(named.has(path) && lockfileAdvice(basename(path))));
  const asked = rest.filter((path) => named.has(path));
  const authors = asked.length > 0 ? await authorsOf?.(asked, revision) : [];
  return rest.filter((path) => authors?.[asked.indexOf(path)] !== "agent");
}

function listed(paths: readonly string[], { scope }: Line): string {
  const names = paths.slice(0, MAX_NAMED)
    .map((path) => displayPath(path, scope.machine.home, scope.project));
  const rest = paths.length - names.length;
  return names.join(", ") + (rest > 0 ? ` and ${rest} more` : "");
}
