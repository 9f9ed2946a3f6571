// The current turn, for other checks to read. Nothing here changes what the gate remembers.
import type { EventBase } from "../hosts/event.ts";
import { realPath } from "../platform/files.ts";
import { surveyOnce } from "./survey.ts";
import { FIND_RENAMES } from "../snapshots/trees.ts";
import { readTurn, type TurnScope } from "./turn_state.ts";
import type { ChangedFile } from "../snapshots/work.ts";

export interface CurrentTurn {
  /** When the person spoke, in milliseconds since the epoch. */
  readonly began: number;
  /** HEAD of the project at that time. */
  readonly head: string | undefined;
  readonly gateBlocked: boolean;
}

export interface TurnChanges {
  /** The agent's own changes, relative to the project. */
  readonly files: readonly ChangedFile[];
  /** Unified, with the prefixes `a/` and `b/`. */
  readonly diff: string;
}

/** Undefined when the turn's start was not seen. */
export function currentTurn(
  { session, project }: Pick<TurnScope, "session" | "project">,
): CurrentTurn | undefined {
  const turn = readTurn(session);
  if (!turn?.began) return undefined;
  return { began: turn.began, head: turn.heads[realPath(project)], gateBlocked: turn.hasBlocked };
}

/** Undefined with no baseline. */
export async function turnChanges(
  event: EventBase,
  scope: TurnScope,
): Promise<TurnChanges | undefined> {
  try {
    const root = realPath(scope.project);
    const { work, baseline } = (await surveyOnce(event, scope)).trees.find(({ work }) =>
      work.root === root
    ) ?? {};
    if (!work?.comparison || !baseline) return undefined;
    const { files, comparison: { store, now } } = work;
    if (files.length === 0) return { files, diff: "" };
    const args = [
      "diff-tree",
      "--patch",
      "--ignore-submodules",
      ...FIND_RENAMES,
      baseline.tree,
      now.tree,
    ];
    return { files, diff: await store.git(args) };
  } catch {
    return undefined;
  }
}
