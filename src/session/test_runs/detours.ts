// Runs against code other than the agent's own: under `git stash`, on another revision, on a mutant.
import { parseOptions, type Run } from "../../shell/mod.ts";

/** `switch` is a change of revision, which may lead away or back. */
export type CodeMove = "set-aside" | "bring-back" | "switch";

function moveOf({ git }: Run): CodeMove | undefined {
  const { verb, args = [] } = git ?? {};
  if (verb === "stash") {
    if (/^(?:pop|apply)$/.test(args[0])) return "bring-back";
    return /^(?:list|show|drop|clear)$/.test(args[0]) ? undefined : "set-aside";
  }
  if (verb === "bisect") {
    return args[0] === "start" ? "set-aside" : args[0] === "reset" ? "bring-back" : undefined;
  }
  const makesBranch = args.some((arg) => /^-[bBcC]$/.test(arg));
  return (verb === "checkout" || verb === "switch") && !makesBranch ? "switch" : undefined;
}

export const movesIn = (runs: readonly Run[]): CodeMove[] =>
  runs.flatMap((run) => moveOf(run) ?? []);

function restoresFiles(run: Run): boolean {
  if (run.git) return run.git.verb === "restore" || moveOf(run) === "switch";
  const source = /^(?:cp|mv)$/.test(run.program) ? parseOptions(run.argv.slice(1)).operands[0] : "";
  return /\.(?:bak|orig|backup|save|good|fixed|new)$|^\/tmp\//.test(source ?? "");
}

/** Whether the line itself shows that the program at `position` saw other code. */
export function ranOnOtherCode(runs: readonly Run[], position: number): boolean {
  const [before, after] = [runs.slice(0, position), runs.slice(position + 1)];
  const lastStash = movesIn(before).findLast((move) => move !== "switch");
  if (lastStash === "set-aside") return true;
  const changesFiles = (run: Run) =>
    restoresFiles(run) || /^(?:patch|python3?)$/.test(run.program) ||
    run.effects.some(({ kind, descriptor }) =>
      kind === "write" && descriptor === undefined && run.program !== "tee"
    ) ||
    /^(?:show|apply|revert)$/.test(run.git?.verb ?? "");
  if (before.some(changesFiles) && after.some(restoresFiles)) return true;
  return before.some(({ git, cwd }) =>
    git?.verb === "worktree" && git.args[0] === "add" && !git.args.includes("-b") &&
    runs[position].cwd !== cwd
  );
}
