// Cmdlets, each as the POSIX command that does the same, so that one set of rules judges both.
import { basename, dirname, expandHome } from "../../platform/paths.ts";
import { byName } from "../options.ts";
import { startSearch } from "../output.ts";
import { DOWNLOADED, isKnown, type Redirect, UNKNOWN } from "../run.ts";
import { locate, type Tracer } from "../state.ts";
import { hasWildcard } from "../../platform/wildcard.ts";
import type { Parameters } from "./parameters.ts";
import type { Pipeline } from "./syntax.ts";

export type Values = readonly string[];

/** What a cmdlet or a word can do to the script that it is in. */
export interface Runspace {
  readonly tracer: Tracer;
  cwd: string;
  readonly folderStack: string[];
  run(argv: Values, redirects?: Redirect[], input?: Values): Values;
  script(source: string): Values;
  /** By name in lower case. Those of the environment start with `env:`. */
  readonly variables: Map<string, Values>;
  follow(body: readonly Pipeline[], kind: "group" | "block"): Values;
}

type Cmdlet = (given: Parameters, input: Values | undefined, shell: Runspace) => Values;

/** A provider's path as a file's: PowerShell itself expands `~` and patterns, quoted or not. */
export function asPath(word: string, { tracer: { start, trace } }: Runspace): string {
  if (/^(env|variable|alias|function|hk\w\w|cert):/i.test(word)) return UNKNOWN;
  const path = expandHome(word, start.home).replaceAll("\\", "/");
  if (hasWildcard(path)) trace.globs.add(path);
  return path;
}

function paths(given: Parameters, input: Values | undefined, shell: Runspace): string[] {
  const words = given.take("path literalpath filepath") ?? input ?? [];
  return words.map((word) => asPath(word, shell));
}

export const asText = (values: Values): string => values.map((value) => `${value}\n`).join("");

function write(targets: Values, mode: Redirect["mode"], content: Values, shell: Runspace): Values {
  const text = asText(content);
  return shell.run([], targets.map((target) => ({ mode, descriptor: 1, target, text })));
}

const writer = (appends: boolean): Cmdlet => (given, input, shell) => {
  const targets = paths(given, undefined, shell);
  const content = given.take("value inputobject") ?? input ?? [];
  if (given.has("noclobber")) return [];
  return write(targets, appends || given.has("append") ? "append" : "write", content, shell);
};

const transfer = (...argv: string[]): Cmdlet => (given, input, shell) => {
  const sources = input ?? paths(given, undefined, shell);
  const target = asPath(given.take("destination")?.[0] ?? ".", shell);
  return shell.run([...argv, "--", ...sources, target]);
};

const childItems: Cmdlet = (given, input, shell) => {
  const named = paths(given, input, shell);
  const patterns = [...given.take("filter include") ?? []];
  const roots = (named.length > 0 ? named : ["."]).map((path) => {
    if (!hasWildcard(basename(path))) return path;
    if (basename(path) !== "*") patterns.push(basename(path));
    return dirname(path);
  });
  const expression = [
    ...given.has("recurse") ? ["-mindepth", "1"] : ["-mindepth", "1", "-maxdepth", "1"],
    ...given.has("force") ? [] : ["!", "-path", "*/.git", "!", "-path", "*/.git/*"],
    ...given.has("directory") ? ["-type", "d"] : [],
    ...patterns.length === 0
      ? []
      : ["(", ...patterns.flatMap((pattern) => ["-o", "-iname", pattern]).slice(1), ")"],
  ];
  return [startSearch({ cwd: shell.cwd, roots, expression }, shell.tracer)];
};

const remove: Cmdlet = (given, input, shell) => {
  const targets = paths(given, input, shell);
  if (!given.has("include") && !given.has("filter")) {
    return shell.run(["rm", given.has("recurse") ? "-r" : "-f", "--", ...targets]);
  }
  const narrowed: Parameters = {
    has: given.has,
    take: (names) => names.startsWith("path") ? targets : given.take(names),
  };
  return shell.run(["rm", "-r", "--", ...childItems(narrowed, undefined, shell)]);
};

const newItem: Cmdlet = (given, _input, shell) => {
  const [folder = "."] = paths(given, undefined, shell);
  const target = given.has("name") ? `${folder}/${given.take("name")}` : folder;
  const kind = given.take("itemtype type")?.[0] ?? "file";
  const replaces = /^f/i.test(kind) && (given.has("force") || given.has("value"));
  if (replaces) return write([target], "write", given.take("value") ?? [], shell);
  return shell.run(["touch", "--", target]);
};

