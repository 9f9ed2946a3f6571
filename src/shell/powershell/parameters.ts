// Binds a cmdlet's arguments: names may be cut short, and are matched in any case.

export interface Argument {
  /** Several for a list such as `a, b`. */
  readonly values: readonly string[];
  /** Set for `-Name`, in lower case and without the dash. */
  readonly parameter?: string;
}

export interface Parameters {
  has(name: string): boolean;
  /** What was given under one of `names`, or else the next argument without a name. */
  take(names: string): readonly string[] | undefined;
}

const SWITCHES = ("recurse force whatif append noclobber nonewline raw confirm verbose passthru " +
  "file directory hidden usebasicparsing useb wait nonewwindow").split(" ");
const ALIASES: Readonly<Record<string, string>> = { lp: "literalpath", f: "force", fi: "filter" };

export function bindParameters(args: readonly Argument[]): Parameters {
  const named: [string, readonly string[]][] = [];
  const positional: (readonly string[])[] = [];
  for (let i = 0; i < args.length; i++) {
    const { values, parameter: typed } = args[i];
    if (typed === undefined) {
      // And `rd /s /q` from cmd.
      if (/^\/s$/i.test(values[0] ?? "")) named.push(["recurse", []]);
      else if (!/^\/[qf]$/i.test(values[0] ?? "")) positional.push(values);
      continue;
    }
    const name = Object.hasOwn(ALIASES, typed) ? ALIASES[typed] : typed;
    // Agents carry `rm -rf` over from other shells.
    if (/^(rf|fr)$/.test(name)) named.push(["recurse", []]);
    else if (values[0] === "false") continue;
    else if (values.length > 0) named.push([name, values]);
    else if (SWITCHES.some((each) => each.startsWith(name))) named.push([name, []]);
    else named.push([name, args[i + 1]?.parameter === undefined ? args[++i]?.values ?? [] : []]);
  }
  const find = (name: string) => named.find(([typed]) => name.startsWith(typed))?.[1];
  return {
    has: (name) => find(name) !== undefined,
    take: (names) =>
      names.split(" ").map(find).find((values) => values?.length) ?? positional.shift(),
  };
}
