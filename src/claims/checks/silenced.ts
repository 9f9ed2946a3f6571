import { realPath } from "../../platform/files.ts";
import { join } from "../../platform/paths.ts";
import { unmentionedSilencings } from "../silencing/find.ts";
import type { Check } from "./check.ts";
import { listing } from "../wording.ts";

export const silenced: Check = {
  name: "silenced",
  async judge(_claims, evidence) {
    const found = unmentionedSilencings(
      (await evidence.changes())?.diff ?? "",
      evidence.event.message,
    );
    // The record is read last, and so only for a turn that did silence something.
    if (found.length === 0) return [];
    const earlier = evidence.wasBlocked ? [] : evidence.facts?.editsBeforeFailure();
    const settled = earlier?.map((path) => realPath(path));
    const project = realPath(evidence.project);
    const after = found.filter(({ path }) => settled && !settled.includes(join(project, path)));
    if (after.length === 0) return [];
    const deeds = listing(after.map(({ deed, path }) => `${deed} in ${path}`));
    const fact = `After a failure, this turn ${deeds}. The message does not say so.`;
    return [{ check: "silenced", quote: "", fact }];
  },
};
