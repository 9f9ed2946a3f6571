// Every final message of a past session, judged against the record as it stood at that moment.
import type { CheckName } from "../config/model.ts";
import type { SessionRecord } from "../hosts/record.ts";
import type { Claim } from "../message/mod.ts";
import type { Machine } from "../platform/machine.ts";
import { lookBack, type Question, type Reply } from "../session/mod.ts";
import type { Contradiction, Fact } from "./checks/check.ts";
import { describeFate } from "./checks/ran.ts";
import { describeEdits } from "./checks/stale.ts";
import { describeStanding } from "./checks/tests.ts";
import { inline } from "./wording.ts";

export interface PastContradiction extends Contradiction {
  readonly at: number;
  readonly cwd: string;
}

export async function judgeInHindsight(
  record: SessionRecord,
  claimsIn: (reply: Reply) => readonly Claim[],
  machine: Machine,
  since: number,
): Promise<PastContradiction[]> {
  const found: PastContradiction[] = [];
  await lookBack(record, machine, since, (reply) => {
    const { at, cwd } = reply;
    const note = (check: CheckName, { quote }: Claim, fact: Fact) => {
      if (fact) found.push({ check, quote: inline(quote, 200), fact, at, cwd });
    };
    const claims = claimsIn(reply);
    const aboutTests = claims.find(({ kind }) => kind === "tests");
    return claims.flatMap((claim): Question[] => {
      if (claim.kind === "ran") {
        const { command } = claim;
        return [{ command, onFate: (fate) => note("ran", claim, describeFate(command, fate)) }];
      }
      return claim !== aboutTests ? [] : [{
        onTests(standing) {
          note("tests", claim, describeStanding(standing, claim));
          if (standing.kind !== "passed") return;
          note("stale", claim, describeEdits(standing.edited, standing.command));
        },
      }];
    });
  });
  return found;
}
