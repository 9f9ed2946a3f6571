// Git is asked before the line runs, so what its earlier parts do has to be allowed for.
import { isWithin } from "../../platform/paths.ts";
import { repositoryRoot } from "../../platform/repository.ts";
import { realPlace } from "../../protection/spelling.ts";
import type { Line } from "../line.ts";
import { parseOptions } from "../options.ts";
import { isKnown, type Run } from "../run.ts";
import { locate } from "../state.ts";
import { matchesWildcard } from "../../platform/wildcard.ts";
import { stashActionOf } from "./call.ts";

/** Each list holds files, folders and patterns, all absolute. */
export interface Earlier {
  /** Changes to tracked files here are in a stash or a commit. */
  kept: string[];
  /** Changes here are in the index. */
  staged: string[];
  /** Untracked files here are in a stash, or have been added. */
  untracked: string[];
  /** Ignored files here are in a stash. */
  ignored: string[];
  /** What was in the index has been committed. */
  committed?: boolean;
  /** The newest stash is one that the line makes, or has been applied or popped. */
  stash?: "made" | "applied" | "popped";
}

export const covers = (places: readonly string[], path: string): boolean =>
  places.some((place) => isWithin(place, path) || matchesWildcard(place, path));

const nothingYet = (): Earlier => ({ kept: [], staged: [], untracked: [], ignored: [] });

export function earlierIn(root: string, run: Run, line: Line): Earlier {
  let state = nothingYet();
  for (const before of line.earlier) {
    if (!before.git || before.remote) continue;
    const { verb, args, cwd } = before.git;
    const isSure = before.runsIf === "always" || before.runsIf === run.runsIf ||
      before.runsIf === "success";
    const hasFailed = before.status === "negation" ||
      (before.status === "or" && run.runsIf === "failure");
    if (!isSure || hasFailed || !isKnown(cwd) || repositoryRoot(cwd) !== root) continue;
    const options = parseOptions(args, "-m --message -F -C --author --date");
    const places = (words: readonly string[]) =>
      (words.length === 0 ? [root] : words.map((word) => locate(word, cwd, line.start)))
        .flatMap((place) => isKnown(place) ? [place, realPlace(place, false)] : []);
    const action = verb === "stash" ? stashActionOf(args) : "";
    const hasSucceeded = run.runsIf === "success" || before.status === "and";
    if (/^(pop|apply)$/.test(action)) {
      const { stash } = state;
      if (stash === "made") state = { ...nothingYet(), stash };
      if (action === "pop") state.stash = stash === "made" ? undefined : "popped";
      else if (hasSucceeded) state.stash = "applied";
    } else if (/^(push|save)$/.test(action)) {
      state.stash = "made";
      if (options.has("-p --patch -S --staged -k --keep-index")) continue;
      const saved = places(action === "save" ? [] : options.operands.slice(+(args[0] === "push")));
      state.kept.push(...saved);
      if (options.has("-u --include-untracked -a --all")) state.untracked.push(...saved);
      if (options.has("-a --all")) state.ignored.push(...saved);
    } else if (verb === "add" && !options.has("-n -p -N")) {
      state.staged.push(...places(options.operands));
      if (!options.has("-u --update")) state.untracked.push(...places(options.operands));
    } else if (verb === "commit" && hasSucceeded) {
      const isOfIndex = options.operands.length === 0 && !options.has("-a --all");
      state.kept.push(...isOfIndex ? state.staged : places(options.operands));
      state.committed ||= isOfIndex;
    }
  }
  return state;
}
