// Which changes to files can make a test run out of date.
import { type Effect, isKnown, type Run } from "../shell/mod.ts";
import { isExpectation } from "../stacks/conventions.ts";
import type { LineTracer } from "./lines.ts";

const NOT_SOURCE =
  /\.(?:mdx?|markdown|rst|adoc|txt|log|out|tmp|bak|orig|patch|diff|png|jpe?g|gif|svg|pdf)$|\/(?:LICEN[CS]E|README|CHANGELOG|CHANGES|NOTICE|AUTHORS|CODEOWNERS|\.gitignore|\.gitattributes|\.editorconfig)$|^\/dev\//i;
const NOT_SOURCE_FOLDER =
  /\/(?:\.git|\.github|\.vscode|\.idea)\/|\/(?:docs?|documentation)\/(?:[^/]+\/){0,2}[^/]+\.(?:html|css|json|ya?ml)$|\/\.\w+\/(?:plans|memory|settings[^/]*)(?:\/|$)/;
const BUILD_LIST = /\/(?:CMakeLists|requirements[\w-]*)\.txt$/;

export function isSource(path: string): boolean {
  return BUILD_LIST.test(path) || isExpectation(path) ||
    !(NOT_SOURCE.test(path) || NOT_SOURCE_FOLDER.test(path));
}

/** Programs whose output is a file's new text, and not a log. */
const PRINTS_TEXT = /^(?:cat|echo|printf|sed|awk)$/;

/** Whether the line itself says what becomes of the file's text. */
function setsText({ kind, descriptor, text, script }: Effect, { program, upstream }: Run): boolean {
  if (/^apply_?patch$/.test(program) && descriptor === undefined) return true;
  if (kind !== "write") return false;
  if (descriptor !== undefined) {
    // A cmdlet such as `Set-Content` comes as a bare redirect with its text.
    const hasText = program ? PRINTS_TEXT.test(program) : !!text && isKnown(text);
    return descriptor === 1 && hasText && !upstream;
  }
  if (program === "tee") return !upstream || PRINTS_TEXT.test(upstream.program);
  return text !== undefined || script !== undefined;
}

function disturbs({ kind, word, sources }: Effect, { argv }: Run): boolean {
  // A formatter or a copy that is pointed at a folder leaves most of that folder alone.
  const isFile = /\.\w+$/.test(word);
  if (kind === "update") return isFile && argv.includes(word);
  return kind === "write" ? isFile || !sources : kind === "delete" || kind === "move";
}

const filesWhere =
  (holds: (effect: Effect, run: Run) => boolean) =>
  (runs: readonly Run[], lines: LineTracer): string[] =>
    runs.flatMap((run) =>
      run.effects.filter((effect) => holds(effect, run))
        .map(({ word }) => lines.locate(word, run.cwd))
    ).filter((path) => isKnown(path) && !path.startsWith("/dev/"));

/** The files whose text a command line sets by name. */
export const filesWrittenBy = filesWhere(setsText);

/**
 * The paths and patterns that a command line deletes, moves, overwrites or formats. Most are
 * scratch files, logs and builds, so only git can tell whether source is among them.
 */
export const filesDisturbedBy = filesWhere(disturbs);
