// The config's `deniedCommands` and `allowedCommands`.
import { checkTime } from "../platform/time_limit.ts";
import { programName, type Run } from "./run.ts";

/** Other names of `install`. */
const INSTALLS = /^(?:npm|pnpm|bun) i |^npm add /;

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
  const aliases = lines.filter((line) => loosely && INSTALLS.test(line));
  lines.push(...aliases.map((line) => line.replace(/ \w+/, " install")));
  return patterns.find((pattern) => {
    checkTime();
    const pieces = `${pattern.trim().split(/\s+/).join(" ").replace(/ \*$/, "")} `.split("*");
    return lines.some((line) => startsWithPieces(line, pieces));
  });
}

/** The pieces in order, with any text between them. It never backs up, however long the line. */
function startsWithPieces(line: string, pieces: readonly string[]): boolean {
  let position = 0;
  return line.startsWith(pieces[0]) && pieces.every((piece) => {
    const found = line.indexOf(piece, position);
    position = found + piece.length;
    return found >= 0;
  });
}
