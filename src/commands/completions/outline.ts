// The command table, cut down to what a shell can complete.
import type { Command } from "../../cli/command.ts";
import { printable } from "../../platform/text.ts";

export type OptionValue =
  | { readonly kind: "choice"; readonly choices: readonly string[] }
  | { readonly kind: "path" }
  | { readonly kind: "text" };

export interface Option {
  /** With their dashes, the long one first. */
  readonly spellings: readonly string[];
  readonly summary: string;
  readonly value?: OptionValue;
}

export interface Subcommand {
  readonly name: string;
  readonly summary: string;
  readonly options: readonly Option[];
  readonly operand?: OptionValue;
}

/** Names and choices are plain words that need no quoting. Summaries are any one line of text. */
export interface Outline {
  /** What may stand in place of a command. */
  readonly options: readonly Option[];
  readonly commands: readonly Subcommand[];
}

const HELP: Option = { spellings: ["--help", "-h"], summary: "Show help" };
const VERSION: Option = { spellings: ["--version"], summary: "Print the version" };

export function outlineOf(table: ReadonlyMap<string, Command>): Outline {
  const commands = [...table].filter(([, { hidden }]) => !hidden)
    .map(([name, command]) => subcommandOf(name, command));
  const help: Subcommand = {
    name: "help",
    summary: "Show help for a command",
    options: [],
    operand: { kind: "choice", choices: commands.map(({ name }) => name) },
  };
  return { options: [HELP, VERSION], commands: [...commands, help] };
}

function subcommandOf(name: string, { summary, operand, options = {} }: Command): Subcommand {
  const own = Object.entries(options).map(([long, { short, summary, value, choices }]) => ({
    spellings: [`--${long}`, ...short ? [`-${short}`] : []].map(plainWord),
    summary: printable(summary),
    value: value === undefined ? undefined : valueOf(value, choices),
  }));
  return {
    name: plainWord(name),
    summary: printable(summary),
    options: [...own, HELP],
    operand: operand && valueOf(operand.name, operand.choices),
  };
}

/** A placeholder such as `FILE` or `folder` is how the table says that a value is a path. */
function valueOf(placeholder: string, choices: readonly string[] | undefined): OptionValue {
  if (choices) return { kind: "choice", choices: choices.map(plainWord) };
  return { kind: /path|file|folder|dir/i.test(placeholder) ? "path" : "text" };
}

function plainWord(word: string): string {
  if (/^[\w.-]+$/.test(word)) return word;
  throw new Error(`"${word}" cannot be completed: a shell would need it quoted`);
}
