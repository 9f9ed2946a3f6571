// Which changes to files can make a test run out of date.
import { patchChanges } from "../../hosts/patch.ts";
import { parseOptions } from "../../shell/options.ts";
import { isKnown, type Run } from "../../shell/run.ts";
import type { LineReader } from "./candidates.ts";

const NOT_SOURCE =
  /\.(?:mdx?|markdown|rst|adoc|txt|log|out|tmp|bak|orig|patch|diff|png|jpe?g|gif|svg|pdf)$|\/(?:LICEN[CS]E|README|CHANGELOG|CHANGES|NOTICE|AUTHORS|CODEOWNERS|\.gitignore|\.gitattributes|\.editorconfig)$|^\/dev\//i;
const NOT_SOURCE_FOLDER =
  /\/(?:\.git|\.github|\.vscode|\.idea)\/|\/(?:docs?|documentation)\/(?:[^/]+\/){0,2}[^/]+\.(?:html|css|json|ya?ml)$|\/\.\w+\/(?:plans|memory|settings[^/]*)(?:\/|$)/;
const BUILD_LIST = /\/(?:CMakeLists|requirements[\w-]*)\.txt$/;

export function isSource(path: string): boolean {
  return BUILD_LIST.test(path) || !(NOT_SOURCE.test(path) || NOT_SOURCE_FOLDER.test(path));
}

/** False for a line that can be seen, unparsed, to write no file by name. */
export function mayWrite(text: string): boolean {
  return />(?!&| ?\/dev\/null)|\s-(?:[a-zA-Z]?i|-in-place)|\btee\b|patch/.test(text);
}

/** Programs whose redirected output is a file's new text, and not a log. */
const WRITES_TEXT = /^(?:cat|echo|printf|sed|awk)$/;

function wordsWrittenBy(
  { program, argv, redirects, stdin, upstream, cwd }: Run,
): readonly string[] {
  if (program === "apply_patch") {
    return patchChanges(stdin ?? argv[1] ?? "", cwd).map(({ path }) => path);
  }
  if (program === "tee") {
    return !upstream || WRITES_TEXT.test(upstream.program)
      ? parseOptions(argv.slice(1)).operands
      : [];
  }
  if (
    /^(?:g?sed|perl)$/.test(program) && argv.some((arg) => /^-(?:[a-zA-Z]?i|-in-place)/.test(arg))
  ) {
    const options = parseOptions(argv.slice(1).filter(Boolean), "-e -f --expression");
    return options.operands.slice(options.has("-e -f --expression") ? 0 : 1);
  }
  if (!WRITES_TEXT.test(program) || upstream) return [];
  return redirects.filter(({ mode, descriptor }) => mode !== "read" && descriptor === 1).map((
    { target },
  ) => target);
}

/** The files whose text a command line sets by name. */
export function filesWrittenBy(runs: readonly Run[], reader: LineReader): string[] {
  return runs.filter(({ remote }) => !remote)
    .flatMap((run) => wordsWrittenBy(run).map((word) => reader.locate(word, run.cwd)))
    .filter((path) => isKnown(path) && !path.startsWith("/dev/"));
}
