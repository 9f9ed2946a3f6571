import { parseOptions } from "../options.ts";
import type { Effect, Run } from "../run.ts";
import type { Start } from "../state.ts";

export type EffectReader = (args: readonly string[], run: Run, start: Start) => Effect[];

/** For a program that writes the file which one of these options names. */
export const writesTo = (names: string) => (args: readonly string[]): Effect[] =>
  each("write", parseOptions(args, names).values(names));

export function each(
  kind: Effect["kind"],
  words: readonly string[],
  rest?: Partial<Effect>,
): Effect[] {
  const named = [...new Set(words)].filter((word) => word !== "" && word !== "-");
  return named.map((word) => ({ kind, word, ...rest }));
}
