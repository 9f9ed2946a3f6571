// The project's virtual environment.
import { exists, listDirectory, readText } from "../../platform/files.ts";
import type { Machine } from "../../platform/machine.ts";
import { isAbsolute, isWithin, join, normalize } from "../../platform/paths.ts";
import { findProgram } from "../../platform/process.ts";
import { inCopy, linesOf } from "../findings.ts";
import type { Folder } from "../folder.ts";
import type { Environment, Job } from "../tool.ts";

export const NO_BYTECODE = { PYTHONDONTWRITEBYTECODE: "1", PYTHONUTF8: "1" };

/** An activated environment comes after every one in the tree. */
function environmentsOf(folder: Folder, machine: Machine): string[] {
  const own = [".venv", "venv", "env", ".env"].filter((name) => folder.has(name)).map((name) =>
    join(folder.path, name)
  );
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

export interface Interpreter {
  /** Undefined when the project has no environment of its own. */
  readonly python?: string;
  readonly env: Environment;
}

export function interpreterOf({ choice, machine, tree }: Job): Interpreter {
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

function editableFolders(environment: string): string[] {
  const versions = listDirectory(join(environment, "lib")).map(({ name }) => `lib/${name}`);
  return ["Lib", ...versions].map((lib) => join(environment, lib, "site-packages")).flatMap((
    site,
  ) =>
    listDirectory(site).filter(({ name }) => name.endsWith(".pth"))
      .flatMap(({ name }) => linesOf(readText(join(site, name)) ?? ""))
  ).filter(isAbsolute).map(normalize);
}
