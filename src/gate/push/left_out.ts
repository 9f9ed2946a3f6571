// Files that a commit's new lines import, and that it does not hold. No checker need be there to see it.
import { ancestors, dirname, extname, resolve } from "../../platform/paths.ts";
import { listTree, type Store } from "../../snapshots/mod.ts";

const COMMENT = /^\s*(\/\/|\/?\*|#(?!\s*include)|<!--)/;
const QUOTED =
  /(?:\b(?:from|import|require(?:_once|_relative)?|include(?:_once|_str!|_bytes!)?)\s*\(?\s*|\bsrc=)["']([^"'\s?]+)/g;
const PYTHON_FROM = /^\s*from\s+(\.*)([\w.]*)\s+import\s+\(?([\w, ]*)/;
const PYTHON_IMPORT = /^\s*import\s+([\w.]+)/;
const RUST_MODULE = /^\s*(?:pub\S*\s+)?mod\s+(\w+)\s*;/;
/** As in `@/lib/tax`, which starts from the top of the sources. */
const ALIAS = /^(?:[@~#]|\$lib)\//;

const isPython = (path: string): boolean => /\.pyi?$/.test(path);

export interface LeftOut {
  readonly path: string;
  readonly neededBy: string;
}

/** `absent` are the files that are here and not in `tree`. All paths start from the root. */
export async function leftOutOf(
  store: Store,
  { baseline, tree }: { baseline: string; tree: string },
  absent: readonly string[],
): Promise<LeftOut[]> {
  if (absent.length === 0) return [];
  const [patch, held] = await Promise.all([
    store.git.text(["diff-tree", "--patch", "--unified=0", "--no-prefix", baseline, tree]),
    listTree(store, tree),
  ]);
  const byName = (paths: readonly string[]) =>
    new Map(paths.flatMap((path) => namesOf(path).map((name) => [name, path])));
  const [missing, present] = [byName(absent), byName([...held.keys()])];
  const found = new Map<string, LeftOut>();
  let file = "";
  for (const line of patch.split("\n")) {
    if (line.startsWith("+++ ")) file = line.slice(4).trimEnd();
    else if (line[0] === "+" && !/\.(md|mdx|rst|txt)$/.test(file)) {
      for (const names of importsIn(line.slice(1), file)) {
        const name = names.find((name) => present.has(name) || missing.has(name));
        const path = name && !present.has(name) && missing.get(name);
        if (path && isPython(path) === isPython(file) && !found.has(path)) {
          found.set(path, { path, neededBy: file });
        }
      }
    }
  }
  return [...found.values()];
}

/** The ways in which an import may name a file. */
function namesOf(path: string): string[] {
  const stem = path.slice(0, path.length - extname(path).length).replace(/\.d$/, "");
  if (!/\.([cm]?[jt]sx?|vue|json|pyi?|r[bs]|s?css)$/.test(path)) return [path];
  const compiled = /\.[cm]?tsx?$/.test(path) ? ["js", "jsx", "mjs", "cjs"] : [];
  const folder = stem.replace(/\/(index|__init__|mod)$/, "");
  return [path, stem, folder, ...compiled.map((ending) => `${stem}.${ending}`)];
}

/** For each import, the paths that it may mean, likeliest first. */
function importsIn(line: string, file: string): string[][] {
  if (COMMENT.test(line)) return [];
  const here = dirname(`/${file}`);
  const from = (folder: string, name: string) => resolve(folder, name).slice(1);
  const fromAbove = (name: string) =>
    [...ancestors(here)].flatMap((folder) =>
      ["", "src/", "src/lib/"].map((top) => from(folder, top + name))
    );
  if (isPython(file)) {
    const [, dots, module, names = ""] = PYTHON_FROM.exec(line) ??
      ["", "", PYTHON_IMPORT.exec(line)?.[1]];
    if (module === undefined) return [];
    const path = module.replaceAll(".", "/") || ".";
    const members = names.split(",").map((name) => `${path}/${name.trim().split(" ")[0]}`);
    return [path, ...members].map((name) =>
      dots ? [from(here, "../".repeat(dots.length - 1) + name)] : fromAbove(name)
    );
  }
  const module = file.endsWith(".rs") && RUST_MODULE.exec(line)?.[1];
  if (module) return [[from(here, module), `${file.slice(0, -3)}/${module}`]];
  // In a script, a bare name is a package's.
  const isPackage = (name: string) =>
    name[0] !== "." && /\.([cm]?[jt]sx?|vue|svelte|go)$/.test(file);
  return [...line.matchAll(QUOTED)].map(([, name]) =>
    ALIAS.test(name)
      ? fromAbove(name.replace(ALIAS, ""))
      : isPackage(name)
      ? []
      : [from(here, name)]
  );
}
