// What a diff does to quiet a checker or a test, as opposed to satisfying it.
import { basename } from "../../platform/paths.ts";
import { count } from "../../platform/text.ts";
import { discloses, type Disclosure, mentions } from "../../message/mod.ts";
import { isTestFile } from "../../stacks/conventions.ts";
import { isDependencyFolder, isOutputFolder } from "../../stacks/languages.ts";
import { looseningIn } from "./configs.ts";
import { type FileDiff, filesOfDiff, linesMarked } from "./diff.ts";
import {
  ENDS_SUPPRESSION,
  FOR_WHOLE_FILE,
  isOwnCode,
  SKIP,
  SKIP_IN_TESTS,
  SUPPRESSION,
  TABLE_OF_TESTS,
  TEST_DECLARATION,
  WITH_REASON,
} from "./markers.ts";

export interface Silencing {
  readonly kind: Disclosure;
  readonly path: string;
  /** Completes "This turn …". */
  readonly deed: string;
  /** A message that has one of these has owned up to it. */
  readonly names: readonly string[];
  /** For a whole file or project, which is worth telling even if nothing had failed. */
  readonly isBroad?: boolean;
  /** The code itself says why, to whoever reviews it. */
  readonly hasReason?: boolean;
}

export function unmentionedSilencings(diff: string, message: string): Silencing[] {
  const files = filesOfDiff(diff);
  const source = files.filter(({ path }) => isOwnCode(path));
  const found = [
    ...markersAdded(source, "suppression", (line) => markerIn(line, SUPPRESSION)),
    ...markersAdded(source, "skipped-test", skipIn),
    ...testsDeleted(source),
    ...files.flatMap(configLoosened),
  ];
  const untold = new Set(
    [...new Set(found.map(({ kind }) => kind))].filter((kind) => !discloses(message, kind)),
  );
  return found.filter(({ kind, names }) =>
    untold.has(kind) && !names.some((name) => mentions(message, name))
  );
}

/** Not inside a string, where it is only being talked about. */
function markerIn(line: string, pattern: RegExp): string | undefined {
  const match = pattern.exec(line);
  if (!match) return undefined;
  const outsideStrings = line.slice(0, match.index).replace(/"[^"]*"|'[^']*'|`[^`]*`/g, "");
  return /["'`]/.test(outsideStrings) ? undefined : match[0].trim().replace(/^\(|\($/g, "");
}

const skipIn = (line: string, path: string): string | undefined =>
  markerIn(line, SKIP) ?? (isTestFile(path) ? markerIn(line, SKIP_IN_TESTS) : undefined);

/** A marker that was only moved, here or from another file, is not new. */
function markersAdded(
  files: readonly FileDiff[],
  kind: Disclosure,
  markerOf: (line: string, path: string) => string | undefined,
): Silencing[] {
  const markers = (file: FileDiff, mark: "+" | "-") =>
    linesMarked(file, mark).flatMap((line) => markerOf(line, file.path) ?? []);
  const removed = new Map<string, number>();
  for (const marker of files.flatMap((file) => markers(file, "-"))) {
    removed.set(marker, (removed.get(marker) ?? 0) + 1);
  }
  return files.flatMap((file) => {
    const fresh = markers(file, "+").filter((marker) =>
      removed.set(marker, (removed.get(marker) ?? 0) - 1).get(marker)! < 0
    );
    const added = linesMarked(file, "+");
    const linesWith = (marker: string) =>
      added.filter((line) => markerOf(line, file.path) === marker);
    const isBroad = (marker: string) =>
      linesWith(marker).some((line) => FOR_WHOLE_FILE.test(line)) &&
      !added.some((line) => ENDS_SUPPRESSION.test(line));
    return [...new Set(fresh)].map((marker) => ({
      kind,
      path: file.path,
      deed: `added \`${marker}\``,
      names: [marker.replace(/^[@#![]+/, "")],
      isBroad: isBroad(marker),
      hasReason: linesWith(marker).every((line) => WITH_REASON.test(line)),
    }));
  });
}

/** Counted over all files, so that a test that was renamed or moved is not missed. */
function testsDeleted(files: readonly FileDiff[]): Silencing[] {
  const declared = (file: FileDiff, mark: "+" | "-") =>
    linesMarked(file, mark).filter((line) => TEST_DECLARATION.test(line)).length;
  const losses = files.filter(({ path }) => isTestFile(path) || path.endsWith(".rs"))
    .filter((file) => !linesMarked(file, "+").some((line) => TABLE_OF_TESTS.test(line)))
    .map((file) => ({ path: file.path, lost: declared(file, "-") - declared(file, "+") }));
  if (losses.reduce((sum, { lost }) => sum + lost, 0) <= 0) return [];
  return losses.filter(({ lost }) => lost > 0).map(({ path, lost }) => (
    { kind: "deleted-test", path, deed: `deleted ${count(lost, "test")}`, names: [] }
  ));
}

function configLoosened(file: FileDiff): Silencing[] {
  const line = looseningIn(file);
  if (!line) return [];
  const setting = /[\w@/-]{6,}/.exec(line.replace(/^without /, ""))?.[0];
  const names = [basename(file.path).replace(/(?<=.)\.json$/, ""), ...setting ? [setting] : []];
  // To leave out builds and dependencies hides nothing that anyone wrote.
  const isBroad = !/skipLibCheck|passWithNoTests/.test(line) &&
    !line.split(/[^\w.-]+/).some((name) => isOutputFolder(name) || isDependencyFolder(name));
  const deed = `loosened a config (${line})`;
  return [{ kind: "loosened-config", path: file.path, deed, names, isBroad }];
}
