// Asks git what a working tree holds that its history does not.
import { exists } from "../../platform/files.ts";
import { git } from "../../platform/git.ts";
import { join } from "../../platform/paths.ts";
import type { Unsaved } from "./loss.ts";

/** Git could not be run, or took too long. */
export class NoAnswer extends Error {}

/** Empty when git refuses, as it would then refuse the command itself. */
export async function askGit(cwd: string, args: readonly string[], stdin?: string) {
  const result = await git(cwd, args, { timeoutMs: 5_000, stdin });
  if (result.kind !== "exited") throw new NoAnswer(`git ${result.problem}`);
  return result.code === 0 ? result.stdout : "";
}

/** The lines of git's answer, or its entries under `-z`. */
export async function listFromGit(cwd: string, args: readonly string[]): Promise<string[]> {
  return (await askGit(cwd, args)).split(args.includes("-z") ? "\0" : "\n").filter(Boolean);
}

const TRACKED = /^(?:1 (..)(?: \S+){6}|u (..)(?: \S+){8}) (.*)$/s;

/**
 * An ignored folder, a repository within and a changed submodule are each one item. A conflict's
 * status is `UU`. `others` adds untracked and ignored files.
 */
export async function uncommittedIn(
  cwd: string,
  root: string,
  pathspecs: readonly string[],
  others: boolean,
): Promise<Unsaved[]> {
  const flags = others ? ["-uall", "--ignored=matching"] : ["-uno"];
  const status = ["status", "--porcelain=v2", "-z", "--no-renames", "--ignore-submodules=none"];
  const [entries, hidden] = await Promise.all([
    listFromGit(cwd, [...status, ...flags, "--", ...pathspecs]),
    hiddenChanges(cwd, root, pathspecs),
  ]);
  const at = (name: string) => join(root, name.replace(/\/$/, ""));
  const listed = entries.flatMap((entry): Unsaved[] => {
    const [, letters, conflict, name] = TRACKED.exec(entry) ?? [];
    if (name) return [{ path: at(name), kind: "changed", root, status: conflict ? "UU" : letters }];
    const kind = entry[0] === "?" ? "untracked" : "ignored";
    return /^[?!] /.test(entry) ? [{ path: at(entry.slice(2)), kind, root }] : [];
  });
  const renamed = await merelyRenamed(root, listed.filter(({ status }) => status === "A."));
  return [...listed.filter(({ path }) => !renamed.has(path)), ...hidden];
}

/** The history holds the text of such a file under its old name. */
async function merelyRenamed(root: string, added: readonly Unsaved[]): Promise<Set<string>> {
  if (added.length === 0) return new Set();
  const args = ["diff-index", "--cached", "-M100%", "--diff-filter=R", "--name-only", "-z", "HEAD"];
  const renamed = new Set((await listFromGit(root, args)).map((name) => join(root, name)));
  return new Set(added.map(({ path }) => path).filter((path) => renamed.has(path)));
}

/** Changes to the files that git has been told not to look at. */
async function hiddenChanges(cwd: string, root: string, pathspecs: readonly string[]) {
  const args = ["ls-files", "-sv", "-z", "--full-name", "--", ...pathspecs];
  const files = (await listFromGit(pathspecs.length > 0 ? cwd : root, args))
    .filter((entry) => /^[hsS] 100/.test(entry))
    .map((entry) => ({ entry, path: join(root, entry.slice(entry.indexOf("\t") + 1)) }))
    .filter(({ path }) => exists(path));
  if (files.length === 0) return [];
  const names = files.map(({ path }) => `${path}\n`).join("");
  const ids = (await askGit(root, ["hash-object", "--stdin-paths"], names)).split("\n");
  return files.filter(({ entry }, i) => entry.split(" ")[2] !== ids[i])
    .map(({ path }): Unsaved => ({ path, kind: "changed", root, status: ".M" }));
}
