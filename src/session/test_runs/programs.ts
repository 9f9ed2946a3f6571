// One program and its arguments to what it is, as far as tests go.
import { basename, extname } from "../../platform/paths.ts";
import { anyOf } from "../../platform/patterns.ts";
import {
  byName,
  isKnown,
  nameSet,
  parseOptions,
  programName,
  readGitCall,
  type TaskCall,
  taskCall,
} from "../../shell/mod.ts";
import { byConvention, type Ecosystem, ECOSYSTEMS } from "../../stacks/conventions.ts";
import { RUNNER_NAMES } from "../../stacks/languages.ts";
import { type Certainty, certaintyOfName, INERT, mentionsTests } from "./names.ts";

export type Role =
  | {
    readonly kind: "runner";
    readonly ecosystem: Ecosystem;
    readonly doesMore: boolean;
    readonly program: string;
    readonly args: readonly string[];
  }
  /** A runner told to list, compile or skip. */
  | { readonly kind: "dry-run" }
  | { readonly kind: "tasks"; readonly call: TaskCall }
  /** A file of the project's, which may be a shell script. */
  | { readonly kind: "script"; readonly path: string; readonly certainty: Certainty }
  /** A git command that runs the repository's hooks. */
  | { readonly kind: "hooked"; readonly hook: "pre-commit" | "pre-push" }
  | { readonly kind: "other"; readonly certainty: Certainty }
  | { readonly kind: "inert" };

const RUNNERS = Map.groupBy(
  ECOSYSTEMS.flatMap((ecosystem) =>
    ecosystem.runners.flatMap((runner) =>
      runner.programs.split(" ").map((program) => ({ program, runner, ecosystem }))
    )
  ),
  ({ program }) => program,
);

export const isRunner = (program: string): boolean => RUNNERS.has(program);

const MAX_ARGUMENTS_LENGTH = 2000;
const ONLY_INFORMS = / (?:--help|-h|--version) /;
const ONLY_LISTS = / --(?:list(?:Tests|-tests)?|gtest_list_tests|collect-only|co|dry-run|no-run) /;
const MANAGES =
  /^(?:add|install|uninstall|remove|update|upgrade|sync|show|list|search|info|create|new|get|delete)$/;
const SHELLS = nameSet("sh bash zsh dash ksh pwsh powershell");
const INTERPRETER = new RegExp(`^(?:${anyOf(...byConvention((it) => it.interpreters)).source})$`);
const INTERPRETER_OPTIONS = "-m -c -e --eval -p -r --require --import --loader -W -X -I -d";
const LAUNCHERS = new Map(byConvention(({ launchers = {} }) => [...byName(launchers)]));

/** Looking at CI shows how tests went somewhere that the record cannot see. */
const SEES_CI =
  /^(?:gh (?:pr checks|run (?:view|watch|list)|pr (?:status|view .*(?:statusCheck|checks))|api .*(?:check-|actions\/|\/status))|glab (?:ci|pipeline) |az pipelines |circleci |bk build |act |(?:curl|wget) .*(?:check-runs|actions\/runs|\/pipelines|testReport))/;

export function roleOf(argv: readonly string[], stdin: string = ""): Role {
  const [spelled = "", ...args] = argv;
  if (!isKnown(basename(spelled))) return { kind: "other", certainty: "possible" };
  const program = programName(spelled);
  const joined = joinedOf(args);
  const isLocal = /[/\\]/.test(spelled) &&
    !/^\/(?:usr|bin|opt)\/|(?:\.bin|venv\/bin|vendor\/bin)\//.test(spelled);
  if (SEES_CI.test(program + joined)) return { kind: "other", certainty: "possible" };
  if (!program || (INERT.has(program) && !isLocal)) return { kind: "inert" };
  if (program === "git") return roleOfGit(argv);
  if (ONLY_INFORMS.test(joined)) return { kind: "dry-run" };

  const runner = asRunner(program, args);
  if (runner) return runner;
  const inner = launched(program, args);
  if (inner) return roleOf(inner);
  if (ONLY_LISTS.test(joined)) return { kind: "dry-run" };
  const call = taskCall(program, args);
  const runsFile = /^(?:bun|deno)$/.test(program) &&
    args.some((arg) => /\.[cm]?[jt]sx?$/.test(arg)) &&
    !/^(?:task|check|lint|fmt|build|bundle|cache|compile|doc)$/.test(args[0]);
  if (call && !runsFile) return { kind: "tasks", call };
  if (SHELLS.has(program) || spelled === "source") return roleOfShell(args);
  if (INTERPRETER.test(program)) return roleOfInterpreter(args, stdin);
  if (RUNNERS.has(program)) return { kind: "other", certainty: "unlikely" };
  if (isLocal && isTrialBuild(spelled, args)) {
    return {
      kind: "script",
      path: spelled,
      certainty: TEMPORARY.test(spelled) ? "unlikely" : "faint",
    };
  }
  if (isLocal) return asScript(spelled, args, "faint");
  return { kind: "other", certainty: certaintyOfStranger(program, args) };
}

