// From what a tool printed to diagnostics that read the same for every copy of a tree.
import { realPath } from "../platform/files.ts";
import { isWithin, resolve } from "../platform/paths.ts";
import { stripAnsi } from "../platform/text.ts";
import type { Diagnostic, Tree } from "./check.ts";

/** No real diagnostic is longer, and patterns stay quick on lines that are. */
const MAX_LINE = 4000;

export function linesOf(output: string): string[] {
  return stripAnsi(output).split(/\r\n?|\n/).map((line) => line.slice(0, MAX_LINE));
}

/** The report in an output that may open with other lines, such as a plugin's warnings. */
export function jsonIn(output: string): unknown {
  const starts = [...output.slice(0, 1 << 16).matchAll(/^[[{]/gm)].slice(0, 8).map(({ index }) =>
    index
  );
  const end = Math.max(output.lastIndexOf("}"), output.lastIndexOf("]")) + 1;
  for (const start of starts) {
    try {
      return JSON.parse(output.slice(start, end));
    } catch {
      // That line only looked like the report.
    }
  }
  return undefined;
}

export const hidingAll = (finding: Diagnostic): Diagnostic => ({ ...finding, hides: "project" });

/** A path as a tool prints it, which may be a `file:` URL, made absolute. */
export function locate(file: string, cwd: string): string {
  if (!file.startsWith("file://")) return file && resolve(cwd, file);
  return resolve(cwd, decodeURIComponent(new URL(file).pathname).replace(/^\/(?=[A-Za-z]:)/, ""));
}

/** Makes absolute paths start at the tree's root, and drops what was reported twice. */
export function toDiagnostics(findings: readonly Diagnostic[], tree: Tree): Diagnostic[] {
  const roots = [
    ...new Set([tree.root, realPath(tree.root), tree.liveRoot, realPath(tree.liveRoot)]),
  ]
    .sort((a, b) => b.length - a.length);
  const spellings = roots.flatMap((root) => [
    `file://${encodeURI(root.replace(/^(?!\/)/, "/"))}/`,
    `${root}/`,
    `${root.replaceAll("/", "\\")}\\`,
  ]);
  const distinct = new Map<string, Diagnostic>();
  for (const finding of findings) {
    const root = roots.find((root) => isWithin(root, finding.file));
    const file = root ? finding.file.slice(root.length + 1) : finding.file;
    let message = spellings.reduce(
      (text, spelling) => text.replaceAll(spelling, ""),
      finding.message,
    );
    message = roots.reduce((text, root) => text.replaceAll(root, "."), message).trim();
    const { line, column, code } = finding;
    distinct.set([file, line, column, code, message].join("\0"), { ...finding, file, message });
  }
  return [...distinct.values()];
}

/** `text` with each path into the working tree leading into the tree's own root. */
export function inCopy(text: string, { root, liveRoot }: Tree): string {
  return `${text}/`.replaceAll(`${liveRoot}/`, () => `${root}/`).slice(0, -1);
}
