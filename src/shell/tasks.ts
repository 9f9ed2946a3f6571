// Programs that run a named task of the project's, and the tasks that a call of one asks for.
import { ofEveryLanguage, type TaskRunner, type TaskSource } from "../stacks/languages.ts";
import { byName, nameSet, parseOptions } from "./options.ts";

export type { TaskSource };

/** Those that serve any language, and then each language's own. */
const TASK_RUNNERS = byName<TaskRunner>({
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
  "mise hatch": { verbs: "run", bare: "test" },
  ...Object.assign({}, ...ofEveryLanguage((language) => language.taskRunners)),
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
