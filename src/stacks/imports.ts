// Which of the repository's files a source file imports, as far as its text shows.
import { isDirectory, isFile, realPath } from "../platform/files.ts";
import { basename, dirname, extname, join, resolve } from "../platform/paths.ts";
import type { Folder } from "./folder.ts";
import { asLastBuilt } from "./node/built_libraries.ts";
import { COMPONENTS, SCRIPTS } from "./node/extensions.ts";
import { findInstalled, ownPath } from "./node/installed.ts";
import { readTsconfig } from "./node/tsconfig.ts";

/** Every path is absolute. */
export interface Import {
  /** From 1. */
  readonly lines: readonly [first: number, last: number];
  /** What it binds in the importing file. */
  readonly names: readonly string[];
  /** Where it may lead: a file less its ending, or a folder. */
  readonly stems: readonly string[];
  /** What is there. */
  readonly files: readonly string[];
  /** The usual names of what would be there, for an import that finds nothing. */
  readonly expected: readonly string[];
  readonly isReexport?: boolean;
}

type Found = Omit<Import, "lines">;
type Reader = readonly [
  statement: RegExp,
  read: (match: RegExpMatchArray, folder: Folder) => Found[],
];

const wordsIn = (text: string = ""): string[] =>
  (text.match(/[\w$]+/g) ?? []).filter((word) => !/^(as|type|default)$/.test(word));

function found(names: string[], stems: string[], endings: string[], usual: string[]): Found {
  const withEach = (ends: string[]) => stems.flatMap((stem) => ends.map((end) => stem + end));
  const file = withEach(endings).find(isFile);
  return { names, stems, files: file ? [file] : [], expected: file ? [] : withEach(usual) };
}

const SCRIPT_ENDINGS = [
  ".ts",
  ".tsx",
  ".d.ts",
  ".mts",
  ".d.mts",
  ".cts",
  ".d.cts",
  ".js",
  ".jsx",
  "",
]
  .concat(".mjs", ".cjs", "/index.ts", "/index.tsx", "/index.d.ts", "/index.js");

function scriptStems(name: string, folder: Folder): string[] {
  if (name.startsWith(".")) return [resolve(folder.path, name)];
  const home = folder.nearestWith("tsconfig.json");
  const aliases = home ? readTsconfig(home, join(home.path, "tsconfig.json")).aliases : [];
  const aliased = aliases.filter(({ prefix }) => prefix && name.startsWith(prefix))
    .map(({ prefix, target }) => resolve(target, `./${name.slice(prefix.length)}`));
  const link = findInstalled(folder.path, /^(@[^/]+\/)?[^/]*/.exec(name)![0]);
  if (aliased.length > 0 || !link) return aliased;
  if (name === "@prisma/client") return [resolve(realPath(link), "../../.prisma/client")];
  const own = ownPath(realPath(folder.root.path), realPath(link));
  return own === undefined
    ? []
    : [asLastBuilt(folder.root.at(own)) ?? [], folder.root.at(own).path].flat();
}

const script: Reader = [
  /\b(?:(import|export)\s([\w\s{},*$]{0,2000}?)\bfrom|import|require)\s*\(?\s*["']([^"'\n]+)["']/g,
  ([, verb, clause, name], folder) => {
    const stems = scriptStems(name, folder).map((stem) =>
      stem.replace(/(\.d)?\.[cm]?[jt]sx?$/, "")
    );
    const isAsset = /\.(json|vue|svelte|s?css|svg|png)$/.test(name);
    const usual = isAsset ? [""] : [".ts", "/index.ts"];
    return [{
      ...found(wordsIn(clause), stems, SCRIPT_ENDINGS, usual),
      isReexport: verb === "export",
    }];
  },
];

const python: Reader = [
  /^[ \t]*(?:from (\.*)([\w.]*) import (\([^)]{0,2000}\)|.*)|import ([\w.]+)(?: as (\w+))?)/gm,
  ([, dots = "", module = "", list, whole, alias], folder) => {
    const bases = dots
      ? [folder.at("../".repeat(dots.length - 1) || ".").path]
      : folder.lineage().flatMap(({ path }) => [path, join(path, "src")]);
    // A name that starts with no package of the tree is an installed one's.
    const [top, ...inner] = (whole ?? module).split(".");
    const own = bases.filter((base) => dots || inner.length === 0 || isDirectory(join(base, top)));
    const of = (names: string[], name: string) => ({
      ...found(
        names,
        own.map((base) => resolve(base, `./${name.replaceAll(".", "/")}`)),
        [".pyi", ".py", "/__init__.pyi", "/__init__.py"],
        [".py"],
      ),
      isReexport: true,
    });
    if (whole) return [of([alias ?? whole.split(".").at(-1)!], whole)];
    const names = wordsIn(list.replace(/#.*/g, ""));
    return [of(names, module), ...names.map((name) => of([name], `${module}/${name}`))];
  },
];

const go: Reader = [
  /^(?:import)?[ \t]*(?:(\w+) )?"([^"\n]+)"|^package /gm,
  ([, alias, name], folder) => {
    const module = folder.nearestWith("go.mod");
    const prefix = /^module[ \t]+"?([^\s"]+)/m.exec(module?.text("go.mod") ?? "")?.[1];
    if (name && !`${name}/`.startsWith(`${prefix}/`)) return [];
    const target = name ? module!.at(`.${name.slice(prefix!.length)}`) : folder;
    const files = [...target.names].filter((each) => /(?<!_test)\.go$/.test(each))
      .map((each) => join(target.path, each));
    const expected = files.length > 0
      ? []
      : ["a.go", "a.pb.go"].map((each) => join(target.path, each));
    return [{ names: name ? [alias ?? basename(name)] : [], stems: [], files, expected }];
  },
];

const READERS = new Map<string, Reader>([
  ...[...SCRIPTS, ...COMPONENTS].map((ending) => [ending, script] as const),
  [".py", python],
  [".pyi", python],
  [".go", go],
]);

/** Undefined for a language whose imports are not read. */
export function importsOf(path: string, root: Folder): Import[] | undefined {
  const reader = READERS.get(extname(path));
  if (!reader) return undefined;
  const folder = root.at(dirname(path));
  const text = folder.text(basename(path));
  let [line, counted] = [1, 0];
  const lineAt = (index: number) => {
    for (; counted < index; counted++) if (text[counted] === "\n") line++;
    return line;
  };
  return [...text.matchAll(reader[0])].flatMap((match) => {
    const lines = [lineAt(match.index), lineAt(match.index + match[0].length)] as const;
    return reader[1](match, folder).map((each) => ({ ...each, lines }));
  });
}
