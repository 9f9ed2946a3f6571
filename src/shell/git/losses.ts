// Asks git what a discard would really take.
import { exists, isDirectory, isFile, realPath } from "../../platform/files.ts";
import { ancestors, basename, dirname, isWithin, join, resolve } from "../../platform/paths.ts";
import { repositoryRoot } from "../../platform/repository.ts";
import { clip } from "../../platform/text.ts";
import type { Loss, Unsaved } from "../../protection/losses/loss.ts";
import { listFromGit, NoAnswer, uncommittedIn } from "../../protection/losses/uncommitted.ts";
import { isLitter } from "../../protection/places.ts";
import { isSecretFile } from "../../secrets/secret_files.ts";
import { MAX_FILE_BYTES } from "../../snapshots/mod.ts";
import { pathsOf } from "../effects/changes.ts";
import type { Line } from "../line.ts";
import { isKnown, type Run, searchIndex } from "../run.ts";
import { locate } from "../state.ts";
import { isInNewRepository } from "../vital_folders.ts";
import type { Discard, GitChanges } from "./discards.ts";
import { covers, type Earlier, earlierIn } from "./earlier.ts";

const MAX_PATHS = 200;
const MAX_COMMITS = 20;

/** One git command, in the repository that it would work on. */
interface Situation {
  readonly run: Run;
  readonly line: Line;
  readonly cwd: string;
  readonly root: string;
  readonly earlier: Earlier;
}

const discarding = (items: readonly Unsaved[], how: Loss["how"] = "discard"): Loss[] =>
  items.length > 0 ? [{ how, items, isByGit: true }] : [];

const taking = (paths: readonly string[], how: Loss["how"]): Loss[] =>
  paths.length > 0 ? [{ how, paths, isByGit: true }] : [];

/** `folder` is where git would run. */
export async function lossesOfDiscard(
  discard: Discard,
  folder: string,
  run: Run,
  line: Line,
): Promise<Loss[]> {
  if (!isKnown(folder) || isInNewRepository(folder, line)) return [];
  // A folder that the line has yet to make belongs to the repository around it.
  const cwd = [...ancestors(folder)].find(isDirectory) ?? folder;
  const spelledRoot = repositoryRoot(cwd);
  const isWholeTree = discard.kind === "stash" || (discard.kind === "changes" && !discard.paths);
  if (!spelledRoot || (cwd !== folder && !isWholeTree)) return [];
  if (!line.mayAskGit()) throw new NoAnswer("the line holds too many such commands");
  const root = realPath(spelledRoot);
  const earlier = earlierIn(spelledRoot, run, line);
  const found = { run: { ...run, cwd }, line, cwd, root, earlier };
  const losses = discard.submodules === "only" ? [] : await lossesIn(discard, found);
  for (const inner of discard.submodules ? await submodulesOf(cwd, discard.within) : []) {
    const own = discard.submodules === "too" ? { kind: "changes", staged: true } as const : discard;
    losses.push(
      ...await lossesOfDiscard({ ...own, submodules: "too", within: [] }, inner, run, line),
    );
  }
  return losses;
}

async function submodulesOf(cwd: string, pathspecs: readonly string[] = []): Promise<string[]> {
  return (await listFromGit(cwd, ["ls-files", "-s", "-z", "--", ...pathspecs]))
    .filter((entry) => entry.startsWith("160000"))
    .map((entry) => join(cwd, entry.slice(entry.indexOf("\t") + 1)))
    .filter((folder) => exists(`${folder}/.git`));
}

