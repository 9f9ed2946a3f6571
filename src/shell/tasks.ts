// Programs that run a named task of the project's, and the tasks that a call of one asks for.
import { byName, nameSet, parseOptions } from "./options.ts";

/** Where a task's commands are written down. */
export type TaskSource = "package" | "deno" | "composer" | "make" | "just";

interface TaskRunner {
  readonly source?: TaskSource;
  /** The words that may come before a task's name. */
  readonly verbs?: string;
  /** Without a verb, only these are tasks. Undefined where any word is. */
  readonly bare?: string;
  /** Its options that take a value. */
  readonly valued?: string;
  readonly folder?: string;
  /** The options that pick another package or file, so that the nearest one is not the source. */
  readonly elsewhere?: string;
  /** The options whose values are tasks. */
  readonly naming?: string;
  /** The options with which it runs nothing. */
  readonly inert?: string;
  /** Whether every operand is a task, and not just the first. */
  readonly many?: boolean;
  /** Whether most of its tasks are programs to build, which may have "test" in their names. */
  readonly builds?: boolean;
  /** What it runs when no task is named. */
  readonly fallback?: string;
}

const TASK_RUNNERS = byName<TaskRunner>({
  npm: {
    source: "package",
    verbs: "run run-script",
    bare: "test t tst it cit install-test",
    valued: "-w --workspace --loglevel",
    folder: "--prefix -C",
    elsewhere: "-w --workspace --workspaces",
  },
  "pnpm yarn bun": {
    source: "package",
    verbs: "run recursive foreach workspaces",
    valued: "-F --filter --reporter --workspace-concurrency",
    folder: "-C --dir --cwd",
    elsewhere: "-F --filter -r --recursive -w -A --all",
  },
  "run-s run-p npm-run-all npm-run-all2": { source: "package", many: true },
  deno: {
    source: "deno",
    verbs: "task",
    bare: "",
    valued: "-c --config --filter",
    folder: "--cwd",
  },
  composer: { source: "composer", verbs: "run run-script", folder: "-d --working-dir" },
  "make gmake": {
    source: "make",
    valued: "-f --file -I -o",
    folder: "-C --directory",
    elsewhere: "-f --file",
    inert: "-n --dry-run --just-print -q -p",
    many: true,
    fallback: "",
  },
  just: {
    source: "just",
    valued: "-f --justfile",
    elsewhere: "-f --justfile",
    inert: "-n --dry-run -l --list -s --show --summary",
    many: true,
    fallback: "",
  },
  "task mage invoke inv poe grunt gulp ant": {
    valued: "-C -d --dir -f -t --taskfile",
    inert: "-n --dry -l --list --list-all --summary",
    many: true,
  },
  rake: { inert: "-n --dry-run -T --tasks -P", many: true, fallback: "all" },
  "turbo lerna": {
    verbs: "run",
    valued: "-F --filter --scope",
    inert: "--dry --dry-run",
    many: true,
  },
  nx: { verbs: "run run-many affected", naming: "-t --target --targets", valued: "-p --projects" },
  "mise hatch": { verbs: "run", bare: "test" },
  cargo: { verbs: "make xtask", bare: "" },
  mix: { bare: "ci check precommit" },
  cmake: { naming: "-t --target", bare: "", builds: true },
  ninja: { valued: "-C -f -j", inert: "-n -t", many: true, builds: true },
  tox: {
    naming: "-e",
    valued: "-c",
    bare: "",
    inert: "-l -a --listenvs --notest",
    fallback: "test",
  },
  nox: { naming: "-s --session", bare: "", inert: "-l --list --install-only", fallback: "test" },
});

/** What package managers do themselves. Their operands are packages, not tasks. */
const BUILT_IN = nameSet(
  "add install i remove rm update up upgrade why list ls info view outdated audit init create require show",
);
const ALIASES: ReadonlyMap<string, string> = byName({ "t tst it cit install-test": "test" });

export interface TaskCall {
  /** An empty name is the file's first task. */
  readonly names: readonly string[];
  /** What is handed on to the task's own command. */
  readonly args: readonly string[];
  readonly source?: TaskSource;
  readonly folder: string;
}

/** Undefined unless `program` runs tasks. */
export function taskCall(program: string, args: readonly string[]): TaskCall | undefined {
  // Node 22 runs package scripts too.
  if (program === "node" && args[0] === "--run") return taskCall("npm", ["run", ...args.slice(1)]);
  if (program === "yarn" && args[0] === "workspace") {
    return taskCall("yarn", ["-A", ...args.slice(2)]);
  }
  const runner = TASK_RUNNERS.get(program);
  if (!runner) return undefined;
  const { verbs = "", valued, folder = "", naming = "", elsewhere = "", inert = "" } = runner;
  const options = parseOptions(args, `${valued} ${folder} ${naming}`);
  const operands = options.operands.slice(0, options.separator).filter((word) =>
    !/=|^\d+$/.test(word)
  );
  const start = operands.findIndex((word) => !verbs.split(" ").includes(word));
  const given = start < 0 ? [] : operands.slice(start);
  const isTask = start > 0 ||
    (runner.bare?.split(" ").includes(given[0]) ?? !(runner.verbs && BUILT_IN.has(given[0])));
  const names = options.values(naming).flatMap((list) => list.split(","))
    .concat(isTask ? given.slice(0, runner.many ? undefined : 1) : [])
    .filter((name) => !runner.builds || /^(?:test$|check|run)/i.test(name))
    // An environment of tox is named for its Python.
    .map((name) => ALIASES.get(name) ?? name.replace(/^py(?:py)?[\d.]*(?:-.*)?$/, "test"));
  if (names.length === 0 && runner.fallback !== undefined && given[0] !== "list") {
    names.push(runner.fallback);
  }
  return {
    names: options.has(inert) ? [] : names,
    args: runner.many || !isTask
      ? []
      : args.slice(args.indexOf(given[0]) + 1).filter((arg) => arg !== "--"),
    source: options.has(elsewhere) ? undefined : runner.source,
    folder: options.value(folder) ?? ".",
  };
}
