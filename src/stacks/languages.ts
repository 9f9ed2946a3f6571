// The list of languages, and their facts taken together. Light enough for any hook.
import { deno } from "./deno/language.ts";
import { go } from "./go/language.ts";
import { java } from "./java/language.ts";
import type { Language } from "./language.ts";
import { node } from "./node/language.ts";
import { other } from "./other/language.ts";
import { php } from "./php/language.ts";
import { python } from "./python/language.ts";
import { rust } from "./rust/language.ts";

export type { TaskRunner, TaskSource } from "./language.ts";

/** Where two could claim a project or a line of output, the first has it. */
export const LANGUAGES: readonly Language[] = [deno, node, python, go, rust, php, java, other];

/** One fact of every language, in one list. */
export function ofEveryLanguage<T>(
  fact: (language: Language) => T | readonly T[] | undefined,
): T[] {
  return [...new Set(LANGUAGES.flatMap((language) => fact(language) ?? []))];
}

const isListed = (list: (language: Language) => readonly string[] | undefined) => (name: string) =>
  LANGUAGES.some((language) =>
    list(language)?.some((each) => each[0] === "*" ? name.endsWith(each.slice(1)) : name === each)
  );

// Each of these takes one name, not a path. `Language` says what they mean.
export const isDependencyFolder = isListed((language) => language.dependencyFolders);
export const isVendorFolder = isListed((language) => language.vendorFolders);
export const isOutputFolder = isListed((language) => language.outputFolders);
export const isCache = isListed((language) => language.caches);

export const isSourceFile = (path: string): boolean =>
  LANGUAGES.some(({ extensions }) => extensions?.some((each) => path.endsWith(each)));

/** How a lockfile is rightly changed, in whatever case it is named. Undefined for any other name. */
export function lockfileAdvice(name: string): string | undefined {
  const key = name.toLowerCase();
  return LANGUAGES.flatMap(({ lockfiles }) => Object.entries(lockfiles))
    .find(([each]) => each.toLowerCase() === key)?.[1];
}

export const RUNNER_NAMES: readonly string[] = ofEveryLanguage((language) => language.runnerNames);