async function lossesIn(discard: Discard, found: Situation): Promise<Loss[]> {
  const { cwd, root, line, earlier } = found;
  switch (discard.kind) {
    case "changes":
      return lostChanges(discard, found);
    case "untracked":
      return lostUntracked(discard.paths, discard.flags, found);
    case "everything":
      return taking([root], "sweep");
    case "worktree": {
      const folder = locate(discard.folder, cwd, line.start);
      if (!exists(`${folder}/.git`)) return [];
      const isRefused = !discard.isForced &&
        (await listFromGit(folder, ["status", "--porcelain"])).length > 0;
      return isRefused ? [] : taking([folder], "sweep");
    }
    case "sparse": {
      const kept = discard.kept.map((name) => resolve(realPath(cwd), name));
      const stays = (path: string) =>
        [root, ...kept].some((it) => isWithin(dirname(path), it)) ||
        kept.some((it) => isWithin(it, path));
      const all = await uncommittedIn(root, root, [], true);
      return discarding(all.filter(({ kind, path }) => kind === "ignored" && !stays(path)));
    }
    case "branches":
      return discarding(await commitsOnlyOn(discard.names, discard.to, found), "abandon");
    case "shelve": {
      if (!line.scope.custody || earlier.stash === "made") return [];
      const { which, takes } = discard;
      const items = await (which ? stashes(which, found) : uncommittedIn(root, root, [], !!takes));
      return discarding(items.filter(({ kind }) => kind !== "ignored" || kind === takes), "shelve");
    }
    case "stash": {
      const isNewest = /^(stash@\{)?0\}?$/.test(discard.which ?? "");
      if (earlier.stash === "applied" && isNewest) return [];
      const isJustMade = earlier.stash === "made" && (isNewest || !discard.which);
      const listed = isJustMade ? await uncommittedIn(root, root, [], true) : [];
      const fresh = listed.filter(({ kind, path }) =>
        kind === "changed" || covers(kind === "ignored" ? earlier.ignored : earlier.untracked, path)
      );
      const older = fresh.length > 0 && isNewest ? [] : await stashes(discard.which, found);
      return [...discarding(fresh), ...discarding(older)];
    }
  }
}

async function stashes(which: string | undefined, found: Situation): Promise<Unsaved[]> {
  const { cwd, root } = found;
  const all = await listFromGit(cwd, ["stash", "list", "--format=%H %gd (%gs)"]);
  const number = /^(?:stash@\{)?(\d+)\}?$/.exec(which ?? "")?.[1];
  const chosen = number ? all.slice(+number, +number + 1) : all.slice(0, MAX_COMMITS);
  return await Promise.all((await commitItems(chosen, "stash", found)).map(async (item, i) => {
    const id = chosen[i].split(" ", 1)[0];
    const sizeLimit = [`--filter=blob:limit=${MAX_FILE_BYTES + 1}`, "--filter-print-omitted"];
    const [names, objects] = await Promise.all([
      listFromGit(root, ["stash", "show", "-u", "--name-only", "-z", id]),
      listFromGit(root, ["rev-list", "--objects", ...sizeLimit, id, "--not", `${id}^`]),
    ]);
    const files = names.map((name) => join(root, name));
    const secret = files.find((file) =>
      isSecretFile(file, false) && !isLitter(file.slice(root.length))
    );
    const hasLarge = objects.some((row) => row[0] === "~");
    const holds = secret ? `the secret ${basename(secret)}` : hasLarge ? "a large file" : undefined;
    return { ...item, files, holds };
  }));
}

/** Each of `lines` is an id, and then a description. */
async function commitItems(
  lines: readonly string[],
  kind: Unsaved["kind"],
  { cwd, root }: Situation,
) {
  if (lines.length === 0) return [];
  const [objects = ""] = await listFromGit(cwd, ["rev-parse", "--git-path", "objects"]);
  return lines.map((text): Unsaved => {
    const [id] = text.split(" ", 1);
    const path = join(resolve(cwd, objects), id.slice(0, 2), id.slice(2));
    return { path, kind, root, label: clip(text.slice(id.length + 1), 80) };
  });
}

const namesFiles = (words: readonly string[], { cwd, line }: Situation): boolean =>
  words.length > 0 && words.every((word) => isFile(locate(word, cwd, line.start)));

async function lostUntracked(words: readonly string[], given: readonly string[], found: Situation) {
  const { cwd, earlier, line } = found;
  const paths = await pathspecs(words, found);
  if (paths.length < words.length) return [];
  const rulesAreGone = line.changes.some(({ kind, path, append }) =>
    kind === "write"
      ? basename(path) === ".gitignore" && !append
      : /delete|move/.test(kind) && (basename(path) === ".gitignore" || isWithin(path, cwd))
  );
  const flags = rulesAreGone && !given.includes("-X") ? [...given, "-x"] : given;
  const safe = flags.some((flag) => /^-x$/i.test(flag)) ? earlier.ignored : earlier.untracked;
  const cleaned = (await listFromGit(cwd, ["clean", "-n", ...flags, "--", ...paths]))
    .flatMap((text) => /^Would remove (.*)/.exec(text)?.[1] ?? [])
    .map((name) => resolve(cwd, name)).filter((path) => !covers(safe, path));
  return taking(cleaned, namesFiles(words, found) ? "delete" : "sweep");
}

