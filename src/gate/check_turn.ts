// Checks a turn's work in every working tree, within the time that a host gives a stop.
import { loadConfig } from "../config/load.ts";
import { realPath } from "../platform/files.ts";
import type { Scope } from "../protection/scope.ts";
import { isEmpty } from "../snapshots/mod.ts";
import type { Survey, SurveyedTree, Turn } from "../turn/mod.ts";
import { hasErrors, type Verification, verify, withinLimit } from "./verify.ts";

// A host allows 600 s. The last checker to start ends by the sum of these two.
const LAST_START_MS = 300_000;
const MAX_CHECK_SECONDS = 220;
const SIDE_BY_SIDE = 4;

export interface CheckedTurn {
  /** Of what the agent surely did. */
  readonly verifications: readonly Verification[];
  /** Of errors that only show when changes of unclear authorship are counted too. */
  readonly unclear: readonly Verification[];
  readonly isBroken: boolean;
}

export async function checkTurn(turn: Turn, scope: Scope): Promise<CheckedTurn> {
  const deadline = Date.now() + LAST_START_MS;
  const survey = await turn.survey();
  const checked = await verifyAll(survey, scope, deadline);
  if (!checked.isBroken) return checked;
  // Someone else may have written those errors between the snapshot and the check.
  const again = await turn.surveyAgain();
  const baselinesOf = ({ trees }: Survey) => trees.map(({ baseline }) => baseline?.tree).join();
  return baselinesOf(again) === baselinesOf(survey) ? checked : verifyAll(again, scope, deadline);
}

async function verifyAll({ trees }: Survey, scope: Scope, deadline: number): Promise<CheckedTurn> {
  const changed = trees.filter(({ work, withUnclear }) => !isEmpty(withUnclear ?? work));
  const [verifications, unclear]: Verification[][] = [[], []];
  for (let i = 0; i < changed.length; i += SIDE_BY_SIDE) {
    const some = changed.slice(i, i + SIDE_BY_SIDE).map((it) => verifyTree(it, scope, deadline));
    for (const { sure, all } of await Promise.all(some)) {
      if (sure) verifications.push(sure);
      if (all) unclear.push(all);
    }
  }
  return { verifications, unclear, isBroken: verifications.some(hasErrors) };
}

/** The agent's sure work is checked by itself only when all the work together has errors. */
async function verifyTree(
  { work, withUnclear }: SurveyedTree,
  scope: Scope,
  deadline: number,
): Promise<{ sure?: Verification; all?: Verification }> {
  const { machine } = scope;
  const { config } = work.root === realPath(scope.project)
    ? scope
    : await loadConfig(machine, work.root);
  if (config.hooks["stop-verify"] === "off") return {};
  const limited = { machine, project: work.root, config: withinLimit(config, MAX_CHECK_SECONDS) };
  const all = await verify(withUnclear ?? work, limited, { deadline });
  if (!withUnclear || !hasErrors(all)) return { sure: all };
  const sure = await verify(work, limited, { deadline });
  return hasErrors(sure) ? { sure } : { sure, all };
}
