// The steps of a command line that bear on what it publishes, with aliases and scripts spelled out.
import { isDirectory, readText } from "../../platform/files.ts";
import { gitOutput } from "../../platform/git.ts";
import { singleQuoted } from "../../platform/text.ts";
import { trace } from "../follow.ts";
import { nameSet, parseOptions } from "../options.ts";
import { type Command, type GitCall, isKnown, type Run } from "../run.ts";
import { locate, type Start } from "../state.ts";
import { pushOptions } from "./call.ts";

const MAX_DEPTH = 3;
const MAX_SCRIPT_BYTES = 256 << 10;
/** No alias can hide these, so git is not asked. */
const BUILT_IN = nameSet(
  "add am apply blame branch checkout cherry-pick clean clone commit config diff fetch grep help " +
    "init log ls-files merge mv pull push rebase remote reset restore rev-parse revert rm show " +
    "stash status submodule switch tag worktree",
);

export interface LineStep {
  readonly run: Run;
  readonly cwd: string;
  readonly git?: GitCall;
  /** Set when it sends commits to others. */
  readonly publishes?: Publication;
}

export interface Publication {
  readonly kind: "push" | "pull request";
  /** What is sent, by git's names. */
  readonly sources: readonly string[];
  readonly alsoSends?: "branches" | "tags";
  /** The branch that a pull request names as its target. */
  readonly base?: string;
}

export interface LineSteps {
  readonly steps: readonly LineStep[];
  /** By absolute path, the text of files that the line writes. */
  readonly written: ReadonlyMap<string, string>;
  readonly start: Start;
}

export async function stepsOf(command: Command, start: Start): Promise<LineSteps> {
  const { runs, files } = await trace(command, start);
  return { steps: await spelledOut(runs, start), written: files, start };
}

export async function spelledOut(
  runs: readonly Run[],
  start: Start,
  depth: number = MAX_DEPTH,
): Promise<LineStep[]> {
  const steps: LineStep[] = [];
  for (const run of runs.filter(({ remote }) => !remote)) {
    const { git } = run;
    const cwd = git?.cwd ?? run.cwd;
    const text = depth > 0 && (git ? await aliasOf(git) : scriptOf(run, start));
    if (text) {
      const inner = await trace({ text, shell: "posix" }, { ...start, cwd });
      steps.push(...await spelledOut(inner.runs, start, depth - 1));
    } else {
      const publishes = git ? pushOf(git) : pullRequestOf(run);
      steps.push({ run, git, cwd, publishes });
    }
  }
  return steps;
}

/** The text of a shell script that the run starts, if that may publish. */
function scriptOf({ program, argv, cwd, handsOn }: Run, start: Start): string | undefined {
  const isShell = /^(ba|da|z)?sh$/.test(program);
  const word = isShell ? parseOptions(argv.slice(1), "-o").operands[0] : argv[0];
  if (handsOn || !word || !(isShell || word.includes("/"))) return undefined;
  const text = readText(locate(word, cwd, start), MAX_SCRIPT_BYTES) ?? "";
  const isScript = isShell || /^#!.*\b(ba|da|z)?sh\b/.test(text);
  return isScript && /\b(push|[pm]r create)\b/.test(text) ? text : undefined;
}

async function aliasOf({ verb, args, cwd }: GitCall): Promise<string | undefined> {
  if (BUILT_IN.has(verb) || !/^[\w-]+$/.test(verb) || !isDirectory(cwd)) return undefined;
  const alias = await gitOutput(cwd, ["config", "--get", `alias.${verb}`]);
  const quoted = args.map((arg) => isKnown(arg) ? singleQuoted(arg) : `"$_"`);
  return alias && [alias[0] === "!" ? alias.slice(1) : `git ${alias}`, ...quoted].join(" ");
}

function pushOf({ verb, args }: GitCall): Publication | undefined {
  const options = pushOptions(args);
  if (verb !== "push" || options.has("-n --dry-run -d --delete")) return undefined;
  const refspecs = options.operands.slice(1).filter((word) => word !== "tag");
  const sendsAll = options.has("--all --branches --mirror") || refspecs.join().includes("*");
  const alsoSends = sendsAll ? "branches" : options.has("--tags") ? "tags" : undefined;
  const sources = refspecs.map((refspec) => refspec.replace(/^\+/, "").split(":")[0])
    .filter((source) => source && !source.includes("*"))
    // As in `git push origin "$(git branch --show-current)"`.
    .map((source) => isKnown(source) ? source : "HEAD");
  if (refspecs.length === 0 && !alsoSends) sources.push("HEAD");
  return sources.length > 0 || alsoSends ? { kind: "push", sources, alsoSends } : undefined;
}

const TEXTS = "-R --repo -t --title -l --label -a --assignee -m --milestone";
const FORGES: Readonly<Record<string, Record<"noun" | "base" | "head" | "texts", string>>> = {
  gh: { noun: "pr", base: "-B --base", head: "-H --head", texts: "-b --body -F --body-file -r" },
  glab: { noun: "mr", base: "-b --target-branch", head: "-s --source-branch", texts: "-d" },
};

function pullRequestOf({ program, argv }: Run): Publication | undefined {
  if (!Object.hasOwn(FORGES, program)) return undefined;
  const { noun, base, head, texts } = FORGES[program];
  const options = parseOptions(argv.slice(1), [TEXTS, base, head, texts].join(" "));
  const [first, second] = options.operands;
  const isNew = first === noun && (second === "create" || second === "new");
  if (!isNew || options.has("--dry-run -h --help")) return undefined;
  const known = (word?: string) => word && isKnown(word) ? word : undefined;
  const source = known(options.value(head))?.split(":").at(-1) ?? "HEAD";
  return { kind: "pull request", sources: [source], base: known(options.value(base)) };
}
