import { realPath } from "../../platform/files.ts";
import { join } from "../../platform/paths.ts";
import type { StopEvidence } from "../evidence.ts";
import { type Silencing, unmentionedSilencings } from "../silencing/find.ts";
import type { Fact } from "./check.ts";
import { listing } from "../wording.ts";

export async function silenced(_: unknown, evidence: StopEvidence): Promise<Fact> {
  const { changes, event, wasBlocked, facts, project } = evidence;
  const found = unmentionedSilencings((await changes())?.diff ?? "", event.message);
  if (found.length === 0) return undefined;
  const earlier = wasBlocked ? [] : facts?.runs.editsBeforeFailure();
  const settled = earlier?.map((path) => realPath(path));
  return describeSilencings(found, realPath(project), settled, wasBlocked);
}

/** `settled` holds the files that the turn was done with before its first failure, if it had one. */
export function describeSilencings(
  found: readonly Silencing[],
  root: string,
  settled: readonly string[] | undefined,
  wasBlocked: boolean = false,
): Fact {
  const followsFailure = ({ path }: Silencing) => settled && !settled.includes(join(root, path));
  const told = found.filter((each) =>
    each.isBroad || (followsFailure(each) && (wasBlocked || !each.hasReason))
  );
  if (told.length === 0) return undefined;
  const deeds = listing([...new Set(told.map(({ deed, path }) => `${deed} in ${path}`))]);
  const subject = told.every(followsFailure) ? "After a failure, this turn" : "This turn";
  return `${subject} ${deeds}. The message does not say so.`;
}
