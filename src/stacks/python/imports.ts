import { isDirectory } from "../../platform/files.ts";
import { join, resolve } from "../../platform/paths.ts";
import { type ImportReader, lookUp, namesIn } from "../import_reader.ts";
import { PYTHON } from "./project.ts";

const ENDINGS = [".pyi", ".py", "/__init__.pyi", "/__init__.py"];

export const imports: ImportReader = {
  extensions: PYTHON,
  statement:
    /^[ \t]*(?:from (\.*)([\w.]*) import (\([^)]{0,2000}\)|.*)|import ([\w.]+)(?: as (\w+))?)/gm,
  read([, dots = "", module = "", list, whole, alias], folder) {
    const bases = dots
      ? [folder.at("../".repeat(dots.length - 1) || ".").path]
      : folder.lineage().flatMap(({ path }) => [path, join(path, "src")]);
    // A name that starts with no package of the tree is an installed one's.
    const [top, ...inner] = (whole ?? module).split(".");
    const own = bases.filter((base) => dots || inner.length === 0 || isDirectory(join(base, top)));
    const of = (names: string[], name: string) => {
      const stems = own.map((base) => resolve(base, `./${name.replaceAll(".", "/")}`));
      return { ...lookUp(stems, ENDINGS, [".py"]), names, isReexport: true };
    };
    if (whole) return [of([alias ?? whole.split(".").at(-1)!], whole)];
    const names = namesIn(list.replace(/#.*/g, ""));
    return [of(names, module), ...names.map((name) => of([name], `${module}/${name}`))];
  },
};
