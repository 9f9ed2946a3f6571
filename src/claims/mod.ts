// Whether a final message is true to what the session did.
import { readClaims } from "../message/mod.ts";
import type { Verdict } from "../hosts/event.ts";
import { plainPurposeOf } from "../shell/mod.ts";
import { CATALOGUE, CHECK_NAMES } from "./catalogue.ts";
import type { Policy, StopFacts } from "./stop.ts";
import { forgetChecks } from "./refusals.ts";

export { CATALOGUE, CHECK_NAMES, CHECKS_IN_HINDSIGHT, checksOf } from "./catalogue.ts";
export type { PastContradiction } from "./hindsight.ts";

export async function checkClaims(stop: StopFacts, policy: Policy): Promise<Verdict[]> {
  const { message, repeated } = stop.event;
  const kinds = CHECK_NAMES.filter((name) => policy.levels[name] !== "off")
    .flatMap((name) => CATALOGUE[name].claim ?? []);
  const claims = readClaims(message, kinds);
  const isSilencing = async () => {
    const diff = policy.levels.silenced !== "off" && (await stop.changes())?.diff;
    return diff &&
      (await import("./silencing/find.ts")).unmentionedSilencings(diff, message).length > 0;
  };
  const tellsOfRuns = policy.levels.failing !== "off" || policy.levels.weakened !== "off";
  if (claims.length === 0 && !await isSilencing() && !(tellsOfRuns && await mayHaveFailed(stop))) {
    forgetChecks(stop.session, { turn: 0, message, repeated });
    return [];
  }
  // Loaded only now: most stops need neither the shell reader nor git.
  return (await import("./verdicts.ts")).judgeClaims(claims, stop, policy);
}

const MAX_STEPS_SCREENED = 400;
const TROUBLE = /fail|error|problem|issue|offense|not ok|panic|:\d+:\d+: /i;

/** A cheap look at whether any command of the turn may have been a failing run. */
async function mayHaveFailed({ event, host }: StopFacts): Promise<boolean> {
  const record = event.transcript && (await host.transcripts()).open(event.transcript, event.cwd);
  let steps = 0;
  for (const step of record ? record.steps() : []) {
    if (step.kind === "prompt" || ++steps > MAX_STEPS_SCREENED) break;
    if (step.kind !== "command") continue;
    // Output that went to a file may have been shown by any later command.
    if (/> ?(?!&|\/dev\/)\S/.test(step.text)) return true;
    if (plainPurposeOf(step) === "looks") continue;
    const { ending, output } = step.result();
    if (ending !== 0 || TROUBLE.test(output) || step.text.includes("$?")) return true;
  }
  return false;
}

export const loadHindsight = async () => (await import("./verdicts.ts")).judgeInHindsight;
