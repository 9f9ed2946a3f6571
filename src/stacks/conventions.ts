// The conventions of all languages, taken together.
import type { Ecosystem } from "./ecosystem.ts";
import type { Conventions } from "./language.ts";
import { LANGUAGES, ofEveryLanguage } from "./languages.ts";

export type { Ecosystem, RunnerHabits, SignKind } from "./ecosystem.ts";
export type { CheckerKind, CheckerSettings } from "./language.ts";
export { isExpectation, isTestFile } from "./test_files.ts";

const ALL = await Promise.all(LANGUAGES.map(({ conventions }) => conventions()));

/** One convention of every language, in one list. */
export const byConvention = <T>(fact: (each: Conventions) => T | readonly T[] | undefined): T[] =>
  ALL.flatMap(({ conventions }) => fact(conventions) ?? []);

export const ECOSYSTEMS: readonly Ecosystem[] = byConvention(({ tests }) => tests);

/** Programs that check or format code, and never run its tests. */
export const CHECKER_PROGRAMS: readonly string[] = [
  ...ofEveryLanguage(({ readOnlyCheckers }) => readOnlyCheckers),
  ...byConvention(({ checkerPrograms }) => checkerPrograms),
];

// Each of these takes one name, not a path. `Conventions` says what they mean.
export const isManifest = (name: string): boolean =>
  ALL.some(({ conventions }) => conventions.manifests?.includes(name));
export const isCheckerConfig = (name: string): boolean =>
  ALL.some(({ conventions }) => conventions.checkerConfig?.test(name));
