// What a command line would run, read and write. Nothing is executed. Every tool call loads this
// file, so the parser and the guard's rules are imported on use.
import type { Config } from "../config/model.ts";
import type { Action } from "../hosts/event.ts";
import type { Machine } from "../platform/machine.ts";
import type { LineSteps } from "./git/publishing.ts";
import type { judgeCommand as judge } from "./judge.ts";
import { leavesSources, type Purpose, purposeOfPlainLine } from "./purpose.ts";
import type { Command, Trace } from "./run.ts";
import type { Start } from "./state.ts";

export { pushOptions, readGitCall } from "./git/call.ts";
export type { LineStep, LineSteps, Publication } from "./git/publishing.ts";
export { leavesSources, type Purpose };
export type { JudgedRun } from "./judge.ts";
export { byName, nameSet, parseOptions } from "./options.ts";
export { isKnown, programName, showWord, UNKNOWN } from "./run.ts";
export type { Command, Effect, GitCall, Run, Trace } from "./run.ts";
export { type TaskCall, taskCall, type TaskSource } from "./tasks.ts";
export { locate, type Start } from "./state.ts";

const withParser = () => import("./with_parser.ts");

/** What can be told of a command without the parser. */
export const plainPurposeOf = ({ text, shell }: Command): Purpose =>
  // Plain words read alike in PowerShell, but for a backslash, which escapes nothing there.
  shell === "posix" || !text.includes("\\") ? purposeOfPlainLine(text) : "unknown";

function isHarmless(command: Command): boolean {
  const purpose = plainPurposeOf(command);
  // A commit may hold a secret.
  return purpose !== "unknown" && (purpose !== "upkeep" || !command.text.includes("commit"));
}

/** Whether the guard may skip an action. A test holds this to the guard's own verdicts. */
export function isPlainlyHarmless(action: Action, config: Config): boolean {
  return action.kind === "command" && action.shell === "posix" &&
    config.deniedCommands.length === 0 &&
    (config.protectedBranches.length === 0 || !action.text.includes("push")) &&
    config.hooks["read-guard"] === "off" && isHarmless(action);
}

/** What a command is run for. The parser is loaded only for one that is not plain. */
export async function purposeOf(command: Command, cwd: string, machine: Machine): Promise<Purpose> {
  const plain = plainPurposeOf(command);
  // PowerShell is traced only in part, so a trace cannot show that it writes nothing.
  if (plain !== "unknown" || command.shell !== "posix") return plain;
  return (await withParser()).purposeOfTrace(await trace(command, startIn(cwd, machine)));
}

/** A start from which tracing touches no file, and takes no variable from the environment. */
export const startIn = (cwd: string, { home, os }: Machine): Start => ({
  cwd,
  home,
  windows: os === "windows",
});

/** The programs that a line in any shell runs, in order, each with what it reads and writes. */
export async function trace(command: Command, start: Start): Promise<Trace> {
  return (await withParser()).trace(command, start);
}

export type Tracing = (command: Command, start: Start) => Trace;

/** `trace` with every language loaded, for a caller that reads many lines and cannot wait. */
export async function loadTracing(): Promise<Tracing> {
  return (await withParser()).loadTracing();
}

/** What the guard's rules find wrong with a command. */
export const judgeCommand: typeof judge = async (...args) =>
  (await withParser()).judgeCommand(...args);

/** The steps of a line, and which of them push or open a pull request. */
export async function stepsOf(command: Command, start: Start): Promise<LineSteps> {
  return (await withParser()).stepsOf(command, start);
}