const joinedOf = (args: readonly string[]): string =>
  ` ${args.join(" ").slice(0, MAX_ARGUMENTS_LENGTH)} `;

function asRunner(program: string, args: readonly string[]): Role | undefined {
  const joined = joinedOf(args);
  const fitting = RUNNERS.get(program)?.filter(({ runner }) => runner.when?.test(joined) ?? true);
  if (!fitting?.length) return undefined;
  const [found] = fitting.filter(({ runner }) => !runner.unless?.test(joined));
  if (!found) return { kind: "dry-run" };
  const { ecosystem, runner: { doesMore = false } } = found;
  return { kind: "runner", ecosystem, doesMore, program, args };
}

/** The command inside `python -m x`, `node_modules/.bin/x` run by Node, `yarn x` and the like. */
function launched(program: string, args: readonly string[]): string[] | undefined {
  const isTool = (word: string = "") =>
    RUNNERS.has(word) || /^(?:tox|nox|coverage|invoke|rake)$/.test(word);
  if (program === "coverage" && args[0] === "run") return ["python", ...args.slice(1)];
  if (INTERPRETER.test(program) && program !== "bun") {
    const module = args.indexOf("-m");
    const [file = "", ...rest] = module >= 0 && /^py/.test(program)
      ? args.slice(module + 1)
      : parseOptions(args, INTERPRETER_OPTIONS, { leading: true }).operands;
    const tool = /node_modules\/(?:\.bin\/)?([\w-]+)/.exec(file)?.[1] ??
      programName(file).replace(/\.phar$/, "");
    return isTool(tool) || (module >= 0 && INERT.has(tool)) ? [tool, ...rest] : undefined;
  }
  const launcher = LAUNCHERS.get(program);
  if (!launcher) return undefined;
  const { operands } = parseOptions(args, launcher.valued, { leading: true });
  if (launcher.verbs === undefined) return operands;
  const rest = launcher.verbs.split(" ").includes(operands[0]) ? operands.slice(1) : operands;
  const command = rest[0] === "--" ? rest.slice(1) : rest;
  // The word may also be a script of the project's that shares a runner's name.
  const isRun = asRunner(command[0], command.slice(1)) !== undefined;
  return isRun ? command : undefined;
}

function roleOfGit(argv: readonly string[]): Role {
  const { verb, args: rest } = readGitCall({ argv, cwd: "/", assignments: new Map() });
  if (rest.includes("--no-verify")) return { kind: "inert" };
  if (verb === "commit" || verb === "push") return { kind: "hooked", hook: `pre-${verb}` };
  const runsOthers = /^(?:rebase|bisect|submodule)$/.test(verb) && rest.some(mentionsTests);
  return runsOthers ? { kind: "other", certainty: "faint" } : { kind: "inert" };
}

function roleOfShell(args: readonly string[]): Role {
  if (args[0] === "-n") return { kind: "inert" };
  const start = args.findIndex((arg) => !arg.startsWith("-"));
  if (start < 0) return { kind: "other", certainty: "faint" };
  return asScript(args[start], args.slice(start + 1), "faint");
}

