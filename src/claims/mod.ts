// Whether a final message is true to what the session did.
import { readClaims } from "../message/mod.ts";
import type { Verdict } from "../hosts/event.ts";
import { CATALOGUE, CHECK_NAMES } from "./catalogue.ts";
import type { Policy, Stop } from "./stop.ts";
import { forgetChecks } from "./refusals.ts";

export { CATALOGUE, CHECK_NAMES, CHECKS_IN_HINDSIGHT, checksOf } from "./catalogue.ts";
export type { PastContradiction } from "./hindsight.ts";

export async function checkClaims(stop: Stop, policy: Policy): Promise<Verdict[]> {
  const { message, repeated } = stop.event;
  const kinds = CHECK_NAMES.filter((name) => policy.levels[name] !== "off")
    .flatMap((name) => CATALOGUE[name].claim ?? []);
  const claims = readClaims(message, kinds);
  const isSilencing = async () => {
    const diff = policy.levels.silenced !== "off" && (await stop.changes())?.diff;
    return diff &&
      (await import("./silencing/find.ts")).unmentionedSilencings(diff, message).length > 0;
  };
  if (claims.length === 0 && !await isSilencing()) {
    forgetChecks(stop.session, { turn: 0, message, repeated });
    return [];
  }
  // Loaded only now: most stops need neither the transcript nor git.
  return (await import("./verdicts.ts")).judgeClaims(claims, stop, policy);
}

export const loadHindsight = async () => (await import("./verdicts.ts")).judgeInHindsight;
