// What a program is run for. Most commands only look, build or test: they need no snapshot, and
// when their shape is plain they need no parser either, which is most of the guard's time.
import { ofEveryLanguage, RUNNER_NAMES } from "../stacks/languages.ts";
import { byName, nameSet, parseOptions } from "./options.ts";
import { taskCall } from "./tasks.ts";

/**
 * From the least to the most that a command may do:
 * - `looks`: it changes no file in the work tree, and runs no test.
 * - `checks`: it builds or tests, or shows how CI did, and leaves sources alone.
 * - `upkeep`: it may rewrite sources, as a formatter or a commit's hook does, but no rule of the
 *   guard objects to that.
 * - `installs`: a package manager changes manifests and lockfiles. It takes the parser to tell.
 * - `unknown`: anything else.
 */
export type Purpose = typeof PURPOSES[number];
const PURPOSES = ["looks", "checks", "upkeep", "installs", "unknown"] as const;

export const furthest = (purposes: readonly Purpose[]): Purpose =>
  PURPOSES.findLast((purpose) => purposes.includes(purpose)) ?? "unknown";

export const leavesSources = (purpose: Purpose): boolean =>
  purpose === "looks" || purpose === "checks";

const VIEWERS = "cd pwd ls cat tac head tail wc nl cut tr column diff cmp comm od stat file du " +
  "df grep egrep fgrep rg jq echo printf which true false test [ : sleep date ps pgrep lsof seq " +
  "basename dirname realpath readlink whoami uname";
const CHECKERS = [...RUNNER_NAMES, ...ofEveryLanguage((language) => language.readOnlyCheckers)]
  .join(" ");

/** By the words that begin a command: the words that may come next, with their purpose. */
export const KNOWN: Readonly<Record<string, Partial<Record<Purpose, string>>>> = {
  "": { looks: VIEWERS, checks: CHECKERS },
  "git": {
    looks: "status diff log show add blame grep ls-files ls-tree ls-remote rev-parse rev-list " +
      "branch fetch remote merge-base cat-file check-ignore describe shortlog for-each-ref",
  },
  "git stash": { looks: "list show" },
  "git worktree": { looks: "list" },
  "gh pr": { looks: "list diff", checks: "view checks status" },
  "gh issue": { looks: "view list" },
  "gh repo": { looks: "view" },
  "gh run": { checks: "view list watch" },
  ...Object.assign({}, ...ofEveryLanguage((language) => language.commands)),
};

const REWRITES = /^(?:-u$|-+D?(?:[\w.]+-)*(?:fix|update|write|apply|accept|bless|output))/i;
const FORCES_BRANCH = /^(?:-[a-zA-Z]*[DMCf]|--forc)/;
const CHECKING_TASK =
  /^(?:tests?|spec|build|compile|assemble|package|verify|type-?check|dev)(?:[:_-][\w:-]+)?$/;
const REWRITING_TASK = /fix|update|write|snap|golden|gen|bless|accept/;
/** Many projects have these fix what they find. */
const UPKEEP_TASK = /^(?:lint|check|fmt|format)(?::\w+)?$/;

function purposeOfTask(name: string): Purpose {
  if (CHECKING_TASK.test(name)) return REWRITING_TASK.test(name) ? "upkeep" : "checks";
  return UPKEEP_TASK.test(name) ? "upkeep" : "unknown";
}

const purposeOfTasks = (names: readonly string[]): Purpose =>
  furthest(names.filter((name) => name !== "clean").map(purposeOfTask));

type Reader = (args: readonly string[]) => Purpose;

const looksUnless = (writing: RegExp): Reader => (args) =>
  args.some((arg) => writing.test(arg)) ? "unknown" : "looks";

const buildsWithGoals: Reader = (args) => {
  const goals = parseOptions(args, "-D -P -f -p -x -pl --projects --tests").operands;
  return purposeOfTasks(goals.map((goal) => goal.replace(/^:(?:[\w-]+:)*/, "")));
};

/** Programs whose arguments decide. */
export const READERS: ReadonlyMap<string, Reader> = byName<Reader>({
  "sort tree": looksUnless(/^(?:-[^-]*o|--o|--compress)/),
  find: looksUnless(/^-(?:exec|ok|delete|fprint|fls)/),
  awk: looksUnless(/>|\||system|^-[-fi]/),
  uniq: (args) => parseOptions(args).operands.length < 2 ? "looks" : "unknown",
  sed: ([quiet, script = "", ...files]) =>
    quiet === "-n" && /^(?:(?:[\d$]+|\/[^/\\]*\/)(?:,(?:[\d$+]+|\/[^/\\]*\/))?p;? ?)+$/.test(script)
      ? looksUnless(/^-/)(files)
      : "unknown",
  [ofEveryLanguage((language) => language.goalRunners).join(" ")]: buildsWithGoals,
});

