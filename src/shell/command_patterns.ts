// The config's `deniedCommands` and `allowedCommands`.
import { programName, type Run } from "./run.ts";
import { matchesWildcard } from "./wildcard.ts";

/**
 * The first pattern that gives the leading words of the run, or of a wrapper around it. With
 * `loosely`, as for a denial, options that come before a subcommand are passed over.
 */
export function matchingCommand(
  patterns: readonly string[],
  { argv, wrappers }: Run,
  loosely: boolean,
): string | undefined {
  if (patterns.length === 0 || argv.length === 0) return undefined;
  const forms = [argv, ...wrappers.map((_, i) => [...wrappers.slice(i).flat(), ...argv])];
  if (loosely) {
    const isOption = (i: number) => i > 0 && argv[i][0] === "-";
    forms.push(argv.filter((_, i) => !isOption(i)));
    forms.push(argv.filter((_, i) => !isOption(i) && !isOption(i - 1)));
  }
  const lines = forms.flatMap(([name, ...args]) =>
    [name, programName(name)].map((first) => `${[first, ...args].join(" ")} `)
  );
  return patterns.find((pattern) => {
    const words = pattern.trim().split(/\s+/).join(" ").replace(/[?[\\]/g, "\\$&");
    const bare = words.replace(/ \*$/, "");
    return lines.some((line) => matchesWildcard(`${bare} *`, line));
  });
}