function roleOfInterpreter(args: readonly string[], stdin: string): Role {
  const options = parseOptions(args[0] === "run" ? args.slice(1) : args, INTERPRETER_OPTIONS, {
    leading: true,
  });
  if (
    /^(?:--check|-l)$/.test(args[0]) ||
    /^(?:py_compile|compileall)$/.test(options.value("-m") ?? "")
  ) {
    return { kind: "inert" };
  }
  const [file = "-", ...rest] = options.has("-m")
    ? [...options.values("-m"), ...options.operands]
    : options.operands;
  const code = options.value("-c -e --eval -p") ?? (file === "-" ? stdin : undefined);
  if (code === undefined) return asScript(file, rest, "unlikely");
  if (ECOSYSTEMS.some(({ inlineRun }) => inlineRun?.test(code))) {
    return { kind: "other", certainty: "possible" };
  }
  return /\bassert\b|subprocess|child_process/.test(code)
    ? { kind: "other", certainty: "faint" }
    : { kind: "inert" };
}

const TEMPORARY = /(?:^|[/\\])te?mp[/\\]/i;

/** `/tmp/shop-test orders list`: the product, built to be tried out. Tests take no subcommand. */
function isTrialBuild(path: string, args: readonly string[]): boolean {
  const name = programName(path);
  const affix = TEMPORARY.test(path) ? /^test[-_]|[-_]test$/ : /[-_]test$/;
  const product = name.replace(affix, "");
  const verb = args.find((arg) => !arg.startsWith("-")) ?? "";
  return product !== name && /^(?!run$)[\w-]+$/.test(product) && !/\.(?:bat|cmd)$/i.test(path) &&
    (certaintyOfName(product) ?? "unlikely") === "unlikely" &&
    /^[a-z][a-z-]*$/.test(verb) && (certaintyOfName(verb) ?? "unlikely") === "unlikely";
}

/** `test_build.py` and `deploy.test.ts` are tests of chores. */
export const isSingleTest = (path: string): boolean =>
  /^test_.*\.py$|[._](?:test|spec)\.(?!sh)\w+$/.test(basename(path));

function asScript(path: string, args: readonly string[], otherwise: Certainty): Role {
  const [verb = ""] = args;
  const byVerb = /^[\w:-]+$/.test(verb) && !verb.startsWith("-")
    ? certaintyOfName(verb)
    : undefined;
  const name = basename(path.replaceAll("\\", "/"), extname(path));
  const inTestFolder = /(?:^|\/)(?:tests?|spec|e2e)\/(?:[\w-]+\/)?[\w.-]+$/.test(path);
  const runsAll = inTestFolder && /^(?:run(?:ner)?(?:[-_]?all)?|all|main|suite)$/.test(name);
  const byName = isSingleTest(path) || runsAll
    ? "certain"
    : certaintyOfName(name) ?? (inTestFolder ? "possible" : undefined);
  const certainty = byName === "certain" ? byName : byVerb ?? byName ?? otherwise;
  return { kind: "script", path, certainty };
}

function certaintyOfStranger(program: string, args: readonly string[]): Certainty {
  const words = args.filter((arg) => !arg.startsWith("-"));
  if (/^(?:docker|podman|docker-compose|kubectl)$/.test(program)) {
    const starts = words.slice(0, 4).some((word) => /^(?:run|up|exec|start|build)$/.test(word));
    if (!starts || args.includes("-d")) return "unlikely";
    if (args.some(mentionsTests)) return "possible";
    return words.includes("build") ? "unlikely" : "faint";
  }
  if (program === "gh" || words.slice(0, 3).some((word) => MANAGES.test(word))) return "unlikely";
  // A wrapper that is not known here, with a runner among its arguments.
  const wrapsRunner = words.slice(0, 6).some((word) => {
    const [, inner = ""] = /\b(\w+)[ :](?:run )?test\b/.exec(word.slice(0, MAX_ARGUMENTS_LENGTH)) ??
      [];
    return RUNNER_NAMES.includes(word) || RUNNERS.has(inner) || taskCall(inner, []);
  });
  if (wrapsRunner || mentionsTests(program) || words.slice(0, 3).includes("test")) {
    return "possible";
  }
  // Every language has a runner that is not known here: `julia -e 'Pkg.test()'`, `godot --run-tests`.
  return args.some(mentionsTests) ? "faint" : "unlikely";
}