function listed(words: readonly string[]): Purpose | undefined {
  for (let i = 0; i < 3 && /^\S+$/.test(words[i] ?? ""); i++) {
    const before = words.slice(0, i).join(" ");
    const next = Object.hasOwn(KNOWN, before) ? KNOWN[before] : {};
    const found = PURPOSES.find((purpose) => ` ${next[purpose] ?? ""} `.includes(` ${words[i]} `));
    if (found) return found;
  }
}

export type RunnerTest = (program: string, args: readonly string[]) => boolean;

/** The purpose of one program, given by its bare name, with its arguments. */
export function purposeOfProgram(words: readonly string[], isTestRunner?: RunnerTest): Purpose {
  const [program = "", ...args] = words;
  if (/^python[\d.]*$/.test(program) && args[0] === "-m") {
    return purposeOfProgram(args.slice(1), isTestRunner);
  }
  if (program === "git" && args.some((arg) => /^--out/.test(arg))) return "unknown";
  if (program === "git" && args[0] === "branch" && args.some((arg) => FORCES_BRANCH.test(arg))) {
    return "unknown";
  }
  if (program === "git" && args[0] === "commit") {
    return args.length === 3 && /^-a?m$/.test(args[1]) ? "upkeep" : "unknown";
  }
  if (program === "gh" && args[0] === "api") {
    return args.some((arg) => /^(?:-[XfF]|--(?:method|input|(?:raw-)?field))/.test(arg))
      ? "unknown"
      : "checks";
  }
  const tasks = taskCall(program, args)?.names ?? [];
  const purpose = listed(words) ?? READERS.get(program)?.(args) ??
    (tasks.length > 0
      ? purposeOfTasks(tasks)
      : isTestRunner?.(program, args)
      ? "checks"
      : "unknown");
  return purpose === "checks" && args.some((arg) => REWRITES.test(arg)) ? "upkeep" : purpose;
}

const MAX_PLAIN_LENGTH = 4000;
/** A separator, a redirect that touches no file, or a word in which nothing expands but a glob. */
const PLAIN_TOKEN =
  /[ \t]*(?:(&&|\|\|?|[;\n]|$)|(?:2>&1|[2&]?> ?\/dev\/null)(?=[\s;|]|$)|((?:[\w@%+=:,./*?~^-]|'[^']*'|"(?:[^"$`\\]|\\.|\$(?=["|]))*")+)(?![<>]))/gy;
/** What comes before a program's name without changing what it does. */
const PLAIN_PREFIX =
  /^(?:timeout \d+[sm]? )?(?:rtk (?=git |gh ))?(?:(?:npx|bunx|(?:uv|poetry) run|(?:pnpm|bundle) exec) )?(?:git -C \S+ )?/;
const BUILD_WRAPPERS = nameSet("./gradlew ./mvnw");

function purposeOfPlainWords(words: readonly string[]): Purpose {
  const shape = words.slice(0, 5).map((word) => word.replace(/\s|^$/g, "_")).join(" ");
  const [prefix = ""] = PLAIN_PREFIX.exec(shape) ?? [];
  const rest = words.slice(prefix.split(" ").length - 1);
  if (prefix.includes("git -C")) rest.unshift("git");
  if (BUILD_WRAPPERS.has(rest[0])) rest[0] = rest[0].slice(2);
  // An option can make these run a program or code, as in `pnpm --package test dlx …`.
  const hidesVerb = /^(?:npm|pnpm|yarn|bun|deno|node|mise)$/.test(rest[0]) && rest[1]?.[0] === "-";
  return hidesVerb ? "unknown" : purposeOfProgram(rest);
}

/** The purpose of a POSIX line of plain words. It is `unknown` for one that needs the parser. */
export function purposeOfPlainLine(text: string): Purpose {
  if (text.length > MAX_PLAIN_LENGTH) return "unknown";
  const commands: string[][] = [[]];
  let length = 0;
  for (const [token, separator, word] of text.matchAll(PLAIN_TOKEN)) {
    length += token.length;
    if (separator) commands.push([]);
    else if (word) commands.at(-1)?.push(word.replace(/'([^']*)'|"((?:[^"\\]|\\.)*)"/g, "$1$2"));
  }
  if (length < text.length) return "unknown";
  return furthest(commands.filter((words) => words.length > 0).map(purposeOfPlainWords));
}
