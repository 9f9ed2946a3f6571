// Some layouts stop mypy before it has checked anything: two modules of one name, such as two
// conftest.py, or a package with a hyphen in its name.
import { basename, dirname, relative } from "../../platform/paths.ts";
import { literally } from "../../platform/patterns.ts";
import type { Diagnostic } from "../check.ts";
import { ToolFailure } from "../launch.ts";
import type { Environment, Job } from "../tool.ts";
import { sourcesIn } from "../walk.ts";
import { isUnresolvedImport } from "./environment.ts";
import { PYTHON } from "./project.ts";

const DUPLICATE_MODULE = /^Duplicate module named|^Source file found twice/;
const NO_PACKAGE =
  /^(.{1,255}?) (contains __init__\.pyi? but )?is not a valid Python package name/m;
const MAX_RETRIES = 8;

/** Sources that are checked in a run of their own. */
interface SeparateRun {
  /** Keeps them out of the main run. */
  readonly pattern: string;
  readonly targets: readonly string[];
}

const isDuplicate = ({ message }: Diagnostic): boolean => DUPLICATE_MODULE.test(message);

export async function checkInParts(
  job: Job,
  flags: readonly string[],
  env: Environment,
  targets: readonly string[],
): Promise<Diagnostic[]> {
  const args = [...flags];
  const parts: SeparateRun[] = [];
  for (let left = MAX_RETRIES;; left--) {
    const excludes = parts.flatMap(({ pattern }) => ["--exclude", pattern]);
    const findings = await job.run([...args, ...targets, ...excludes], { env }).catch((error) => {
      const name = error instanceof ToolFailure && NO_PACKAGE.exec(error.output)?.[1];
      if (!name || left === 0) throw error;
      args.push("--exclude", `(^|/)${literally(name)}/`);
    });
    if (!findings) continue;
    const duplicate = findings.find(isDuplicate);
    if (!duplicate) return [...findings, ...await checkApart(parts, job, args, env)];
    if (left === 0) throw new ToolFailure(`stopped at: ${duplicate.message}`);
    if (duplicate.message.startsWith("Source")) args.push("--explicit-package-bases");
    else parts.push(partOf(relative(job.folder.path, duplicate.file)));
  }
}

/** The file's package, or else the scripts of its folder, which may import each other. */
function partOf(file: string): SeparateRun {
  const folder = file.includes("/") ? `${dirname(file)}/` : "";
  const start = `^${literally(folder)}`;
  return basename(file).startsWith("__init__.")
    ? { pattern: start, targets: [`./${folder}`] }
    : { pattern: `${start}[^/]+$`, targets: [`./${folder}`, "--exclude", `${start}[^/]+/`] };
}

async function checkApart(
  parts: readonly SeparateRun[],
  job: Job,
  args: readonly string[],
  env: Environment,
): Promise<Diagnostic[]> {
  if (parts.length === 0) return [];
  const { folder, machine } = job;
  // A part no longer sees the packages under src that the main run finds by itself.
  const roots = new Set(
    [...sourcesIn(folder.path, PYTHON)].flatMap((path) =>
      /^(.*?\/)?src(?=\/)/.exec(relative(folder.path, path))?.[0] ?? []
    ),
  );
  const MYPYPATH = [...roots, machine.env("MYPYPATH") ?? []].flat()
    .join(machine.os === "windows" ? ";" : ":");
  const settings = { env: { ...env, ...MYPYPATH && { MYPYPATH } } };
  const findings: Diagnostic[] = [];
  for (const { targets } of parts) {
    findings.push(...await job.run([...args, ...targets], settings));
  }
  return findings.filter((each) => !isDuplicate(each) && !isUnresolvedImport(each));
}