const changeFolder: Cmdlet = (given, input, shell) => {
  const [target = shell.tracer.start.home] = paths(given, input, shell);
  shell.folderStack.push(shell.cwd);
  shell.cwd = locate(target === "-" ? UNKNOWN : target, shell.cwd, shell.tracer.start);
  return [];
};

const asIs = (name: string): Cmdlet => (given, _input, shell) =>
  shell.run([name, ...given.take("query name inputobject") ?? []]);

export const CMDLETS: ReadonlyMap<string, Cmdlet> = byName<Cmdlet>({
  "remove-item ri rm rmdir rd del erase": remove,
  "set-content sc clear-content clc out-file tee-object tee export-csv": writer(false),
  "add-content ac": writer(true),
  "copy-item copy cp cpi": transfer("cp", "-r"),
  "move-item move mv mi": transfer("mv"),
  "rename-item ren rni": (given, input, shell) => {
    const [path = UNKNOWN] = input ?? paths(given, undefined, shell);
    const name = basename(given.take("newname")?.[0] ?? UNKNOWN);
    return shell.run(["mv", "--", path, `${dirname(path)}/${name}`]);
  },
  "new-item ni": newItem,
  "get-content gc cat type": (given, input, shell) =>
    shell.run(["cat", "--", ...paths(given, input, shell)]),
  "select-string sls": (given, _input, shell) => {
    given.take("pattern");
    return shell.run(["cat", "--", ...paths(given, undefined, shell)]);
  },
  "get-childitem gci ls dir": childItems,
  "get-item gi resolve-path rvpa convert-path": paths,
  "set-location sl cd chdir push-location pushd": changeFolder,
  "pop-location popd": (_given, _input, shell) => {
    shell.cwd = shell.folderStack.pop() ?? UNKNOWN;
    return [];
  },
  "get-location gl pwd": (_given, _input, { cwd }) => [cwd],
  "join-path": (given) => [
    [given.take("path"), given.take("childpath"), given.take("additionalchildpath")]
      .flatMap((part) => part?.[0] ?? []).join("/"),
  ],
  "split-path": (given, input, shell) =>
    paths(given, input, shell).map((path) =>
      isKnown(path) && !given.has("leaf") ? dirname(path) : UNKNOWN
    ),
  "write-output echo write out-string sort-object": (given, input) =>
    given.take("inputobject") ?? input ?? [],
  // In Windows PowerShell, `wget` is a name for this too.
  "invoke-webrequest iwr invoke-restmethod irm wget": (given, _input, shell) => {
    if (!given.has("outfile")) return [DOWNLOADED];
    const targets = given.take("outfile")?.map((word) => asPath(word, shell)) ?? [];
    return write(targets, "write", [UNKNOWN], shell);
  },
  "invoke-expression iex": (given, input, shell) =>
    shell.script((given.take("command") ?? input ?? []).join("\n")),
  "start-process saps start": (given, _input, shell) => {
    const [program = UNKNOWN] = given.take("filepath") ?? [];
    return shell.script(`${program} ${given.take("argumentlist args")?.join(" ") ?? ""}`);
  },
  "invoke-sqlcmd": asIs("invoke-sqlcmd"),
  "stop-process kill": asIs("stop-process"),
});

/** A call such as `[IO.File]::WriteAllText(…)`. `head` is the text before its arguments. */
export function callMethod(head: string, args: Values, receiver: Values, shell: Runspace): Values {
  const method = head.slice(-100).toLowerCase();
  const [first = UNKNOWN, second = UNKNOWN] = args;
  const path = asPath(first, shell);
  if (method === ".delete") shell.run(["rm", first === "true" ? "-r" : "-f", "--", ...receiver]);
  if (method.endsWith(".downloadstring")) return [DOWNLOADED];
  if (method.endsWith("scriptblock]::create")) return shell.script(first);
  if (method.endsWith("::getfolderpath") && /^userprofile$/i.test(first)) {
    return [shell.tracer.start.home];
  }
  if (method.endsWith("::setenvironmentvariable") && args.length > 2) {
    shell.run(["setx", ...args]);
  }
  const action = /io\.(?:file|directory)\]::(\w+)$/.exec(method)?.[1] ?? "";
  if (/^(write|append)/.test(action)) {
    write([path], action[0] === "a" ? "append" : "write", [second], shell);
  } else if (action.startsWith("read")) shell.run(["cat", "--", path]);
  else if (action === "delete") shell.run(["rm", second === "true" ? "-r" : "-f", "--", path]);
  else if (/^(move|copy)$/.test(action)) {
    shell.run([action === "move" ? "mv" : "cp", "--", path, asPath(second, shell)]);
  }
  return [UNKNOWN];
}
