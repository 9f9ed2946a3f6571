import type { RuleName } from "../config/model.ts";
import { isDirectory, readText } from "../platform/files.ts";
import { isAbsolute } from "../platform/paths.ts";
import { repositoryRoot } from "../platform/repository.ts";
import { type Denial, levelOf } from "../protection/denial.ts";
import type { Loss } from "../protection/losses/loss.ts";
import { dry, type Scope } from "../protection/scope.ts";
import { matchingCommand } from "./command_patterns.ts";
import { changesOf } from "./effects/changes.ts";
import { trace as traceLine } from "./follow.ts";
import { newGlob } from "./glob.ts";
import { LimitExceeded, MAX_PATHS } from "./limits.ts";
import type { Line, LineChange } from "./line.ts";
import { mayLose, RULES } from "./rules/mod.ts";
import type { Command, Run } from "./run.ts";

const MAX_REMEMBERED = 200;
const MAX_QUESTIONS = 100;
const MAX_SEARCHED = 20_000;
const MAX_DENIALS = 20;
const MAX_SCRIPT_BYTES = 1 << 20;

export interface JudgedRun {
  readonly run: Run;
  readonly changes: readonly LineChange[];
  readonly denials: Denial[];
  readonly losses: readonly Loss[];
  /** The entry of `allowedCommands` that it matches. */
  readonly allowedBy?: string;
}

export interface CommandJudgement {
  readonly steps: readonly JudgedRun[];
  readonly denials: readonly Denial[];
}

const withLosses = () => import("./losses.ts");

/**
 * Works out what the command would do, and what is wrong with that. Nothing of it is run.
 * `otherFolders` are where else it may run: what it would lose there is only kept.
 */
export async function judgeCommand(
  command: Command,
  cwd: string,
  scope: Scope,
  otherFolders?: () => Promise<readonly string[]>,
): Promise<CommandJudgement> {
  const unset = new Set<string>();
  const { steps, limit } = await judgeSteps(command, startAt(cwd, scope, command, unset), scope);
  const destroys = steps.some(({ run, changes }) =>
    mayLose(run, changes) ||
    run.effects.some(({ recursive, kind }) => kind === "delete" || (recursive && kind !== "read"))
  );
  const surmised: Loss[] = [];
  for (const folder of destroys && await otherFolders?.() || []) {
    const there = await judgeSteps(command, startAt(folder, scope, command), scope);
    surmised.push(...there.steps.flatMap(({ losses }) => losses));
  }
  await settleLosses(steps, surmised.map((loss) => ({ ...loss, isSurmised: true })), scope);
  const denials = [...limit ? [tooLarge(limit)] : [], ...steps.flatMap(({ denials }) => denials)];
  const isStopped = () => denials.some((it) => /ask|block/.test(levelOf(it, scope.config)));
  if (destroys && unset.size > 0 && !isStopped()) {
    denials.push(...await withEmptyVariables(command, cwd, scope, unset));
  }
  // To say that a copy is kept is to say that the call runs.
  const isNotice = (it: Denial) => it.rule === "kept-work" && levelOf(it, scope.config) === "warn";
  return { steps, denials: isStopped() ? denials.filter((it) => !isNotice(it)) : denials };
}

/** `limit` is one that the line is past. */
async function judgeSteps(command: Command, start: Line["start"], scope: Scope) {
  const trace = await traceLine(command, start);
  const stopsAtLimit = /ask|block/.test(scope.config.rules["too-large"]);
  if (trace.exceeded && stopsAtLimit) return { steps: [], limit: trace.exceeded };
  let questions = 0;
  const earlier: Run[] = [];
  const changes: LineChange[] = [];
  const mayAskGit = () => ++questions <= MAX_QUESTIONS;
  const searchable = { entries: MAX_SEARCHED };
  const line: Line = { scope, command, start, trace, earlier, changes, mayAskGit, searchable };
  const steps: JudgedRun[] = [];
  let blocks = 0;
  let paths = 0;
  try {
    for (const run of trace.runs) {
      const own = await changesOf(run, line);
      paths += own.filter(({ isMatch }) => !isMatch).length;
      if (paths > MAX_PATHS && stopsAtLimit) {
        return { steps: [], limit: `names more than ${MAX_PATHS} paths` };
      }
      const step = await judgeRun(run, own, line);
      steps.push(step);
      blocks += step.denials.filter((denial) => isBlock(denial, scope)).length;
      if (blocks >= MAX_DENIALS) break;
      remember(earlier, [run]);
      remember(changes, step.changes);
    }
  } catch (error) {
    if (!(error instanceof LimitExceeded)) throw error;
    return { steps, limit: error.message };
  }
  return { steps, limit: trace.exceeded };
}

const isBlock = (denial: Denial, { config }: Scope) => levelOf(denial, config) === "block";

