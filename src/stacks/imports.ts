// Which of the repository's files a source file imports, as far as its text shows.
import { lineFinder } from "../platform/jsonc.ts";
import { basename, extname, resolve } from "../platform/paths.ts";
import type { Folder } from "./folder.ts";
import { type ImportReader, type ImportTarget, lookUp } from "./import_reader.ts";
import { STACKS } from "./stacks.ts";
import { hasExtension } from "./walk.ts";

export interface Import extends ImportTarget {
  /** From 1. */
  readonly lines: readonly [first: number, last: number];
}

const COMMENT = /^\s*(\/\/|\/?\*|#(?!\s*include)|<!--)/;
const IMPORTS_NOTHING = /\.(mdx?|rst|txt|json)$/;

/** Most languages, style sheets and pages name a file in quotes, from their own folder. */
const QUOTED: Omit<ImportReader, "extensions"> = {
  statement:
    /(?:\b(?:from|import|require(?:_once|_relative)?|include(?:_once)?)\s*\(?\s*|\bsrc=)["']([^"'\s?]+)/g,
  read([, target], folder, name) {
    const own = extname(name);
    return [lookUp([resolve(folder.path, target)], ["", own, `/index${own}`, ".css", ".js"])];
  },
};

/** `text` stands in for what the file at the absolute `path` holds. */
export function importsOf(path: string, root: Folder, text?: string): Import[] {
  if (IMPORTS_NOTHING.test(path)) return [];
  const [folder, name] = [root.folderOf(path), basename(path)];
  const reader = STACKS.flatMap(({ imports }) => imports ?? [])
    .find(({ extensions }) => hasExtension(name, extensions)) ?? QUOTED;
  text ??= folder.text(name);
  const [lineAt, rows] = [lineFinder(text), text.split(/\r\n?|\n/)];
  return [...text.matchAll(reader.statement)].flatMap((match) => {
    const lines = [lineAt(match.index), lineAt(match.index + match[0].length)] as const;
    if (COMMENT.test(rows[lines[0] - 1])) return [];
    return reader.read(match, folder, name).map((target) => ({ ...target, lines }));
  });
}
