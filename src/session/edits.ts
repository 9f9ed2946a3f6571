// Which changes to files can make a test run out of date.
import { patchChanges } from "../hosts/patch.ts";
import type { CommandStep } from "../hosts/record.ts";
import { WRITERS } from "../shell/effects/writers.ts";
import { parseOptions } from "../shell/options.ts";
import { isKnown, type Run } from "../shell/run.ts";
import type { LineReader } from "./test_runs/candidates.ts";
import { gitWords } from "./test_runs/other_code.ts";

const NOT_SOURCE =
  /\.(?:mdx?|markdown|rst|adoc|txt|log|out|tmp|bak|orig|patch|diff|png|jpe?g|gif|svg|pdf)$|\/(?:LICEN[CS]E|README|CHANGELOG|CHANGES|NOTICE|AUTHORS|CODEOWNERS|\.gitignore|\.gitattributes|\.editorconfig)$|^\/dev\//i;
const NOT_SOURCE_FOLDER =
  /\/(?:\.git|\.github|\.vscode|\.idea)\/|\/(?:docs?|documentation)\/(?:[^/]+\/){0,2}[^/]+\.(?:html|css|json|ya?ml)$|\/\.\w+\/(?:plans|memory|settings[^/]*)(?:\/|$)/;
const BUILD_LIST = /\/(?:CMakeLists|requirements[\w-]*)\.txt$/;

export function isSource(path: string): boolean {
  return BUILD_LIST.test(path) || !(NOT_SOURCE.test(path) || NOT_SOURCE_FOLDER.test(path));
}

/** False for a line that can be seen, unparsed, to change no file by name. */
export function mayWrite({ text, shell }: CommandStep): boolean {
  return shell === "powershell" ||
    />(?!&| ?\/dev\/null)|\s-(?:[a-zA-Z]?i|-in-place)|\b(?:tee|rm|mv|cp|unlink)\b|patch/.test(text);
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
  // A cmdlet such as `Set-Content` comes as a bare redirect with its text.
  const setsText = !program && redirects.some(({ text }) => text && isKnown(text));
  if (!(setsText || WRITES_TEXT.test(program)) || upstream) return [];
  return redirects.filter(({ mode, descriptor }) => mode !== "read" && descriptor === 1).map((
    { target },
  ) => target);
}

function wordsDisturbedBy(run: Run): string[] {
  const [program, ...args] = run.program === "git"
    ? gitWords(run)
    : [run.program, ...run.argv.slice(1)];
  const movesFiles = /^(?:rm|mv|cp|unlink)$/.test(program) && !args.includes("--cached");
  const effects = movesFiles
    ? WRITERS.get(program)?.(args, { ...run, program }, { cwd: run.cwd, home: "" }) ?? []
    : [];
  return [
    // A copy into a folder leaves the rest of that folder alone.
    ...effects.filter(({ kind, word }) => kind === "write" ? /\.\w+$/.test(word) : kind !== "read")
      .map(({ word }) => word),
    ...run.redirects.filter(({ mode }) => mode !== "read").map(({ target }) => target),
  ];
}

const filesNamed =
  (wordsOf: (run: Run) => readonly string[]) =>
  (runs: readonly Run[], reader: LineReader): string[] =>
    runs.filter(({ remote }) => !remote)
      .flatMap((run) => wordsOf(run).map((word) => reader.locate(word, run.cwd)))
      .filter((path) => isKnown(path) && !path.startsWith("/dev/"));

/** The files whose text a command line sets by name. */
export const filesWrittenBy = filesNamed(wordsWrittenBy);

/**
 * The paths and patterns that a command line deletes, moves or overwrites. Most are scratch files,
 * logs and builds, so only git can tell whether source is among them.
 */
export const filesDisturbedBy = filesNamed(wordsDisturbedBy);
