// Every program that a project's workflows, hooks and tasks would start. Nothing is run.
import { readText } from "../platform/files.ts";
import { asObject } from "../platform/json.ts";
import type { Machine } from "../platform/machine.ts";
import { basename, dirname, isWithin, join, relative, resolve } from "../platform/paths.ts";
import { singleQuoted as quote } from "../platform/text.ts";
import {
  isKnown,
  loadTracing,
  locate,
  nameSet,
  parseOptions,
  type Run,
  startIn,
  taskCall,
  UNKNOWN,
} from "../shell/mod.ts";
import type { ProjectCommand } from "../stacks/mod.ts";
import { entriesIn, refusesChanges, type ScriptEntry, taskEntry } from "./entries.ts";
import { SHELL_SCRIPT, tasksCalled, tasksIn } from "./sources.ts";

const MAX_FILE_BYTES = 256 << 10;
const MAX_SCRIPTS = 5000;
const MAX_DEPTH = 12;
/** They run the task of that name in each package. */
const FOR_PACKAGES = nameSet("npm pnpm yarn bun turbo lerna nx");
/** What their tasks run is written in code, or in files that are not read here. */
const UNREAD = nameSet("nx gulp grunt mage invoke inv rake mise moon rush bazel earthly dagger");
const SOONEST_FIRST: readonly ScriptEntry["weight"][] = ["enforced", "tolerated", "usual", "other"];

/** `files` are those of the repository at `root`. */
export async function projectCommands(
  root: string,
  files: readonly string[],
  machine: Machine,
): Promise<ProjectCommand[]> {
  const texts = new Map<string, string | undefined>();
  const read = (path: string) => {
    if (!texts.has(path) && isWithin(root, path)) texts.set(path, readText(path, MAX_FILE_BYTES));
    return texts.get(path);
  };
  const entries = files.flatMap((file) => [
    ...entriesIn(file, () => read(join(root, file))),
    ...tasksIn(join(root, file), read).map(({ name, call }) =>
      taskEntry(file, name, `${call} ${quote(name)}`)
    ),
  ]).sort((a, b) => SOONEST_FIRST.indexOf(a.weight) - SOONEST_FIRST.indexOf(b.weight));
  if (entries.length === 0) return [];

  const trace = await loadTracing();
  const packages = files.filter((file) => basename(file) === "package.json")
    .map((file) => dirname(join(root, file)));
  const commands: ProjectCommand[] = [];
  const seen = new Set<string>();
  /** The scripts that CI lets fail. To be a task as well does not make one binding. */
  const excused = new Set<string>();
  let isOfCi = true;

  /** `cwd` is not known where the place is not, and tasks are then looked for at the root. */
  function follow(script: string, cwd: string, entry: ScriptEntry, depth: number): void {
    const isExcused = entry.weight === "tolerated";
    const key = JSON.stringify([script, cwd, entry.env, isExcused, entry.failsOnChange]);
    if (isOfCi && isExcused) excused.add(cwd + script);
    if ((!entry.takes && seen.has(key)) || (!isOfCi && excused.has(cwd + script))) return;
    const exports = Object.entries(asObject(entry.env)).filter(([name]) => /^\w+$/.test(name))
      .map(([name, value]) => `export ${name}=${quote(`${value}`.replace(/.*\$.*/s, ""))}\n`);
    if (seen.add(key).size > MAX_SCRIPTS || depth > MAX_DEPTH) {
      return void commands.push({ ...entry, argv: [], env: [], isUnread: true });
    }
    const text = exports.join("") + script;
    const { runs } = trace({ text, shell: "posix" }, startIn(cwd, machine));
    const spelled = runs.map(({ argv }) => argv.join(" "));
    const lastLook = spelled.findLastIndex((line) => line.startsWith("git "));
    for (const [i, run] of runs.entries()) {
      const weight = mayFail(runs, i) ? "tolerated" : entry.weight;
      const failsOnChange = entry.failsOnChange ||
        (i < lastLook && refusesChanges(spelled.slice(i).join("\n")));
      const env = Object.fromEntries(run.assignments);
      if (run.program) followRun(run, { ...entry, weight, failsOnChange, env }, depth + 1);
    }
  }

  function followRun(run: Run, entry: ScriptEntry, depth: number): void {
    const [program, ...args] = withoutLauncher(run);
    const { cwd } = run;
    const from = isKnown(cwd) ? cwd : root;
    const call = taskCall(program, args);
    const handedOn = (call?.args ?? []).map((arg) => isKnown(arg) ? quote(arg) : '"$NOT_KNOWN"');
    const place = locate(call?.folder ?? ".", from, {});
    const tasks = (call?.names ?? []).flatMap((name) =>
      call?.source
        ? tasksCalled(call.source, name, isKnown(place) ? place : root, read)
        : (FOR_PACKAGES.has(program) ? packages : [])
          .flatMap((folder) => tasksCalled("package", name, folder, read))
    );
    for (const task of tasks) {
      follow([task.commands, ...task.isHook ? [] : handedOn].join(" "), task.cwd, entry, depth);
    }
    if (tasks.length > 0 && !UNREAD.has(program)) return;

    const spelled = /^(ba|z|da)?sh$/.test(program)
      ? parseOptions(args).operands[0] ?? ""
      : run.argv[0];
    const text = /\/|\.sh$/.test(spelled) ? read(locate(spelled, from, {})) : undefined;
    if (text && (SHELL_SCRIPT.test(text) || spelled.endsWith(".sh"))) {
      const rest = run.argv.slice(run.argv.indexOf(spelled) + 1).filter(isKnown).map(quote);
      const script = quote(text.replace(/\r\n/g, "\n"));
      return follow(`bash -c ${script} ${quote(spelled)} ${rest.join(" ")}`, from, entry, depth);
    }

    // With no script of that name, a package manager runs the program.
    const isProgram = /^(pnpm|yarn|bun)$/.test(program) && call?.names.length === 1;
    const isInEach = isProgram
      ? !call.source
      : run.wrappers.some((words) =>
        FOR_PACKAGES.has(words[0]) &&
        words.some((word) => /^(-r|-F|-w|--(recursive|filter|workspace))/.test(word))
      );
    const folder = isProgram ? place : cwd;
    const isPlaced = isKnown(cwd) && !isInEach && isWithin(root, folder);
    commands.push({
      ...entry,
      argv: isProgram ? [call.names[0], ...call.args] : [program, ...args],
      folder: isPlaced ? relative(root, folder) : undefined,
      env: [...run.assignments].map(([name, value]) => `${name}=${value}`),
      isUnread: UNREAD.has(program),
    });
  }

  for (const entry of entries) {
    isOfCi = entry.weight === "enforced" || entry.weight === "tolerated";
    const cwd = entry.folder === undefined ? UNKNOWN : resolve(root, entry.folder);
    follow(entry.script, cwd, entry, 0);
  }
  return commands;
}

