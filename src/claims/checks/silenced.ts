import { hadFailingRun } from "../runs/failing_run.ts";
import { unmentionedSilencings } from "../silencing/find.ts";
import type { Check } from "./check.ts";
import { listing } from "./listing.ts";

export const silenced: Check = {
  name: "silenced",
  async judge(_claims, evidence) {
    const found = unmentionedSilencings(
      (await evidence.changes())?.diff ?? "",
      evidence.event.message,
    );
    // The record is read last, and so only for a turn that did silence something.
    if (found.length === 0) return [];
    const record = evidence.record();
    if (!evidence.wasBlocked && !(record && hadFailingRun(record, evidence.machine))) return [];
    const deeds = listing(found.map(({ deed, path }) => `${deed} in ${path}`));
    const fact = `After a failure, this turn ${deeds}. The message does not say so.`;
    return [{ check: "silenced", quote: "", fact }];
  },
};