async function judgeRun(run: Run, changes: readonly LineChange[], line: Line): Promise<JudgedRun> {
  const { scope } = line;
  const allowedBy = matchingCommand(scope.config.allowedCommands, run, false);
  const found: Denial[] = [];
  for (const [applies, load] of RULES) {
    if (applies(run, changes, line)) found.push(...await (await load()).rule(run, changes, line));
  }
  let losses: Loss[] = [];
  const denials = () => inForce(found, { run, allowedBy }, scope);
  if (mayLose(run, changes) && !denials().some((it) => isBlock(it, scope))) {
    const { lossesOf, NoAnswer, unknownLoss } = await withLosses();
    try {
      losses = await lossesOf(run, changes, line);
    } catch (error) {
      if (!(error instanceof NoAnswer)) throw error;
      found.push(unknownLoss(error, run.git !== undefined));
    }
  }
  const all = denials();
  // Deleting home also deletes Clawback's files, which goes without saying.
  const isSweeping = all[0]?.rule.startsWith("recursive-") && isBlock(all[0], scope);
  return { run, changes, allowedBy, losses, denials: isSweeping ? all.slice(0, 1) : all };
}

function inForce(
  found: readonly Denial[],
  { run, allowedBy }: Pick<JudgedRun, "run" | "allowedBy">,
  { config }: Scope,
) {
  const { rules = [], allowedCommands = [] } = config.firm ?? {};
  const isLifted = ({ rule }: Denial) =>
    allowedBy !== undefined && rule !== "self-protection" &&
    (!rules.includes(rule) || matchingCommand(allowedCommands, run, false) !== undefined);
  return found.filter((denial) => levelOf(denial, config) !== "off" && !isLifted(denial));
}

/** All of a line's losses are judged together, so that one copy is made, and none for a denial. */
async function settleLosses(steps: readonly JudgedRun[], more: readonly Loss[], scope: Scope) {
  const losses = [...steps.flatMap(({ losses }) => losses), ...more];
  if (losses.length === 0) return;
  const isDenied = steps.some(({ denials }) => denials.some((it) => isBlock(it, scope)));
  const findings = await (await withLosses()).judgeLosses(losses, isDenied ? dry(scope) : scope);
  for (const step of steps) {
    const found = step.losses.flatMap((loss) => findings.get(loss) ?? []);
    step.denials.push(...inForce(found, step, scope));
  }
}

const SWEEPS: readonly RuleName[] = [
  "recursive-delete",
  "recursive-permissions",
  "lost-work",
  "lost-data",
  "git-discard",
];
/** The script stops at an unset variable, or may get its value from somewhere unseen. */
const MAY_SET = /\bset -\w*u|\b(nounset|source|eval|getopts|printf -v|let)\b|(^|[\s;&|(])\. /;
const SHELLS_OWN = /^(\W|\d|_$|BASH|ZSH|RANDOM|[EP]?[UP]ID|SECONDS|LINENO|OLDPWD|HOSTNAME|OSTYPE)/;

/** An agent's shell starts afresh for each call, so `rm -rf "$OUT"/*` may well mean `/*`. */
async function withEmptyVariables(command: Command, cwd: string, scope: Scope, unset: Set<string>) {
  if (command.shell !== "posix" || MAY_SET.test(command.text)) return [];
  const usual = startAt(cwd, scope, command);
  const env = (name: string) => unset.has(name) ? "" : usual.env?.(name);
  const { steps } = await judgeSteps(command, { ...usual, env }, scope);
  await settleLosses(steps, [], dry(scope));
  const names = [...unset].slice(0, 3).map((name) => `$${name}`).join(" or ");
  return steps.flatMap(({ denials }) => denials).filter(({ rule }) => SWEEPS.includes(rule))
    .map((denial): Denial => ({
      rule: denial.rule,
      level: "ask",
      harm: `Nothing here sets ${names}. ${denial.harm}`,
      instead: "Set the variable in the same command, or write `${NAME:?}`.",
      undoable: false,
    }));
}

function remember<T>(latest: T[], items: readonly T[]): void {
  latest.push(...items.slice(-MAX_REMEMBERED));
  latest.splice(0, latest.length - MAX_REMEMBERED);
}

/** `unset` is given the variables that the line uses and nothing sets. */
function startAt(cwd: string, { machine }: Scope, { shell }: Command, unset?: Set<string>) {
  return {
    cwd,
    home: machine.home,
    windows: machine.os === "windows",
    // Only what names a place is taken from the environment, so that no secret reaches a message.
    env(name) {
      const value = machine.env(name);
      if (!value && /^\w+$/.test(name) && !SHELLS_OWN.test(name)) unset?.add(name);
      return value && (isAbsolute(value) || /^(USER|USERNAME|SystemDrive)$/i.test(name))
        ? value
        : undefined;
    },
    disk: {
      glob: newGlob(shell === "powershell"),
      read: (path, maxBytes = MAX_SCRIPT_BYTES) => readText(path, maxBytes),
      isFolder: isDirectory,
      repositoryRoot,
    },
  } satisfies Line["start"];
}

function tooLarge(limit: string): Denial {
  return {
    rule: "too-large",
    harm: `This command ${limit}, so what it would do cannot be checked.`,
    instead: "Split it into smaller commands, or write the data with a file tool.",
  };
}
