// Which of a checker's errors the work is to answer for.
import { readText } from "../platform/files.ts";
import { resolve } from "../platform/paths.ts";
import type { Diagnostic } from "../stacks/check.ts";
import { essenceOf, introduced } from "../stacks/compare.ts";
import { changedLines } from "./line_edits.ts";
import type { Work } from "./work.ts";

/** How near an error lies to the work, and so how likely it is the cause of the others. */
export type Place = "changed-line" | "changed-file" | "elsewhere";

export interface Blamed extends Diagnostic {
  readonly place: Place;
}

export interface Blame {
  readonly errors: readonly Blamed[];
  /** Whether some errors could be judged only by their lines. */
  readonly isByLines: boolean;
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
  const old = (before ?? []).map((error) => ({
    ...error,
    file: newNames.get(error.file) ?? error.file,
  }));
  const sources = await sourcesOf(work, [...old, ...now]);
  const gone = introduced(now, old, { before: sources.after, after: sources.before });
  const fresh = withoutMoved(introduced(old, now, sources), gone, sources)
    .map((error) => ({ ...error, place: sources.placeOf(error) }));

  // Behind an error that has been fixed, there may have been any number of older ones.
  const hiding = gone.filter(({ hides }) => hides);
  const wasAllHidden = !before || hiding.some(({ hides }) => hides !== "file");
  const hiddenFiles = new Set(hiding.map(({ file }) => file));
  const wasHidden = ({ file }: Diagnostic) => wasAllHidden || hiddenFiles.has(file);
  return {
    errors: fresh.filter((error) => !wasHidden(error) || error.place === "changed-line"),
    isByLines: fresh.some(wasHidden),
    touchesErrors: now.some((error) => sources.placeOf(error) === "changed-line"),
  };
}

type Sources = Awaited<ReturnType<typeof sourcesOf>>;

async function sourcesOf(work: Work, errors: readonly Diagnostic[]) {
  const changed = new Set(work.files.map(({ path }) => path));
  const files = [...new Set(errors.map(({ file }) => file))];
  const earlier = await work.earlierTexts(files.filter((file) => changed.has(file)));
  const textOf = (file: string) => readText(resolve(work.root, file)) ?? "";
  const linesNow = memoized((file) => textOf(file).split("\n"));
  const linesBefore = memoized((file) => earlier.get(file)?.split("\n") ?? linesNow(file));
  const linesChanged = memoized((file) => changedLines(earlier.get(file) ?? "", textOf(file)));
  return {
    before: ({ file, line }: Diagnostic): string | undefined => linesBefore(file)[line - 1],
    after: ({ file, line }: Diagnostic): string | undefined => linesNow(file)[line - 1],
    placeOf({ file, line }: Diagnostic): Place {
      if (!changed.has(file)) return "elsewhere";
      const isChanged = !earlier.get(file) || linesChanged(file).has(line);
      return isChanged ? "changed-line" : "changed-file";
    },
  };
}

function memoized<T>(compute: (key: string) => T): (key: string) => T {
  const known = new Map<string, T>();
  return (key) => known.get(key) ?? known.set(key, compute(key)).get(key)!;
}

/** An error that left one file and shows on the same line of code in another has only moved. */
function withoutMoved(
  fresh: readonly Diagnostic[],
  gone: readonly Diagnostic[],
  sources: Sources,
): Diagnostic[] {
  const keyOf = ({ code, message }: Diagnostic, line: string | undefined) =>
    essenceOf(line) && [code, message, essenceOf(line)].join("\0");
  const departed = Map.groupBy(gone, (error) => keyOf(error, sources.before(error)));
  return fresh.filter((error) => {
    const key = keyOf(error, sources.after(error));
    return !(key && sources.placeOf(error) === "changed-line" && departed.get(key)?.pop());
  });
}
