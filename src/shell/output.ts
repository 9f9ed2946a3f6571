// What a program would print, where that follows from its arguments and input.
import { basename, dirname } from "../platform/paths.ts";
import { byName, nameSet, parseOptions } from "./options.ts";
import {
  DOWNLOADED,
  foundBy,
  isKnown,
  type Run,
  type Search,
  searchIndex,
  UNKNOWN,
} from "./run.ts";
import { locate, startingValue, type Tracer } from "./state.ts";

type Printer = (args: readonly string[], run: Run, tracer: Tracer) => string;

const ESCAPES: Record<string, string> = { n: "\n", t: "\t", "0": "\n", "\\": "\\" };
const unescape = (text: string) => text.replace(/\\([nt0\\])/g, (_, letter) => ESCAPES[letter]);

const echo: Printer = (args) => {
  const first = args.findIndex((arg) => !/^-[neE]+$/.test(arg));
  const flags = args.slice(0, first < 0 ? undefined : first).join("");
  const text = first < 0 ? "" : args.slice(first).join(" ");
  return (flags.includes("e") ? unescape(text) : text) + (flags.includes("n") ? "" : "\n");
};

const printf: Printer = (args, _run, { budget }) => {
  const [format = "", ...values] = args[0] === "--" ? args.slice(1) : args;
  if (format === "-v") return "";
  let [output, next] = ["", 0];
  const fill = (field: string) => {
    if (field === "%%") return "%";
    const value = values[next++] ?? "";
    return field === "%b" ? unescape(value) : /^%[sdq]$/.test(field) ? value : UNKNOWN;
  };
  do output += budget.text(unescape(format).replace(/%[-+ #0-9.]{0,9}[a-zA-Z%]/g, fill)); while (
    next > 0 && next < values.length
  );
  return output;
};

const cat: Printer = (args, { stdin = UNKNOWN, cwd }, { trace, start, budget }) => {
  const { operands } = parseOptions(args);
  const textOf = (name: string) => trace.files.get(locate(name, cwd, start)) ?? UNKNOWN;
  return (operands.length > 0 ? operands : ["-"])
    .map((name) => budget.text(name === "-" ? stdin : textOf(name))).join("");
};

/** Only what is printed counts. A download that is saved can be read before it is run. */
const download: Printer = (args, { program }) => {
  const isWget = program === "wget";
  const options = parseOptions(args, isWget ? "-O --output-document" : "-o --output -H -d -X -u");
  const target = options.value(isWget ? "-O --output-document" : "-o --output");
  const isSaved = target === undefined
    ? isWget || options.has("-O --remote-name")
    : target !== "-" && target !== "/dev/stdout";
  return isSaved || args.some((arg) => arg.startsWith("file://")) ? UNKNOWN : DOWNLOADED;
};

export function startSearch(search: Search, { trace }: Tracer): string {
  return foundBy(trace.searches.push(search) - 1);
}

const list: Printer = (args, { cwd }, tracer) => {
  const options = parseOptions(args);
  const [folder = ".", other] = options.operands;
  if (options.has("-d") || tracer.trace.globs.has(folder)) {
    return `${options.operands.join("\n")}\n`;
  }
  if (other || folder !== "." || options.has("-l")) return UNKNOWN;
  const expression = ["-mindepth", "1", "-maxdepth", "1"];
  if (!options.has("-a -A")) expression.push("!", "-name", ".*");
  return `${startSearch({ cwd, roots: ["."], expression }, tracer)}\n`;
};

const ofPath =
  (change: (path: string, run: Run, tracer: Tracer) => string): Printer => (args, run, tracer) => {
    const { operands } = parseOptions(args);
    const isPlain = operands.length === 1 && isKnown(operands[0]);
    return isPlain ? `${change(operands[0], run, tracer)}\n` : UNKNOWN;
  };

/** Only these, which change nothing and start nothing, are ever put to git. */
const GIT_LISTING =
  /^(diff( HEAD| --cached| --staged| -z)* --name-only( HEAD| -z| --diff-filter=\w+)*|ls-files( -[mozd]+| --(modified|others|exclude-standard))*)$/;

function changed(which: "-m" | "-o" | "-mo", cwd: string, tracer: Tracer): string {
  const git = ["ls-files", which, "--exclude-standard"];
  return `${startSearch({ cwd, roots: [], expression: [], git }, tracer)}\n`;
}

const git: Printer = (args, { cwd }, tracer) => {
  if (args.length < 8 && GIT_LISTING.test(args.join(" "))) {
    return `${startSearch({ cwd, roots: [], expression: [], git: args }, tracer)}\n`;
  }
  // Whatever cuts the names out of `git status`, they are those of the changed files.
  if (/^status (--porcelain|-s|--short)$/.test(args.join(" "))) return changed("-mo", cwd, tracer);
  const root = args[0] === "rev-parse" && isKnown(cwd) && tracer.start.disk?.repositoryRoot(cwd);
  if (root && args[1] === "--show-toplevel") return `${root}\n`;
  if (root && /^--(absolute-git|git|git-common)-dir$/.test(args[1])) return `${root}/.git\n`;
  if (root && args[1] === "--git-path" && args[2]) return `${root}/.git/${args[2]}\n`;
  return UNKNOWN;
};

/** Alternatives of plain text, each perhaps anchored. Such a pattern cannot take long to match. */
const PLAIN_PATTERN = /^(?:[\w/^$|.-]|\\[.|]){1,200}$/;

const grep: Printer = (args, { stdin = "", upstream, cwd }, tracer) => {
  const { operands: [pattern = "", file], has } = parseOptions(args);
  const search = tracer.trace.searches[searchIndex(stdin.trimEnd()) ?? -1];
  if (!search || file || args.some((arg) => /^-.*[^vE]/.test(arg))) {
    return stdin.startsWith(DOWNLOADED) ? DOWNLOADED : UNKNOWN;
  }
  if (upstream?.git?.verb === "status") {
    const which = /^\^?(\\?\?){2} ?$/.test(pattern) ? "-o" : /^\^[ .]M ?$/.test(pattern) && "-m";
    return which && !has("-v") ? changed(which, cwd, tracer) : UNKNOWN;
  }
  const narrowed = narrow(search, pattern, has("-v"));
  return narrowed ? `${startSearch(narrowed, tracer)}\n` : UNKNOWN;
};

function narrow(search: Search, pattern: string, isInverted: boolean): Search | undefined {
  if (search.git && PLAIN_PATTERN.test(pattern)) {
    const matcher = new RegExp(pattern.replaceAll("\\|", "|"));
    const { keeps = Boolean } = search;
    return { ...search, keeps: (name) => matcher.test(name) !== isInverted && keeps(name) };
  }
  const isOneTest = !search.expression.some((token) => /^-(o|or|print.*)$/.test(token));
  if (search.git || !isOneTest || !/^\w[\w.-]*$/.test(pattern)) return undefined;
  const test = [...isInverted ? ["!"] : [], "-path", `*${pattern}*`];
  return { ...search, expression: [...search.expression, ...test] };
}

const base64: Printer = (args, { stdin = UNKNOWN }) => {
  if (!parseOptions(args).has("-d -D --decode")) return UNKNOWN;
  try {
    return atob(stdin);
  } catch {
    return stdin.includes(DOWNLOADED) ? DOWNLOADED : UNKNOWN;
  }
};

const PRINTERS = byName<Printer>({
  echo,
  printf,
  cat,
  git,
  grep,
  base64,
  ls: list,
  "curl wget": download,
  "http https xh fetch nc ncat lynx": () => DOWNLOADED,
  gh: ([verb]) => verb === "api" ? DOWNLOADED : UNKNOWN,
  aws: (args) => args.includes("cp") && args.includes("-") ? DOWNLOADED : UNKNOWN,
  gsutil: ([verb]) => verb === "cat" ? DOWNLOADED : UNKNOWN,
  printenv: ([name = ""], { assignments }, { start }) =>
    `${assignments.get(name) ?? startingValue(name, start) ?? UNKNOWN}\n`,
  "tee sort uniq tac": (_args, { stdin }) => stdin ?? UNKNOWN,
  pwd: (_args, { cwd }) => `${cwd}\n`,
  "which command": ofPath((name) => `${UNKNOWN}/${name}`),
  "whoami logname": (_args, _run, { start }) => `${start.env?.("USER") ?? UNKNOWN}\n`,
  dirname: ofPath(dirname),
  basename: ofPath((path) => basename(path)),
  "realpath readlink": ofPath((path, { cwd }, { start }) => locate(path, cwd, start)),
  ": true false mkdir touch rm sleep": () => "",
});

/** These change a download's form, but it is still the download. */
const FILTERS = nameSet(
  "gunzip gzip zcat xz xzcat bzcat zstd tar sed tr head tail envsubst jq awk cut gpg openssl",
);

const CUTS_STATUS = /^(cut -c ?4-|awk \{ ?print \$(2|NF) ?\}|sed s\/\^\.{3}\/\/)$/;

export function outputOf(run: Run, tracer: Tracer): string {
  if (run.stdout === "shown" || run.program === "") return "";
  const printed = PRINTERS.get(run.program)?.(run.argv.slice(1), run, tracer);
  if (printed !== undefined) return printed;
  const { upstream } = run;
  const lister = upstream?.program === "grep" ? upstream.upstream : upstream;
  const cutsNames = lister?.git?.verb === "status" && CUTS_STATUS.test(run.argv.join(" "));
  if (cutsNames) return run.stdin ?? UNKNOWN;
  return run.stdin?.startsWith(DOWNLOADED) && FILTERS.has(run.program) ? DOWNLOADED : UNKNOWN;
}
