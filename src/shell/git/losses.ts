// Asks git what a discard would really lose.
import { isDirectory, listDirectory } from "../../platform/files.ts";
import { git } from "../../platform/git.ts";
import { basename, join, resolve } from "../../platform/paths.ts";
import {
  isCache,
  isDependencyFolder,
  isOutputFolder,
  lockfileAdvice,
} from "../../stacks/languages.ts";
import type { Discard } from "./discards.ts";

/** Git could not be run, or took too long. */
export class NoAnswer extends Error {}

/** Undefined when git refuses, as it would then refuse the command itself. */
async function ask(cwd: string, args: readonly string[]): Promise<string | undefined> {
  const result = await git(cwd, args, { timeoutMs: 5_000 });
  if (result.kind !== "exited") throw new NoAnswer(`git ${result.problem}`);
  return result.code === 0 ? result.stdout : undefined;
}

export async function stashCount(cwd: string): Promise<number> {
  return (await ask(cwd, ["stash", "list"]))?.split("\n").filter(Boolean).length ?? 0;
}

export async function isRevision(cwd: string, name: string): Promise<boolean> {
  const args = ["rev-parse", "--verify", "--quiet", "--end-of-options", `${name}^{commit}`];
  return await ask(cwd, args) !== undefined;
}

/** The files, as absolute paths, whose uncommitted changes would go. */
export async function changedFiles(
  cwd: string,
  root: string,
  { paths = [], staged, takesSide }: Extract<Discard, { kind: "changes" }>,
  untracked: "no" | "normal" = "no",
): Promise<string[]> {
  const flags = ["--porcelain", "-z", "--no-renames", "--ignore-submodules", `-u${untracked}`];
  const entries = (await ask(cwd, ["status", ...flags, "--", ...paths]))?.split("\0") ?? [];
  return entries.filter(Boolean).filter((entry) => {
    const [index, tree] = entry;
    if (/^(U.|.U|AA|DD)/.test(entry)) {
      return !takesSide && !lockfileAdvice(basename(entry.slice(3)));
    }
    // Bringing a deleted file back loses nothing.
    return !" D".includes(tree) || (staged && !" D".includes(index));
  }).map((entry) => join(root, entry.slice(3)));
}

const isRebuilt = (path: string): boolean =>
  path.split("/").some((name) => isDependencyFolder(name) || isOutputFolder(name) || isCache(name));

/** The untracked files and folders that would go, less what a build makes again. */
export async function cleanedFiles(
  cwd: string,
  { paths, flags }: Extract<Discard, { kind: "untracked" }>,
): Promise<string[]> {
  const listed = await ask(cwd, ["clean", "-n", ...flags, "--", ...paths]) ?? "";
  return [...listed.matchAll(/^Would remove (.*)$/gm)].map(([, name]) => name)
    .filter((name) => !isRebuilt(name)).map((name) => resolve(cwd, name))
    .filter((path) => !isDirectory(path) || listDirectory(path).length > 0);
}
