// Maven and Gradle write beside the sources, and their plugins may rewrite those. So they get a copy.
import { inFolderOf, listDirectory, realPath, remove, stat } from "../../platform/files.ts";
import { isWithin, join } from "../../platform/paths.ts";
import { clip } from "../../platform/text.ts";
import type { Diagnostic } from "../check.ts";
import { hidingAll } from "../diagnostics.ts";
import { ToolFailure } from "../launch.ts";
import { leadsToSecret, linkWithFolders } from "../stand_in.ts";
import type { Job } from "../tool.ts";
import { hasExtension, walk } from "../walk.ts";
import { JVM_SOURCES } from "./compiler_output.ts";

const MAX_COPIED_BYTES = 5 << 20;
/** Git-ignored files that a build reads. */
const LOCAL_INPUT = /\.(jar|aar)$|\/(local|gradle)\.properties$/;
const OUTPUT = /(?<!\/src\/.*)\/(target|build|\.gradle)\//;
const NOT_DOWNLOADED = /offline mode|[Pp]lugin .* was not found|(?:not|n't) (?:be )?resolve/;
/** The cause of a failure, as Maven and as Gradle put it. The JVM's own notices come before it. */
const CAUSE = /^\[ERROR\] ([^]*?)(?:-> \[Help|(?![^]))|^\* What went wrong:([^]*?)^\* Try:/m;
const MAX_CAUSE = 400;

/** Folders named in `kept` are the tool's own, and last from one run to the next. */
export async function compileInMirror(
  job: Job,
  args: readonly string[],
  kept: readonly string[],
): Promise<Diagnostic[]> {
  const root = join(realPath(job.cache), "mirror");
  empty(root, kept);
  const sources = await fill(root, job);
  const findings = await job.run(args, { root }).catch(explain);
  // Tests and other modules are compiled only after the sources that they may build on.
  return findings.map((each) => {
    const main = /^.*\/src\/main\//.exec(each.file)?.[0];
    return main && sources.some((path) => !path.startsWith(main)) ? hidingAll(each) : each;
  });
}

function explain(error: unknown): never {
  const [, ofMaven, ofGradle] = error instanceof ToolFailure && CAUSE.exec(error.output) || [];
  const cause = (ofMaven ?? ofGradle)?.replace(/(\s|\[ERROR\])+/g, " ").trim();
  if (!cause) throw error;
  const what = NOT_DOWNLOADED.test(cause)
    ? "needs a dependency that is not on this machine"
    : "failed";
  throw new ToolFailure(`${what}: ${clip(cause, MAX_CAUSE)}`, "no-report");
}

function empty(folder: string, kept: readonly string[]): void {
  for (const { name, isDirectory } of listDirectory(folder)) {
    const path = join(folder, name);
    if (!isDirectory || name === "src" || kept.length === 0) remove(path);
    else if (!kept.includes(name)) empty(path, kept);
  }
}

/** Copies the outermost build around the job's, which holds its parents. Returns its own sources. */
async function fill(mirror: string, { folder, tree, repository, choice }: Job): Promise<string[]> {
  const top = folder.lineage().findLast((each) => each.find(choice.stack.markers)) ?? folder;
  const own = new Set(await repository.files());
  const sources: string[] = [];
  for (const { path, kind } of walk(top.path)) {
    const file = path.slice(tree.root.length + 1);
    const isOwn = own.has(file);
    if (kind !== "file" || leadsToSecret(path, !isOwn)) continue;
    if (!isOwn && OUTPUT.test(`/${file}`)) continue;
    const [copy, isSource] = [join(mirror, file), hasExtension(file, JVM_SOURCES)];
    if (isSource && isWithin(folder.path, path)) sources.push(path);
    if ((isOwn || isSource) && (stat(path)?.size ?? 0) <= MAX_COPIED_BYTES) {
      inFolderOf(copy, () => Deno.copyFileSync(path, copy));
    } else if (isOwn || LOCAL_INPUT.test(path)) linkWithFolders(path, copy);
  }
  return sources;
}
