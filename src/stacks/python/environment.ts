// The project's virtual environment.
import { exists, listDirectory, readText } from "../../platform/files.ts";
import type { Machine } from "../../platform/machine.ts";
import { isAbsolute, isWithin, join, normalize, resolve } from "../../platform/paths.ts";
import { findProgram } from "../../platform/process.ts";
import type { Diagnostic } from "../check.ts";
import { inCopy, linesOf, type Roots } from "../diagnostics.ts";
import { Folder } from "../folder.ts";
import type { Environment, Job } from "../tool.ts";
import { dependenciesOf } from "./project.ts";

export const NO_BYTECODE = { PYTHONDONTWRITEBYTECODE: "1", PYTHONUTF8: "1" };

const USUAL_NAMES = [".venv", "venv", "env", ".env"];
const UNRESOLVED =
  /^(import(-not-found|-untyped)?|reportMissingImports|(unresolved|missing)-import)$/;

/** For a linked worktree, the checkout that it was made from. */
function mainCheckoutOf(root: Folder): string | undefined {
  const path = /^gitdir: (.*)\/\.git\/worktrees\/[^/]+$/m.exec(root.text(".git"))?.[1];
  return path && resolve(root.path, path);
}

/** After every one in the tree comes an activated one, then those of a worktree's main checkout. */
function environmentsAround(folder: Folder, machine: Machine): string[] {
  const main = mainCheckoutOf(folder.root);
  const active = machine.env("VIRTUAL_ENV");
  return [
    ...folder.lineage().flatMap(environmentsIn),
    ...active && isAbsolute(active) ? [normalize(active)] : [],
    ...main ? new Folder(main).at(folder.relativePath).lineage().flatMap(environmentsIn) : [],
  ];
}

function environmentsIn(folder: Folder): string[] {
  const others = [...folder.names].filter((name) => /env/i.test(name)).sort()
    .filter((name) => exists(join(folder.path, name, "pyvenv.cfg")));
  return [...new Set([...USUAL_NAMES.filter((name) => folder.has(name)), ...others])]
    .map((name) => join(folder.path, name));
}

const programsOf = (environment: string, { os }: Machine): string =>
  join(environment, os === "windows" ? "Scripts" : "bin");

export function programFoldersOf(folder: Folder, machine: Machine): string[] {
  const folders = environmentsAround(folder, machine).map((each) => programsOf(each, machine));
  // pyright also comes from npm.
  return folder.has("node_modules")
    ? [...folders, join(folder.path, "node_modules/.bin")]
    : folders;
}

/** `python` is undefined when the project has no environment of its own. */
export function interpreterOf(
  project: Folder,
  tree: Roots,
  machine: Machine,
): { python?: string; env: Environment } {
  const environment = environmentsAround(project, machine)
    .find((each) => exists(join(each, "pyvenv.cfg")));
  const python = environment && findProgram("python", machine, [programsOf(environment, machine)]);
  const main = mainCheckoutOf(project.root);
  const isBorrowed = main && environment && isWithin(main, environment) &&
    !isWithin(tree.liveRoot, environment);
  if (tree.root === tree.liveRoot && !isBorrowed) return { python, env: {} };
  // An editable install leads to the tree that it was made in, so this tree's folders must come first.
  const installed = { ...tree, liveRoot: isBorrowed ? main : tree.liveRoot };
  const separator = machine.os === "windows" ? ";" : ":";
  const inherited = machine.env("PYTHONPATH")?.split(separator) ?? [];
  const editable = environment
    ? editableFolders(environment).filter((path) => isWithin(installed.liveRoot, path))
    : [];
  const paths = [
    ...inherited.map((path) => inCopy(normalize(path), tree)),
    ...editable.map((path) => inCopy(path, installed)),
  ];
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

/** Has `check` run with the project's interpreter, which the tool takes after `flag`. */
export async function withInterpreter(
  { choice, tree, machine }: Job,
  flag: string,
  check: (flags: string[], env: Environment) => Promise<Diagnostic[]>,
): Promise<Diagnostic[]> {
  const { python, env } = interpreterOf(choice.project, tree, machine);
  const findings = await check(python ? [flag, python] : [], env);
  // With no environment in sight, a declared dependency may well be installed in one elsewhere.
  const declared = python ? [] : choice.project.lineage().flatMap(dependenciesOf);
  return findings.filter((each) => !unresolvedPackage(each).some((it) => declared.includes(it)));
}

/** The `check` of a tool that needs nothing else. */
export const checkWithInterpreter = (job: Job, args: readonly string[], flag: string) =>
  withInterpreter(
    job,
    flag,
    (flags, env) => job.run([...args, ...job.flags, ...flags, ...job.paths], { env }),
  );

function editableFolders(environment: string): string[] {
  const versions = listDirectory(join(environment, "lib")).map(({ name }) => `lib/${name}`);
  const sites = ["Lib", ...versions].map((lib) => join(environment, lib, "site-packages"));
  return sites.flatMap((site) =>
    listDirectory(site).filter(({ name }) => name.endsWith(".pth"))
      .flatMap(({ name }) => linesOf(readText(join(site, name)) ?? ""))
  ).filter(isAbsolute).map(normalize);
}
