// What a language's folder declares, so that the imports of its files can be followed.
import { isFile } from "../platform/files.ts";
import type { Folder } from "./folder.ts";

/** Where an import leads. Every path is absolute. */
export interface ImportTarget {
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

export interface ImportReader {
  readonly extensions: readonly string[];
  /** Matches each import in a text. */
  readonly statement: RegExp;
  /** The importing file is `name` in `folder`. */
  read(match: RegExpMatchArray, folder: Folder, name: string): ImportTarget[];
}

export const namesIn = (clause: string = ""): string[] =>
  (clause.match(/[\w$]+/g) ?? []).filter((word) => !/^(as|type|default)$/.test(word));

/** The first file that is there with one of `endings`. Without one, the `usual` endings are expected. */
export function lookUp(
  stems: readonly string[],
  endings: readonly string[],
  usual: readonly string[] = [],
): ImportTarget {
  const withEach = (ends: readonly string[]) =>
    stems.flatMap((stem) => ends.map((end) => stem + end));
  const file = withEach(endings).find(isFile);
  return { names: [], stems, files: file ? [file] : [], expected: file ? [] : withEach(usual) };
}
