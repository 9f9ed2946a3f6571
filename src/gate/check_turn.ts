// Checks a turn's work in every working tree, within the time that a host gives a stop.
import { loadConfig } from "../config/load.ts";
import type { EventBase } from "../hosts/event.ts";
import { realPath } from "../platform/files.ts";
import type { Scope } from "../protection/scope.ts";
import { type Survey, surveyTurn } from "../turn/survey.ts";
import type { TurnScope } from "../turn/turn_state.ts";
import { hasErrors, type Verification, verify, withinLimit } from "./verify.ts";

// A host allows 600 s. The last checker to start ends by the sum of these two.
const LAST_START_MS = 300_000;
const MAX_CHECK_SECONDS = 220;

export interface CheckedTurn {
  /** The survey that was checked. */
  readonly latest: Survey;
  readonly verifications: readonly Verification[];
  readonly isBroken: boolean;
}

export async function checkTurn(
  event: EventBase,
  scope: TurnScope,
  survey: Survey,
): Promise<CheckedTurn> {
  const deadline = Date.now() + LAST_START_MS;
  const checked = await verifyAll(survey, scope, deadline);
  if (!checked.isBroken) return checked;
  // Someone else may have written those errors between the snapshot and the check.
  const again = await surveyTurn(event, scope);
  const baselinesOf = ({ trees }: Survey) => trees.map(({ baseline }) => baseline?.tree).join();
  return baselinesOf(again) === baselinesOf(survey) ? checked : verifyAll(again, scope, deadline);
}

async function verifyAll(latest: Survey, scope: Scope, deadline: number): Promise<CheckedTurn> {
  const { machine } = scope;
  const pending = latest.trees.filter(({ work }) => work.files.length > 0).map(async ({ work }) => {
    const { config } = work.root === realPath(scope.project)
      ? scope
      : await loadConfig(machine, work.root);
    if (config.hooks["stop-verify"] === "off") return [];
    const limited = { machine, project: work.root, config: withinLimit(config, MAX_CHECK_SECONDS) };
    return verify(work, limited, { deadline });
  });
  const verifications = (await Promise.all(pending)).flat();
  return { latest, verifications, isBroken: verifications.some(hasErrors) };
}
