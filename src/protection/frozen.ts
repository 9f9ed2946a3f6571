import { exists, isDirectory } from "../platform/files.ts";
import { gitOutput } from "../platform/git.ts";
import { basename, dirname } from "../platform/paths.ts";
import type { Denial } from "./denial.ts";
import { isMadeBySession } from "./losses/owners.ts";
import { isCovered } from "./path_patterns.ts";
import type { Scope } from "./scope.ts";
import type { WriteTarget } from "./write_rules.ts";

/** What the session has added stays its own to mend, until it is committed. */
export async function judgeFrozen(
  { path, shown, wholeTree }: WriteTarget,
  scope: Scope,
): Promise<Denial | undefined> {
  const isFolder = isDirectory(path);
  if (!exists(path) || (isFolder && !wholeTree)) return undefined;
  if (!isCovered(scope.config.frozenPaths, path, scope, wholeTree)) return undefined;
  const name = `./${basename(path)}`;
  const committed = await gitOutput(dirname(path), ["ls-tree", "HEAD", "--", name]);
  if (!committed && await isMadeBySession(path, scope.custody)) return undefined;
  return {
    rule: "frozen-path",
    harm:
      `${shown} is under frozenPaths in Clawback's config, where what exists must stay as it is.`,
    instead: "Add a new file beside it.",
  };
}
