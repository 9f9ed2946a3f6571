import type { Denial } from "../protection/denial.ts";
import type { Scope } from "../protection/scope.ts";
import type { Session } from "../state/session.ts";
import type { Change } from "./effects/changes.ts";
import type { Run, Trace } from "./run.ts";
import type { Start } from "./state.ts";

/** A command line while it is being judged. */
export interface Line {
  readonly scope: Scope;
  /** Absent outside an agent's session. */
  readonly session?: Session;
  readonly start: Start & Required<Pick<Start, "disk">>;
  readonly trace: Trace;
  /** The latest runs before the one being judged, oldest first. */
  readonly earlier: readonly Run[];
  /** The latest changes of those runs. */
  readonly changes: readonly Change[];
  /** False once the line has had its share of questions to git. */
  mayAskGit(): boolean;
  /** What is left of its share of entries on the disk, for all its searches together. */
  readonly searchable: { entries: number };
}

/** `changes` are those of `run`. */
export type Rule = (
  run: Run,
  changes: readonly Change[],
  line: Line,
) => readonly Denial[] | Promise<readonly Denial[]>;
