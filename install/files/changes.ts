import { areUint8ArraysEqual } from "uint8array-extras";
import { exists, isFile, realPath, stat } from "../../src/platform/files.ts";
import { dirname } from "../../src/platform/paths.ts";
import { describeError } from "../../src/platform/text.ts";
import { openText } from "./encoding.ts";
import { TextMistake } from "./json_edit.ts";

const MAX_FILE_BYTES = 8 << 20;

/** Undefined stands for a file that is absent. */
export type Content = Uint8Array | undefined;

/** Undefined is no file, in either direction. */
export type TextEdit = (text: string | undefined) => string | undefined;

export type FileStep =
  & { readonly path: string; readonly summary: string }
  & (
    | {
      readonly kind: "file";
      /** Where the bytes land: the end of any links. */
      readonly target: string;
      readonly before: Content;
      readonly after: Content;
    }
    | { readonly kind: "copy"; readonly source: string }
    | { readonly kind: "remove" }
  );

/** Absent is no error, but unreadable is: it must never be taken for an empty file. */
export function readContent(path: string): Content {
  const info = stat(path);
  if (info && !info.isFile) throw new Error(`${path} is not a regular file`);
  if (info && info.size > MAX_FILE_BYTES) {
    throw new Error(`${path} is larger than ${MAX_FILE_BYTES >> 20} MB`);
  }
  try {
    return Deno.readFileSync(path);
  } catch (error) {
    if (error instanceof Deno.errors.NotFound) return undefined;
    throw new Error(`${path} cannot be read: ${systemCause(error)}`);
  }
}

/** The system's own words, without the runtime's error number and repeat of the path. */
export function systemCause(error: unknown): string {
  return describeError(error).replace(/ \(os error \d+\)[^]*/, "");
}

export function sameContent(a: Content, b: Content): boolean {
  return a && b ? areUint8ArraysEqual(a, b) : a === b;
}

/** Whether two files hold the same bytes. */
export function sameFile(a: string, b: string): boolean {
  if (!isFile(a) || stat(a)?.size !== stat(b)?.size) return false;
  if (realPath(a) === realPath(b)) return true;
  const files = [a, b].map((path) => Deno.openSync(path));
  try {
    const [left, right] = files.map(() => new Int32Array(1 << 18));
    for (let size; (size = files[0].readSync(new Uint8Array(left.buffer)));) {
      if (files[1].readSync(new Uint8Array(right.buffer)) !== size) return false;
      for (let i = 0; i < left.length; i++) if (left[i] !== right[i]) return false;
    }
    return true;
  } finally {
    for (const file of files) file.close();
  }
}

/** Edits held in memory, in order. Two names for one file see each other's edits. */
export class Changes {
  readonly #steps: FileStep[] = [];
  readonly #contents = new Map<string, Content>();
  readonly #folders = new Set<string>();

  get steps(): readonly FileStep[] {
    return this.#steps;
  }

  /** The folder of every file that was looked at, changed or not. */
  get folders(): Set<string> {
    return new Set([...[...this.#contents.keys()].map(dirname), ...this.#folders]);
  }

  /** Counts a folder among `folders`, where a run that was killed may have left something. */
  visit(folder: string): void {
    this.#folders.add(folder);
  }

  content(path: string): Content {
    const target = realPath(path);
    if (!this.#contents.has(target)) this.#contents.set(target, readContent(path));
    return this.#contents.get(target);
  }

  /** Hands `reader` the text as edited so far, and names the file in a mistake that it finds. */
  read<T>(path: string, reader: (text: string | undefined) => T): T {
    const content = this.content(path);
    try {
      return reader(content && openText(content).text);
    } catch (error) {
      if (!(error instanceof TextMistake)) throw error;
      throw new Error(`${path}:${error.line}: ${error.message}`);
    }
  }

  /** The encoding stays. */
  edit(path: string, summary: string, editor: TextEdit): void {
    const before = this.content(path);
    const text = this.read(path, editor);
    const after = text === undefined ? undefined : openText(before).encode(text);
    if (sameContent(before, after)) return;
    const target = realPath(path);
    this.#contents.set(target, after);
    this.#steps.push({ kind: "file", path, summary, target, before, after });
  }

  /** Copies a program, unless the same one is there and can run. */
  copy(path: string, summary: string, source: string): void {
    this.visit(dirname(path));
    const [wanted, actual] = [source, path].map((file) => (stat(file)?.mode ?? 0) & 0o100);
    if (sameFile(source, path) && actual >= wanted) return;
    this.#steps.push({ kind: "copy", path, summary, source });
  }

  /** Removes a file or folder of any size. Of a link, only the link goes. */
  remove(path: string, summary: string): void {
    this.visit(dirname(path));
    if (exists(path)) this.#steps.push({ kind: "remove", path, summary });
  }
}