const failsOnPurpose = ({ program, argv }: Run): boolean =>
  program === "false" || (/^(exit|return)$/.test(program) && argv[1] !== "0");

/** Whether the script goes on as if nothing had happened when the program at `index` fails. */
function mayFail(runs: readonly Run[], index: number): boolean {
  const { status } = runs[index];
  if (status === "or") {
    const start = runs.findIndex(({ runsIf }, i) => i > index && runsIf === "failure");
    const end = runs.findIndex(({ runsIf }, i) => i > start && runsIf !== "failure");
    const handler = runs.slice(start, end < 0 ? undefined : end);
    // A variable may carry the failure to the script's end.
    return start >= 0 && !handler.some((run) => failsOnPurpose(run) || !run.program);
  }
  const setting = ({ argv }: Run, i: number) => i < index && /^set [-+]\w*e/.test(argv.join(" "));
  return status === "sequence" && runs.findLast(setting)?.argv[1][0] === "+" &&
    !runs.slice(index).some(failsOnPurpose);
}

/** The tool itself, in `python -m mypy`, `${PREFIX}mypy`, `node node_modules/.bin/tsc` and the like. */
function withoutLauncher({ program, argv }: Run): string[] {
  const args = argv.slice(1);
  const isPython = /^(python[\d.]*|py)$/.test(program) || program === UNKNOWN;
  if (isPython && args.includes("-m")) {
    return args.slice(args.indexOf("-m") + 1).concat(args.at(-1) === "-m" ? "" : []);
  }
  if (/^(node|php)$/.test(program) && /(\/\.?bin)\/[\w.-]+$/.test(args[0])) {
    return [basename(args[0], ".js"), ...args.slice(1)];
  }
  if (program === "cargo" && args[0] === "+stable") return [program, ...args.slice(1)];
  return [program.replace(/^\0(?=\w)/, ""), ...args];
}
