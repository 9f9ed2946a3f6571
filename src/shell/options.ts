/** A program's arguments, read as getopt would. */
export interface Options {
  readonly operands: string[];
  /** How many operands came before `--`, if there was one. */
  readonly separator?: number;
  /** Each takes names as typed, with spaces between: `"-f --force"`. */
  has(names: string): boolean;
  value(names: string): string | undefined;
  values(names: string): string[];
}

export interface OptionSyntax {
  /** Options end at the first operand, as they do for a program that runs another. */
  readonly leading?: boolean;
  /** Long options that may be cut short, as git and GNU tools allow. */
  readonly abbreviated?: string;
}

/** `valued` names the options that take a value. */
export function parseOptions(
  args: readonly string[],
  valued: string = "",
  { leading, abbreviated }: OptionSyntax = {},
): Options {
  const takesValue = new Set(valued.split(" "));
  const found: [name: string, value: string][] = [];
  let operands: string[] = [];
  let separator: number | undefined;
  for (let i = 0; i < args.length; i++) {
    const arg = args[i];
    const isOperand = arg[0] !== "-" || arg === "-";
    if (arg === "--" || (isOperand && leading)) {
      if (!isOperand) separator = operands.length;
      operands = operands.concat(args.slice(isOperand ? i : i + 1));
      break;
    }
    if (isOperand) operands.push(arg);
    else if (arg[1] === "-" || takesValue.has(arg)) {
      const cut = arg.indexOf("=");
      const typed = cut < 0 ? arg : arg.slice(0, cut);
      const name = abbreviated?.split(" ").find((full) => isShortFor(typed, full)) ?? typed;
      const attached = cut < 0 ? undefined : arg.slice(cut + 1);
      found.push([name, attached ?? (takesValue.has(name) ? args[++i] ?? "" : "")]);
    } else {
      for (let at = 1; at < Math.min(arg.length, MAX_BUNDLE); at++) {
        const name = `-${arg[at]}`;
        found.push([name, takesValue.has(name) ? arg.slice(at + 1) || (args[++i] ?? "") : ""]);
        if (takesValue.has(name)) break;
      }
    }
  }
  const values = (names: string) => {
    const wanted = names.split(" ");
    return found.filter(([name]) => wanted.includes(name)).map(([, value]) => value);
  };
  const has = (names: string) => values(names).length > 0;
  return { operands, separator, values, has, value: (names) => values(names).at(-1) };
}

const MAX_BUNDLE = 64;

const isShortFor = (typed: string, full: string): boolean =>
  typed.length > 3 && full.startsWith(typed);

/** A table in which several names, with spaces between, share an entry. */
export function byName<T>(entries: Record<string, T>): ReadonlyMap<string, T> {
  const table = new Map<string, T>();
  for (const names in entries) for (const name of names.split(" ")) table.set(name, entries[names]);
  return table;
}

export const nameSet = (names: string): ReadonlySet<string> => new Set(names.split(" "));