async function lostChanges(given: GitChanges, found: Situation): Promise<Loss[]> {
  const { cwd, root, earlier, line } = found;
  let { paths, staged, from } = given;
  if (given.unclear && paths) {
    const [first, ...rest] = paths;
    const isPath = exists(locate(first, cwd, line.start)) || /[*:]/.test(first) ||
      searchIndex(first) !== undefined;
    if (!isPath || (isKnown(first) && await isRevision(cwd, first))) {
      if (rest.length === 0 && given.unclear === "plain") return [];
      [paths, staged, from] = [rest.length > 0 ? rest : undefined, true, first];
    }
  }
  paths &&= await pathspecs(paths, found);
  if (paths?.length === 0) return [];
  const target = from && isKnown(from) && from[0] !== "-" ? from : undefined;
  const isWholeTree = !paths || (realPath(cwd) === root && paths.includes("."));
  // Files that the line has just added go with a hard reset too.
  const takesAdded = staged && !paths && covers(earlier.untracked, root) && !earlier.committed;
  const [listed, inTheWay, commits, popped] = await Promise.all([
    uncommittedIn(cwd, root, paths ?? [], takesAdded),
    target ? untrackedInTheWay(target, paths ?? [], found) : [],
    target && given.movesBranch ? commitsIn(["HEAD", "--not", target, "--remotes"], found) : [],
    earlier.stash === "popped" && isWholeTree ? stashes("0", found) : [],
  ]);
  const isNamed = given.deletes && namesFiles(paths ?? [], found);
  const safe = staged ? earlier.kept : [...earlier.kept, ...earlier.staged];
  const changed = listed.filter(({ kind, path, status = "??" }) => {
    if (kind === "ignored" || covers(safe, path) || isDirectory(path)) return false;
    if (status === "UU") return !given.takesSide;
    const [inIndex, inTree] = [...status].map((letter) => !".D".includes(letter));
    // An abort spares what was changed beside the merge. Bringing back a deleted file loses nothing.
    return given.abandons ? inIndex : inTree || (staged && !earlier.committed && inIndex);
  });
  return [
    ...discarding(changed, given.abandons ? "abandon" : isNamed ? "delete" : "discard"),
    ...discarding(popped),
    ...discarding(commits, "abandon"),
    ...taking(inTheWay, "discard"),
  ];
}

/** The files on disk that `revision` tracks and the index does not. */
async function untrackedInTheWay(revision: string, paths: readonly string[], found: Situation) {
  const args = ["diff-index", "--cached", "--name-only", "--diff-filter=D", "-z", revision];
  return (await listFromGit(found.cwd, [...args, "--", ...paths]))
    .map((name) => join(found.root, name))
    .filter((path) => exists(path) && !covers(found.earlier.untracked, path));
}

async function commitsIn(revisions: readonly string[], found: Situation): Promise<Unsaved[]> {
  const args = ["log", `-${MAX_COMMITS}`, "--format=%H commit %h (%s)", ...revisions, "--"];
  return commitItems(await listFromGit(found.cwd, args), "commit", found);
}

/** Those that no other branch, tag or remote has. */
async function commitsOnlyOn(given: readonly string[], to: string | undefined, found: Situation) {
  const names = given.filter(isKnown);
  if (names.length === 0) return [];
  const others = [...names.map((name) => `--exclude=${name}`), "--branches", "--tags", "--remotes"];
  if (to && isKnown(to) && to[0] !== "-") others.push(to);
  const tips = names.map((name) => `refs/heads/${name}`);
  return await commitsIn(["--ignore-missing", ...tips, "--not", ...others], found);
}

async function isRevision(cwd: string, name: string): Promise<boolean> {
  const args = ["rev-parse", "--verify", "--quiet", "--end-of-options", `${name}^{commit}`];
  return (await listFromGit(cwd, args)).length > 0;
}

/** Git matches patterns itself. What a search would list is put in, and what is unknown left out. */
async function pathspecs(words: readonly string[], { run, line }: Situation): Promise<string[]> {
  const specs: string[] = [];
  for (const word of words.slice(0, MAX_PATHS)) {
    if (isKnown(word)) specs.push(word);
    else {
      const found = (await pathsOf(word, run, line)).filter(({ contents }) => !contents);
      specs.push(...found.slice(0, MAX_PATHS).map(({ path }) => `:(literal)${path}`));
    }
  }
  return specs;
}
