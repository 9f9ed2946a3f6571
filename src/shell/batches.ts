// Programs that run a command for each of many items: `xargs`, `parallel`, `find` and `fd`.
import { byName, parseOptions } from "./options.ts";
import { startSearch } from "./output.ts";
import { type Run, UNKNOWN } from "./run.ts";
import type { Tracer } from "./state.ts";

export interface Batch {
  readonly commands: readonly (readonly string[])[];
  /** What it prints of its own. */
  readonly output: string;
}

type Batcher = (args: readonly string[], run: Pick<Run, "cwd" | "stdin">, tracer: Tracer) => Batch;

const MAX_ITEMS = 200;

const fill = (words: readonly string[], mark: string, item: string): string[] =>
  words.map((word) => word.split(mark).join(item));

function forItems(command: string[], items: string[], mark: string | undefined, tracer: Tracer) {
  if (!mark) return [[...command, ...items]];
  return items.filter((_, i) => i === 0 || tracer.budget.iterate())
    .map((item) => fill(command, mark, item));
}

const xargs: Batcher = (args, { stdin = UNKNOWN }, tracer) => {
  const valued = "-I -J -n -P -L -s -d -E -a --max-args --max-procs --delimiter --arg-file";
  const options = parseOptions(args, valued, { leading: true });
  const mark = options.has("-i --replace") ? "{}" : options.value("-I -J");
  const input = options.has("-a --arg-file") ? UNKNOWN : stdin;
  const byLine = mark || options.has("-0 --null -d");
  const items = input.split(byLine ? "\n" : /\s+/, MAX_ITEMS).filter(Boolean);
  const command = options.operands.length > 0 ? options.operands : ["echo"];
  return { commands: forItems(command, items, mark, tracer), output: "" };
};

const parallel: Batcher = (args, { stdin = UNKNOWN }, tracer) => {
  const { operands } = parseOptions(args, "-j --jobs -n -N", { leading: true });
  const cut = operands.indexOf(":::");
  const items = cut < 0 ? stdin.split("\n", MAX_ITEMS).filter(Boolean) : operands.slice(cut + 1);
  const line = operands.slice(0, cut < 0 ? undefined : cut).join(" ");
  const command = ["sh", "-c", line.includes("{}") ? line : `${line} {}`];
  return { commands: forItems(command, items, "{}", tracer), output: "" };
};

/** Each action gets a search of its own: the tests before it, with `-print` in its place. */
const find: Batcher = (args, { cwd }, tracer) => {
  let at = 0;
  while (/^-[HLPEXsx]$/.test(args[at] ?? "")) at++;
  const roots: string[] = [];
  while (at < args.length && !/^[-(!]/.test(args[at])) roots.push(args[at++]);
  if (roots.length === 0) roots.push(".");
  const tests: string[] = [];
  const commands: string[][] = [];
  const found = (...end: string[]) => {
    tracer.budget.step(0, tests.length >> 4);
    return startSearch({ cwd, roots, expression: [...tests, ...end] }, tracer);
  };
  for (; at < args.length; at++) {
    if (args[at] === "-delete") commands.push(["rm", "-d", found("-print")]);
    else if (/^-(exec|ok)(dir)?$/.test(args[at])) {
      const from = at + 1;
      while (at < args.length && args[at] !== ";" && args[at] !== "+") at++;
      commands.push(fill(args.slice(from, at), "{}", found("-print")));
      // Its exit status is a test, whose result is not known.
      tests.push("-exec");
    } else tests.push(args[at]);
  }
  return { commands, output: commands.length > 0 ? "" : `${found()}\n` };
};

/** It skips hidden and ignored files, so only a search of everything is followed. */
const fd: Batcher = (args, { cwd }, tracer) => {
  const cut = args.findIndex((arg) => /^(-[xX]|--exec(-batch)?)$/.test(arg));
  if (cut < 0) return { commands: [], output: UNKNOWN };
  const options = parseOptions(args.slice(0, cut), "-t --type -e --extension -E --exclude -d");
  const [pattern = ".", root = "."] = options.operands;
  const isAll = /^\.?$/.test(pattern) && !options.has("-e --extension -E --exclude");
  const item = isAll ? startSearch({ cwd, roots: [root], expression: [] }, tracer) : UNKNOWN;
  const command = args.slice(cut + 1).filter((arg) => arg !== ";");
  const mark = command.some((word) => word.includes("{}")) ? "{}" : undefined;
  return { commands: forItems(command, [item], mark, tracer), output: "" };
};

export const BATCHERS: ReadonlyMap<string, Batcher> = byName({
  "xargs gxargs": xargs,
  "find gfind": find,
  "fd fdfind": fd,
  parallel,
});
