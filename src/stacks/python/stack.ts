import { parseToml } from "../../platform/toml.ts";
import { pathIn } from "../folder.ts";
import type { Stack } from "../tool.ts";
import { black } from "./black.ts";
import { programFoldersOf } from "./environment.ts";
import { flake8 } from "./flake8.ts";
import { imports } from "./imports.ts";
import { mypy } from "./mypy.ts";
import { dependenciesOf, packageNameOf, PYPROJECT, usesRelease } from "./project.ts";
import { pyrefly } from "./pyrefly.ts";
import { basedpyright, pyright } from "./pyright.ts";
import { ruffCheck, ruffFormat } from "./ruff.ts";
import { ty } from "./ty.ts";

export const stack: Stack = {
  name: "Python",
  markers: [
    ...["pyproject.toml", "setup.py", "setup.cfg", "Pipfile", "tox.ini"],
    ...["requirements.txt", "requirements-dev.txt"],
    ...["mypy.ini", ".mypy.ini", "pyrightconfig.json", "ruff.toml", ".ruff.toml", ".flake8"],
    ...["ty.toml", "pyrefly.toml"],
  ],
  // The requirements of docs/ or tests/ do not make those folders projects.
  declines: (folder) =>
    folder !== folder.root && /\/(docs?|tests?|requirements)$/.test(folder.path) &&
    !folder.has("pyproject.toml"),
  checkers: [mypy, pyright, basedpyright, ty, pyrefly, ruffCheck, flake8],
  otherCheckers: ["pylint", "pytype", "pyre-check"],
  formatters: [black, ruffFormat],
  imports,
  programFolders: programFoldersOf,
  packageName: packageNameOf,
  dependencies: dependenciesOf,
  usesRelease,
  problem(folder) {
    if (parseToml(folder.text(PYPROJECT))) return undefined;
    return `${
      pathIn(folder, PYPROJECT)
    } is not valid TOML, so the tools that it chooses were not run.`;
  },
};
