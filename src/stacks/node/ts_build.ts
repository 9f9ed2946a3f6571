// Running tsc on one project without writing into the tree, and without trusting built output.
import { acquireLock } from "../../platform/lock.ts";
import { isWithin, join, relative } from "../../platform/paths.ts";
import { fingerprint } from "../../platform/text.ts";
import { ToolFailure } from "../launch.ts";
import type { Finding, Job } from "../tool.ts";
import { sourcesIn } from "../walk.ts";
import { updateMirror } from "./mirror.ts";
import { withReferences } from "./ts_projects.ts";
import { readTsconfig, type Tsconfig } from "./tsconfig.ts";

const MIRROR_WAIT_MS = 120_000;
const NO_INPUTS = "TS18003";
const FLAGS = [
  "--pretty",
  "false",
  "--incremental",
  "--assumeChangesOnlyAffectDirectDependencies",
  "false",
];
const EMIT_DECLARATIONS = [
  "--noEmit",
  "false",
  "--noEmitOnError",
  "false",
  "--declaration",
  "--emitDeclarationOnly",
];

/** By mirror, the projects whose declarations this process has written since it last changed. */
const built = new Map<string, Set<string>>();

export async function checkProject(job: Job): Promise<Finding[]> {
  const path = join(job.folder.path, job.choice.config ?? "");
  const upstream = withReferences(job.folder, [path]).filter((config) =>
    config.path !== path && !config.isSolution
  );
  const args = ["-p", `./${job.choice.config}`, "--noEmit", ...FLAGS, "--tsBuildInfoFile"];
  const findings = upstream.length === 0
    ? await job.run([...args, join(job.cache, "tree.tsbuildinfo")])
    : await withDeclarations(
      job,
      upstream,
      (root) => job.run([...args, join(job.cache, "mirror.tsbuildinfo")], { root }),
    );
  return findings.filter(({ code }) => code !== NO_INPUTS);
}

/**
 * A project sees those that it references through their declarations, which in the tree are stale
 * or missing. So they are built afresh in a mirror, where `check` then runs.
 */
async function withDeclarations(
  job: Job,
  upstream: readonly Tsconfig[],
  check: (root: string) => Promise<Finding[]>,
): Promise<Finding[]> {
  const { root, cacheFolder } = job.tree;
  const mirror = join(cacheFolder, "tsc-mirror");
  const release = await acquireLock(`${mirror}.lock`, MIRROR_WAIT_MS);
  if (!release) throw new ToolFailure("timed out waiting for another check");
  try {
    const outputs = outputFoldersIn(job);
    const hasChanged = updateMirror(
      root,
      mirror,
      (path) => outputs.some((folder) => isWithin(folder, path)),
    );
    const done = (hasChanged ? undefined : built.get(mirror)) ?? new Set();
    built.set(mirror, done);
    for (const { path, outputFolders } of upstream.filter((config) => !done.has(config.path))) {
      if (!outputFolders.every((folder) => isWithin(root, folder))) {
        throw new ToolFailure(`would write outside the repository for ${relative(root, path)}`);
      }
      const state = join(mirror, `${fingerprint(path)}.tsbuildinfo`);
      const config = `./${relative(job.folder.path, path)}`;
      // Its own errors are for its own check to report.
      await job.run(["-p", config, ...EMIT_DECLARATIONS, ...FLAGS, "--tsBuildInfoFile", state], {
        root: mirror,
      });
      done.add(path);
    }
    return await check(mirror);
  } finally {
    release();
  }
}

/** Where the tree's referenced projects are built to. */
function outputFoldersIn({ folder, tree }: Job): string[] {
  return [...sourcesIn(tree.root, [".json"])]
    .filter((path) => /\/tsconfig[^/]*$/.test(path))
    .map((path) => readTsconfig(folder, path))
    .filter(({ options }) => options.composite)
    .flatMap(({ path, outputFolders }) =>
      outputFolders.filter((output) => !isWithin(output, path))
    );
}
