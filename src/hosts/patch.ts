// The `apply_patch` format, which arrives as a tool call or inside a shell command.
import { readText } from "../platform/files.ts";
import { resolve } from "../platform/paths.ts";
import type { FileChange } from "./event.ts";

const HEADER = /^\*\*\* (Add File|Update File|Delete File|Move to):(.*)$/s;

interface Section {
  readonly verb: string;
  readonly path: string;
  movedTo?: string;
  readonly body: string[];
}

interface Hunk {
  readonly anchor: string;
  readonly before: string[];
  readonly after: string[];
}

/** Every file that a patch would write or delete, with relative paths taken from `cwd`. */
export function patchChanges(patch: string, cwd: string): FileChange[] {
  const sections = sectionsOf(patch);
  const lastVerbs = new Map(sections.map(({ path, verb }) => [path, verb]));
  return sections.flatMap(({ verb, path, movedTo, body }): FileChange[] => {
    const at = (spelled: string) => ({ path: resolve(cwd, spelled), spelled });
    if (verb === "Delete File") {
      // To delete a file and add it again is how a patch rewrites it.
      return lastVerbs.get(path) === "Add File" ? [] : [{ ...at(path), operation: "delete" }];
    }
    const script = body.filter((line) => line[0] === "+").map((line) => `${line.slice(1)}\n`).join(
      "",
    );
    if (verb === "Add File") return [{ ...at(path), operation: "write", rewrite: () => script }];

    const rewrite = (before: string) => applyHunks(before, hunksOf(body));
    const original = (after: string) => applyHunks(after, hunksOf(body).map(reversed));
    const write = { operation: "write", script, original } as const;
    if (!movedTo) return [{ ...at(path), ...write, rewrite }];
    const source = at(path);
    return [
      { ...source, operation: "delete" },
      { ...at(movedTo), ...write, rewrite: () => rewrite(readText(source.path) ?? "") },
    ];
  });
}

/** The tool takes U+0085 for a space too. */
const trimmed = (line: string): string => line.replaceAll("\u0085", " ").trim();

function sectionsOf(patch: string): Section[] {
  const sections: Section[] = [];
  for (const line of patch.split(/\r?\n/)) {
    const current = sections.at(-1);
    // Headers may be padded, except among an update's lines, where a leading space marks context.
    const isContext = current?.verb === "Update File" && line[0] === " " && current.body.length > 0;
    const [, verb, path] = (isContext ? undefined : HEADER.exec(trimmed(line))) ?? [];
    if (verb === "Move to" && current) current.movedTo = path.trim();
    else if (verb && path.trim()) sections.push({ verb, path: path.trim(), body: [] });
    else if (!line.startsWith("*** ")) current?.body.push(line);
  }
  return sections;
}

function hunksOf(body: readonly string[]): Hunk[] {
  const hunks: Hunk[] = [{ anchor: "", before: [], after: [] }];
  for (const line of body.slice(0, body.findLastIndex(Boolean) + 1)) {
    const hunk = hunks[hunks.length - 1];
    if (line.startsWith("@@")) hunks.push({ anchor: line.slice(2).trim(), before: [], after: [] });
    else {
      if (line[0] !== "+") hunk.before.push(line.slice(1));
      if (line[0] !== "-") hunk.after.push(line.slice(1));
    }
  }
  return hunks;
}

const reversed = (hunk: Hunk): Hunk => ({ ...hunk, before: hunk.after, after: hunk.before });

/** Lines match whatever their indentation, as they do for the tool itself. */
function applyHunks(text: string, hunks: readonly Hunk[]): string | undefined {
  const lines = text.replace(/\r?\n$/, "").split(/\r?\n/);
  const keyOf = (part: readonly string[]) => `\n${part.map((line) => line.trim()).join("\n")}\n`;
  const key = keyOf(lines);
  const parts: string[][] = [];
  const appended: string[][] = [];
  let [offset, line, copied] = [0, 0, 0];
  const seek = (wanted: readonly string[]): boolean => {
    const found = key.indexOf(keyOf(wanted), offset);
    for (; offset < found; offset = key.indexOf("\n", offset + 1)) line++;
    return found >= 0;
  };
  for (const { anchor, before, after } of hunks) {
    if (anchor) seek([anchor]);
    if (before.length === 0) {
      appended.push(after);
      continue;
    }
    if (!seek(before)) return undefined;
    parts.push(lines.slice(copied, line), after);
    offset += keyOf(before).length - 1;
    copied = line += before.length;
  }
  return `${[...parts, lines.slice(copied), ...appended].flat().join("\n")}\n`;
}
