import { readText } from "../platform/files.ts";
import { isAbsolute } from "../platform/paths.ts";
import { repositoryRoot } from "../platform/repository.ts";
import type { Denial } from "../protection/denial.ts";
import type { Scope } from "../protection/scope.ts";
import { matchingCommand } from "./command_patterns.ts";
import { changesOf } from "./effects/changes.ts";
import { trace as traceLine } from "./follow.ts";
import { newGlob } from "./glob.ts";
import { MAX_PATHS } from "./limits.ts";
import type { Change, Line } from "./line.ts";
import { RULES } from "./rules/mod.ts";
import type { Command, Run } from "./run.ts";

const MAX_REMEMBERED = 200;
const MAX_QUESTIONS = 100;
const MAX_SEARCHED = 20_000;
const MAX_DENIALS = 20;
const MAX_SCRIPT_BYTES = 1 << 20;

export interface JudgedRun {
  readonly run: Run;
  readonly changes: readonly Change[];
  readonly denials: readonly Denial[];
  /** The entry of `allowedCommands` that it matches. */
  readonly allowedBy?: string;
}

export interface Judgement {
  readonly steps: readonly JudgedRun[];
  readonly denials: readonly Denial[];
}

/** Works out what the command would do, and what is wrong with that. Nothing of it is run. */
export async function judgeCommand(
  command: Command,
  cwd: string,
  scope: Scope,
  authorsOf?: Line["authorsOf"],
): Promise<Judgement> {
  const start = startAt(cwd, scope, command.shell === "powershell");
  const trace = await traceLine(command, start);
  if (trace.exceeded && scope.config.rules["too-large"] === "block") {
    return { steps: [], denials: [tooLarge(trace.exceeded)] };
  }
  let questions = 0;
  const earlier: Run[] = [];
  const changes: Change[] = [];
  const mayAskGit = () => ++questions <= MAX_QUESTIONS;
  const searchable = { entries: MAX_SEARCHED };
  const line: Line = { scope, authorsOf, start, trace, earlier, changes, mayAskGit, searchable };
  const steps: JudgedRun[] = [];
  const denials = trace.exceeded ? [tooLarge(trace.exceeded)] : [];
  let blocks = 0;
  let paths = 0;
  for (const run of trace.runs) {
    const own = await changesOf(run, line);
    paths += own.filter(({ isMatch }) => !isMatch).length;
    if (paths > MAX_PATHS && scope.config.rules["too-large"] === "block") {
      return { steps: [], denials: [tooLarge(`names more than ${MAX_PATHS} paths`)] };
    }
    const step = await judgeRun(run, own, line);
    steps.push(step);
    denials.push(...step.denials);
    blocks += step.denials.filter(({ rule }) => scope.config.rules[rule] === "block").length;
    if (blocks >= MAX_DENIALS) break;
    remember(earlier, [run]);
    remember(changes, step.changes);
  }
  return { steps, denials };
}

async function judgeRun(run: Run, changes: readonly Change[], line: Line): Promise<JudgedRun> {
  const allowedBy = matchingCommand(line.scope.config.allowedCommands, run, false);
  const found: Denial[] = [];
  for (const [applies, load] of RULES) {
    if (applies(run, changes, line)) found.push(...await (await load()).rule(run, changes, line));
  }
  const denials = found.filter(({ rule }) => {
    if (allowedBy === undefined) return line.scope.config.rules[rule] !== "off";
    return rule === "self-protection";
  });
  // Deleting home also deletes Clawback's files, which goes without saying.
  const isSweeping = denials.some(({ rule }) => rule.startsWith("recursive-")) &&
    line.scope.config.rules[denials[0].rule] === "block";
  return { run, changes, allowedBy, denials: isSweeping ? denials.slice(0, 1) : denials };
}

function remember<T>(latest: T[], items: readonly T[]): void {
  latest.push(...items.slice(-MAX_REMEMBERED));
  latest.splice(0, latest.length - MAX_REMEMBERED);
}

function startAt(cwd: string, { machine }: Scope, matchesHidden: boolean): Line["start"] {
  return {
    cwd,
    home: machine.home,
    windows: machine.os === "windows",
    // Only what names a place is taken from the environment, so that no secret reaches a message.
    env(name) {
      const value = machine.env(name);
      return value && (isAbsolute(value) || /^(USER|USERNAME|SystemDrive)$/i.test(name))
        ? value
        : undefined;
    },
    disk: {
      glob: newGlob(matchesHidden),
      read: (path, maxBytes = MAX_SCRIPT_BYTES) => readText(path, maxBytes),
      repositoryRoot,
    },
  };
}

function tooLarge(limit: string): Denial {
  return {
    rule: "too-large",
    harm: `This command ${limit}, so what it would do cannot be checked.`,
    instead: "Split it into smaller commands, or write the data with a file tool.",
  };
}
