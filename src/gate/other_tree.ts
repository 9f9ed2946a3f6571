// Checks a tree that git holds, such as a commit or the index, where the working tree may differ.
import { isFile } from "../platform/files.ts";
import { join } from "../platform/paths.ts";
import type { Scope } from "../protection/scope.ts";
import { diffTrees, type Work } from "../snapshots/mod.ts";
import { updateCopy } from "./copy/write.ts";
import { planFor } from "./plan.ts";
import { type Verification, verify, type VerifyOptions, withCopyLock } from "./verify.ts";

/**
 * Verifies what `workFrom` gave. Where no checker could tell the working tree from it, `onLive`
 * checks that, whose caches are warm. Otherwise it is checked in a copy.
 */
export async function verifyOtherTree(
  work: Work,
  scope: Scope,
  options: VerifyOptions = {},
  onLive: (work: Work) => Promise<Verification> = (work) => verify(work, scope, options),
): Promise<Verification> {
  const { root, comparison, files } = work;
  if (!comparison?.present || files.length === 0) return onLive(work);
  const { store, now, present } = comparison;
  const differing = (await diffTrees(store, now.tree, present.tree))
    .filter(({ path }) => !present.skipped.includes(path))
    .map(({ path }) => ({ path, oldPath: path, status: "modified" as const }));
  const isAlike = differing.every(({ path }) => !files.some((file) => file.path === path)) &&
    (await planFor({ ...work, files: differing }, scope)).checks.length === 0;
  if (isAlike) return onLive({ ...work, comparison: { ...comparison, now: present } });

  // A plan passes over the files that it cannot see.
  const isAllThere = files.every(({ path, status }) =>
    status === "deleted" || isFile(join(root, path))
  );
  const livePlan = await planFor(work, scope);
  if (isAllThere && livePlan.checks.length === 0) return verify(work, scope, options);
  const folder = join(store.folder, "other");
  return withCopyLock(`${folder}.lock`, Infinity, async () => {
    const asBaseline = { ...work, comparison: { ...comparison, baseline: now.tree } };
    const copy = await updateCopy(asBaseline, folder, livePlan.checks);
    return verify(work, scope, {
      ...options,
      plan: isAllThere ? livePlan : await planFor({ ...work, root: copy }, scope),
      standIn: { root: copy, liveRoot: root, cacheFolder: join(folder, "cache") },
    });
  });
}
