// Commands whose harm lies where the guard cannot look, and which their words alone give away.
import type { Denial } from "../../protection/denial.ts";

/**
 * The patterns are matched against the arguments and then the variables that the line sets, with
 * a space before and after each. `after` and `notAfter` see the commands that came just before.
 */
export type HazardRow = readonly [
  programs: string,
  when: RegExp,
  conditions?: {
    readonly unless?: RegExp;
    /** What answers the program's own question. Without it or a `yes`, the program stops by itself. */
    readonly confirmed?: RegExp;
    readonly after?: RegExp;
    readonly notAfter?: RegExp;
  },
];

export interface Hazard extends Pick<Denial, "rule" | "instead" | "undoable"> {
  /** Completes "The command would …". */
  readonly harm: string;
  /** Where it does no harm. */
  readonly spares?: "tests" | "containers";
  readonly rows: readonly HazardRow[];
}

export const ALWAYS = / /;
