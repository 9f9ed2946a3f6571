// Which of a checker's errors the work is to answer for.
import { readText } from "../../platform/files.ts";
import { resolve } from "../../platform/paths.ts";
import { remembered } from "../../platform/once.ts";
import { type Diagnostic, introduced } from "../../stacks/mod.ts";
import { refactoredErrors, renamesIn } from "./refactored.ts";
import { changedLines, rewrittenLines, type Work } from "../../snapshots/mod.ts";

/** How many changed files are searched for renamed symbols. */
const MAX_SEARCHED_FILES = 1000;

/** How near an error lies to the work, and so how likely it is the cause of the others. */
export type Nearness = "changed-line" | "changed-file" | "elsewhere";

export interface Blamed extends Diagnostic {
  readonly nearness: Nearness;
}

export interface Blame {
  readonly errors: readonly Blamed[];
  /** Whether some errors could be judged only by their lines. */
  readonly isByLines: boolean;
  /** The files whose old errors, now fixed, hid errors of other files. */
  readonly hiddenBy: readonly string[];
  /** Whether any error, new or old, lies on a changed line. */
  readonly touchesErrors: boolean;
}

/** `before` has the files' old names, and is undefined when the baseline could not be checked. */
export async function blame(
  work: Work,
  before: readonly Diagnostic[] | undefined,
  now: readonly Diagnostic[],
): Promise<Blame> {
  const newNames = new Map(work.files.map(({ path, oldPath }) => [oldPath, path]));
  const old = (before ?? []).map((it) => ({ ...it, file: newNames.get(it.file) ?? it.file }));
  const sources = await sourcesOf(work, [...old, ...now]);
  const gone = introduced(now, old, { before: sources.after, after: sources.before });
  const unmatched = introduced(old, now, sources)
    .map((error) => ({ ...error, nearness: sources.nearnessOf(error) }));
  const fresh = await withoutRefactored(unmatched, gone, work, sources);

  // Behind an error that has been fixed, there may have been any number of older ones.
  const hiding = gone.filter(({ hides }) => hides);
  const wasAllHidden = !before || hiding.some(({ hides }) => hides !== "file");
  const hiddenFiles = new Set(hiding.map(({ file }) => file));
  const wasHidden = ({ file }: Diagnostic) => wasAllHidden || hiddenFiles.has(file);
  return {
    errors: fresh.filter((error) => !wasHidden(error) || error.nearness === "changed-line"),
    isByLines: fresh.some(wasHidden),
    hiddenBy: hiding.filter(({ hides }) => hides !== "file").map(({ file }) => file),
    touchesErrors: now.some((error) => sources.nearnessOf(error) === "changed-line"),
  };
}

const textOf = ({ root }: Work, file: string): string => readText(resolve(root, file)) ?? "";

type Sources = Awaited<ReturnType<typeof sourcesOf>>;

async function sourcesOf(work: Work, errors: readonly Diagnostic[]) {
  const changed = new Set(work.files.map(({ path }) => path));
  const files = [...new Set(errors.map(({ file }) => file))];
  const earlier = await work.earlierTexts(files.filter((file) => changed.has(file)));
  const linesNow = remembered((file: string) => textOf(work, file).split("\n"));
  const linesBefore = remembered((file: string) =>
    earlier.get(file)?.split("\n") ?? linesNow(file)
  );
  const linesChanged = remembered((file: string) =>
    changedLines(earlier.get(file) ?? "", textOf(work, file))
  );
  return {
    before: ({ file, line }: Diagnostic): string | undefined => linesBefore(file)[line - 1],
    after: ({ file, line }: Diagnostic): string | undefined => linesNow(file)[line - 1],
    nearnessOf({ file, line }: Diagnostic): Nearness {
      if (!changed.has(file)) return "elsewhere";
      const isChanged = !earlier.get(file) || linesChanged(file).has(line);
      return isChanged ? "changed-line" : "changed-file";
    },
  };
}

/** Less those that the work only moved or renamed. */
async function withoutRefactored(
  fresh: readonly Blamed[],
  gone: readonly Diagnostic[],
  work: Work,
  sources: Sources,
): Promise<readonly Blamed[]> {
  const codes = new Set(gone.map(({ code }) => code));
  const rewritten = fresh.filter(({ nearness, code }) =>
    nearness === "changed-line" && codes.has(code)
  );
  if (rewritten.length === 0) return fresh;
  const faulty = new Set(gone.map(({ file, line }) => `${file}:${line}`));
  const paths = work.files.slice(0, MAX_SEARCHED_FILES).map(({ path }) => path);
  const rewrites = [...await work.earlierTexts(paths)].flatMap(([file, text]) =>
    rewrittenLines(text, textOf(work, file)).filter(({ line }) => !faulty.has(`${file}:${line}`))
  );
  const refactored = refactoredErrors(rewritten, gone, sources, renamesIn(rewrites));
  return fresh.filter((error) => !refactored.has(error));
}
