// Running tsc on one project without writing into the tree, and without trusting built output.
import { modifiedAt, remove } from "../../platform/files.ts";
import { acquireLock } from "../../platform/lock.ts";
import { dirname, isWithin, join, relative } from "../../platform/paths.ts";
import { fingerprint } from "../../platform/text.ts";
import { filesQuoting, secretValuesIn } from "../cached_secrets.ts";
import type { Diagnostic } from "../check.ts";
import { ToolFailure } from "../launch.ts";
import type { Job } from "../tool.ts";
import { sourcesIn } from "../walk.ts";
import { type Library, staleLibraries } from "./built_libraries.ts";
import { SCRIPTS } from "./extensions.ts";
import { updateMirror } from "./mirror.ts";
import { withoutNoise } from "./ts_false_errors.ts";
import { withReferences } from "./ts_projects.ts";
import { readTsconfig } from "./tsconfig.ts";

const MIRROR_WAIT_MS = 120_000;
const on = (...names: string[]) => names.map((name) => `--${name}`);
const off = (...names: string[]) => names.flatMap((name) => [`--${name}`, "false"]);
const FLAGS = [...on("incremental"), ...off("pretty", "assumeChangesOnlyAffectDirectDependencies")];
/** Older releases refuse `noEmit` beside a config's `emitDeclarationOnly`. */
const NO_EMIT = [...on("noEmit"), ...off("emitDeclarationOnly")];
const EMIT_TYPES = [...on("declaration", "emitDeclarationOnly"), ...off("noEmit", "noEmitOnError")];

/** By mirror, the projects whose declarations this process has written since it last changed. */
const built = new Map<string, Set<string>>();

/** A project whose declarations another needs. Every path is absolute. */
interface Build {
  readonly config: string;
  readonly outputFolders: readonly string[];
  /** For a library that is not built as its config says. */
  readonly library?: Library;
}

export async function checkProject(job: Job): Promise<Diagnostic[]> {
  const path = join(job.folder.path, job.choice.config ?? "");
  const upstream = upstreamOf(path, job);
  const args = ["-p", `./${job.choice.config}`, ...job.flags, ...NO_EMIT, ...FLAGS];
  const check = (state: string, root?: string) =>
    job.run([...args, "--tsBuildInfoFile", join(job.cache, `${state}.tsbuildinfo`)], { root });
  const findings = upstream.length === 0
    ? await check("tree")
    : await withDeclarations(job, upstream, (root) => check("mirror", root));
  return withoutNoise(findings, job);
}

/** What the project at `path` builds on, each after what that builds on. */
function upstreamOf(path: string, { folder, tree }: Job): Build[] {
  const seen = new Set<string>();
  const projectsUpTo = (config: string): Build[] =>
    withReferences(folder, [config], seen).filter(({ isSolution }) => !isSolution)
      .map(({ path, outputFolders }) => ({ config: path, outputFolders }));
  const referenced = new Set(withReferences(folder, [path]).map((config) => config.path));
  const libraries = staleLibraries(folder, tree).filter(({ config }) => !referenced.has(config));
  return [
    ...libraries.flatMap((library) =>
      projectsUpTo(library.config).map((build) =>
        build.config === library.config ? { ...build, outputFolders: [], library } : build
      )
    ),
    ...projectsUpTo(path),
  ].filter(({ config }) => config !== path);
}

function placementOf({ sources, entry }: Library, inMirror: (path: string) => string): string[] {
  const output = inMirror(dirname(entry));
  return ["--rootDir", inMirror(sources), "--outDir", output, "--declarationDir", output];
}

/**
 * A project sees those that it builds on through their declarations, which in the tree are stale
 * or missing. So they are built afresh in a mirror, where `check` then runs.
 */
async function withDeclarations(
  job: Job,
  upstream: readonly Build[],
  check: (root: string) => Promise<Diagnostic[]>,
): Promise<Diagnostic[]> {
  const { root, liveRoot, cacheFolder } = job.tree;
  const secrets = await secretValuesIn(liveRoot, SCRIPTS);
  const mirror = join(cacheFolder, "tsc-mirror");
  const release = await acquireLock(`${mirror}.lock`, MIRROR_WAIT_MS);
  if (!release) throw new ToolFailure("timed out waiting for another check");
  const start = Date.now();
  try {
    const outputs = outputFoldersIn(job);
    const isOutput = (path: string) => outputs.some((folder) => isWithin(folder, path));
    const hasChanged = updateMirror(root, mirror, new Set(await job.repository.files()), isOutput);
    const done = (hasChanged ? undefined : built.get(mirror)) ?? new Set();
    built.set(mirror, done);
    for (const { config: path, outputFolders, library } of upstream) {
      if (done.has(path)) continue;
      if (!outputFolders.every((folder) => isWithin(root, folder))) {
        throw new ToolFailure(`would write outside the repository for ${relative(root, path)}`);
      }
      // A new build in the tree replaces ours in the mirror, and tsc would not write it again.
      const key = fingerprint(`${path} ${library && modifiedAt(library.entry)}`);
      const state = ["--tsBuildInfoFile", join(mirror, `${key}.tsbuildinfo`)];
      const place = library ? placementOf(library, (own) => mirror + own.slice(root.length)) : [];
      const config = `./${relative(job.folder.path, path)}`;
      // Its own errors are for its own check to report.
      await job.run(["-p", config, ...EMIT_TYPES, ...FLAGS, ...place, ...state], { root: mirror });
      done.add(path);
    }
    return await check(mirror);
  } finally {
    // A declaration spells out a constant's value. With only that file gone, tsc would not write it again.
    if (filesQuoting(secrets, mirror, start).length > 0) remove(mirror);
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
