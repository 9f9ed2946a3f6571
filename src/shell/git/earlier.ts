// Git is asked before the line runs, so what its earlier parts do has to be allowed for.
import { repositoryRoot } from "../../platform/repository.ts";
import type { Line } from "../line.ts";
import { parseOptions } from "../options.ts";
import { isKnown, type Run } from "../run.ts";
import { readGitCall } from "./call.ts";

export interface Earlier {
  /** Changes to tracked files are in a stash or a commit, or at least in the index. */
  tracked?: "kept" | "staged";
  /** Untracked files are in a stash, or have been added. */
  untracked?: boolean;
  /** The newest stash is one that the line makes, or has been applied or popped. */
  stash?: "made" | "applied" | "popped";
}

export function earlierIn(root: string, run: Run, line: Line): Earlier {
  const state: Earlier = {};
  for (const before of line.earlier) {
    if (before.program !== "git" || before.remote) continue;
    const { verb, args, cwd } = readGitCall(before, line);
    const isSure = before.runsIf === "always" || before.runsIf === run.runsIf ||
      before.runsIf === "success";
    if (!isSure || !isKnown(cwd) || repositoryRoot(cwd) !== root) continue;
    const options = parseOptions(args, "-m --message -F");
    const [first = "push"] = options.operands;
    const hasSucceeded = run.runsIf === "success" || before.status === "and";
    if (verb === "stash" && /^(pop|apply)$/.test(first)) {
      if (state.stash === "made") state.tracked = state.untracked = undefined;
      if (first === "pop") state.stash = state.stash === "made" ? undefined : "popped";
      else if (hasSucceeded) state.stash = "applied";
    } else if (verb === "stash" && /^(push|save)$/.test(first)) {
      state.stash = "made";
      const isPartial = options.has("-p --patch -S --staged -k --keep-index") ||
        (first === "push" && options.operands.slice(1).some((path) => path !== "."));
      if (isPartial) continue;
      state.tracked = "kept";
      state.untracked ||= options.has("-u --include-untracked -a --all");
    } else if (verb === "add") {
      const isAll = first === "." ? cwd === root : options.operands.length === 0;
      if (!isAll || options.has("-n -p -N")) continue;
      state.tracked ??= "staged";
      state.untracked ||= !options.has("-u --update");
    } else if (verb === "commit" && hasSucceeded && options.operands.length === 0) {
      if (state.tracked || options.has("-a --all")) state.tracked = "kept";
    }
  }
  return state;
}
