// What the gate remembers after a stop.
import { type Baseline, baselineAt } from "./baseline.ts";
import type { Survey } from "./survey.ts";
import type { Turn } from "./turn_state.ts";

function baselinesOf({ trees }: Survey, next: (baseline: Baseline) => Baseline): Turn["baselines"] {
  return Object.fromEntries(
    trees.flatMap(({ work, baseline }) => baseline ? [[work.root, next(baseline)]] : []),
  );
}

/** The agent goes on, against the same baseline. */
export function continued(turn: Turn, survey: Survey, blocks: number): Turn {
  const baselines = baselinesOf(survey, (baseline) => baseline);
  const hasBlocked = turn.hasBlocked || blocks > 0;
  return { ...turn, phase: "open", activeAt: Date.now(), baselines, blocks, hasBlocked };
}

/** All that is there now is old, should the agent go on with no new prompt. */
export function settled(turn: Turn, survey: Survey, phase: Turn["phase"]): Turn {
  const baselines = baselinesOf(survey, ({ seen }) => baselineAt(seen));
  const now = Date.now();
  return { ...turn, phase, since: now, activeAt: now, baselines, blocks: 0 };
}
