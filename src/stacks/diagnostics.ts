// From what a tool printed to diagnostics that read the same for every copy of a tree.
import { realPath } from "../platform/files.ts";
import { asObject, asString, type JsonObject, parseJson } from "../platform/json.ts";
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
  const end = Math.max(output.lastIndexOf("}"), output.lastIndexOf("]")) + 1;
  for (const { index } of [...output.slice(0, 1 << 16).matchAll(/^[[{]/gm)].slice(0, 8)) {
    const report = parseJson(output.slice(index, end));
    if (report) return report;
  }
}

/** The entries of a JSON report, which lists them under `key` or by themselves. */
export function entriesIn(output: string, key?: string): JsonObject[] | undefined {
  const report = jsonIn(output);
  const list = key ? asObject(report)[key] : report;
  return Array.isArray(list) ? list.map(asObject) : undefined;
}

type Reported = { readonly [Part in Exclude<keyof Diagnostic, "hides">]?: unknown };

/** From the parts as a tool gives them. Any may be absent, and a number may be text. */
export function finding(parts: Reported, hides?: Diagnostic["hides"]): Diagnostic {
  const { file, line, column, code, message, severity = "error" } = parts;
  return {
    file: asString(file) ?? "",
    line: Number(line) || 0,
    column: column === undefined ? undefined : Number(column),
    code: asString(code) ?? "",
    message: asString(message) ?? "",
    severity: /^(error|fatal)$/i.test(`${severity}`) ? "error" : "warning",
    hides,
  };
}

/** The named groups of each line that matches. */
export const linesMatching = (pattern: RegExp, output: string): Record<string, string>[] =>
  linesOf(output).map((text) => pattern.exec(text)?.groups).filter((parts) => parts !== undefined);

export const firstLine = (text: unknown): string => (asString(text) ?? "").split("\n", 1)[0];

export const hidingAll = (finding: Diagnostic): Diagnostic => ({ ...finding, hides: "project" });

/** A path as a tool prints it, which may be a `file:` URL, made absolute. */
export function locate(file: string, cwd: string): string {
  if (!file.startsWith("file://")) return file && resolve(cwd, file);
  const { host, pathname } = new URL(file);
  const path = decodeURIComponent(pathname).replace(/^\/(?=[A-Za-z]:)/, "");
  return resolve(cwd, host ? `//${host}${path}` : path);
}

/** Makes absolute paths start at the tree's root, and drops what was reported twice. */
export function toDiagnostics(findings: readonly Diagnostic[], tree: Tree): Diagnostic[] {
  const given = [tree.root, tree.liveRoot];
  const roots = [...new Set(given.flatMap((root) => [root, realPath(root)]))]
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
    const relative = spellings.reduce((text, each) => text.replaceAll(each, ""), finding.message);
    const message = roots.reduce((text, root) => text.replaceAll(root, "."), relative).trim();
    const { line, column, code } = finding;
    distinct.set([file, line, column, code, message].join("\0"), { ...finding, file, message });
  }
  return [...distinct.values()];
}

export type Roots = Pick<Tree, "root" | "liveRoot">;

/** `text` with each path into the working tree leading into the tree's own root. */
export function inCopy(text: string, { root, liveRoot }: Roots): string {
  return `${text}/`.replaceAll(`${liveRoot}/`, () => `${root}/`).slice(0, -1);
}
