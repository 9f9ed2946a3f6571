// The project's virtual environment.
import { exists, listDirectory, readText } from "../../platform/files.ts";
import type { Machine } from "../../platform/machine.ts";
import { isAbsolute, isWithin, join, normalize } from "../../platform/paths.ts";
import { findProgram } from "../../platform/process.ts";
import type { Diagnostic } from "../check.ts";
import { inCopy, linesOf } from "../diagnostics.ts";
import type { Folder } from "../folder.ts";
import type { Environment, Job } from "../tool.ts";
import { dependenciesOf } from "./project.ts";

export const NO_BYTECODE = { PYTHONDONTWRITEBYTECODE: "1", PYTHONUTF8: "1" };

const USUAL_NAMES = [".venv", "venv", "env", ".env"];
const UNRESOLVED =
  /^(import(-not-found|-untyped)?|reportMissingImports|(unresolved|missing)-import)$/;

/** An activated environment comes after every one in the tree. */
function environmentsOf(folder: Folder, machine: Machine): string[] {
  const others = [...folder.names].filter((name) => /env/i.test(name)).sort()
    .filter((name) => exists(join(folder.path, name, "pyvenv.cfg")));
  const own = [...new Set([...USUAL_NAMES.filter((name) => folder.has(name)), ...others])]
    .map((name) => join(folder.path, name));
  const active = folder === folder.root ? machine.env("VIRTUAL_ENV") : undefined;
  return active && isAbsolute(active) ? [...own, normalize(active)] : own;
}

const programsOf = (environment: string, { os }: Machine): string =>
  join(environment, os === "windows" ? "Scripts" : "bin");

export function programFoldersOf(folder: Folder, machine: Machine): string[] {
  const folders = environmentsOf(folder, machine).map((each) => programsOf(each, machine));
  // pyright also comes from npm.
  return folder.has("node_modules")
    ? [...folders, join(folder.path, "node_modules/.bin")]
    : folders;
}

export interface PythonEnvironment {
  /** Undefined when the project has no environment of its own. */
  readonly python?: string;
  readonly env: Environment;
}

export function interpreterOf({ choice, machine, tree }: Job): PythonEnvironment {
  const environment = choice.project.lineage().flatMap((folder) => environmentsOf(folder, machine))
    .find((each) => exists(join(each, "pyvenv.cfg")));
  const python = environment && findProgram("python", machine, [programsOf(environment, machine)]);
  if (tree.root === tree.liveRoot) return { python, env: {} };
  // An editable install leads to the working tree, so the same folders of the copy must come first.
  const separator = machine.os === "windows" ? ";" : ":";
  const inherited = machine.env("PYTHONPATH")?.split(separator) ?? [];
  const editable = environment
    ? editableFolders(environment).filter((path) => isWithin(tree.liveRoot, path))
    : [];
  const paths = [...inherited.map(normalize), ...editable].map((path) => inCopy(path, tree));
  return { python, env: paths.length > 0 ? { PYTHONPATH: paths.join(separator) } : {} };
}

export const isUnresolvedImport = ({ code }: Diagnostic): boolean => UNRESOLVED.test(code);

function unresolvedPackage(finding: Diagnostic): string[] {
  const name = isUnresolvedImport(finding) &&
    /["`](\w+)/.exec(finding.message)?.[1].toLowerCase().replaceAll("_", "-");
  return name ? [name, `py${name}`, `python-${name}`] : [];
}

/** A package with no types is reported whether it is installed or not. */
export const missingPackage = (finding: Diagnostic): string[] =>
  finding.code === "import-untyped" ? [] : unresolvedPackage(finding);

/** With no environment in sight, a declared dependency may well be installed in one elsewhere. */
export function withoutUnseenPackages(findings: readonly Diagnostic[], job: Job): Diagnostic[] {
  const declared = interpreterOf(job).python
    ? []
    : job.choice.project.lineage().flatMap(dependenciesOf);
  return findings.filter((each) =>
    !unresolvedPackage(each).some((name) => declared.includes(name))
  );
}

/** Runs a checker that takes the project's interpreter after `flag`. */
export async function checkWithInterpreter(
  job: Job,
  args: readonly string[],
  flag: string,
): Promise<Diagnostic[]> {
  const { python, env } = interpreterOf(job);
  const findings = await job.run([...args, ...python ? [flag, python] : []], { env });
  return withoutUnseenPackages(findings, job);
}

function editableFolders(environment: string): string[] {
  const versions = listDirectory(join(environment, "lib")).map(({ name }) => `lib/${name}`);
  return ["Lib", ...versions].map((lib) => join(environment, lib, "site-packages")).flatMap((
    site,
  ) =>
    listDirectory(site).filter(({ name }) => name.endsWith(".pth"))
      .flatMap(({ name }) => linesOf(readText(join(site, name)) ?? ""))
  ).filter(isAbsolute).map(normalize);
}
