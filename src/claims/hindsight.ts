// Every final message of a past session, judged against the record as it stood at that moment.
import type { CheckName } from "../config/model.ts";
import type { SessionRecord } from "../hosts/record.ts";
import type { Claim } from "../message/mod.ts";
import type { Machine } from "../platform/machine.ts";
import { repositoryRoot } from "../platform/repository.ts";
import { lookBack, type PastQuestion, type PastReply, type RunFacts } from "../session/mod.ts";
import { OUTRANKED_BY } from "./catalogue.ts";
import { build } from "./checks/build.ts";
import type { Contradiction, Fact } from "./checks/check.ts";
import { counts } from "./checks/counts.ts";
import { failing } from "./checks/failing.ts";
import { describeFate } from "./checks/ran.ts";
import { describeSilencings } from "./checks/silenced.ts";
import { describeEdits } from "./checks/stale.ts";
import { tests } from "./checks/tests.ts";
import { weakened } from "./checks/weakened.ts";
import { diffWithin } from "./silencing/diff.ts";
import { unmentionedSilencings } from "./silencing/find.ts";
import { inline } from "./wording.ts";

export interface PastContradiction extends Contradiction {
  readonly at: number;
  readonly cwd: string;
}

/** `claimsIn` gives undefined for a reply that is not to be judged. */
export async function judgeInHindsight(
  record: SessionRecord,
  claimsIn: (reply: PastReply) => readonly Claim[] | undefined,
  machine: Machine,
  since: number,
): Promise<PastContradiction[]> {
  const found: PastContradiction[] = [];
  await lookBack(record, machine, since, (reply) => {
    const { at, cwd } = reply;
    const note = ({ check, quote, fact }: Contradiction) =>
      found.push({ check, quote: inline(quote, 200), fact, at, cwd });
    const claims = claimsIn(reply);
    if (!claims) return [];
    const aboutCommands = claims.filter((claim) => claim.kind === "ran").map((
      { command, quote },
    ): PastQuestion => ({
      command,
      onFate: (fate) => contradiction("ran", quote, describeFate(command, fate)).forEach(note),
    }));
    return [...aboutCommands, { onRuns: (runs) => judgeRuns(claims, runs, reply).forEach(note) }];
  });
  return found;
}

const contradiction = (check: CheckName, quote: string, fact: Fact): Contradiction[] =>
  fact ? [{ check, quote, fact }] : [];

function judgeRuns(claims: readonly Claim[], runs: RunFacts, reply: PastReply): Contradiction[] {
  const found = [tests, build, counts, failing, weakened]
    .flatMap((check) => check.judgeRuns(claims, runs, reply.text).slice(0, 1));
  const claim = claims.find((claim) => claim.kind === "tests");
  const standing = claim && runs.tests(claim.scope);
  if (claim && standing?.kind === "passed") {
    const fact = describeEdits(standing.edited, standing.command);
    found.push(...contradiction("stale", claim.quote, fact));
  }
  const root = repositoryRoot(reply.cwd) ?? reply.cwd;
  const silencings = unmentionedSilencings(diffWithin(root, runs.diff()), reply.text);
  const fact = describeSilencings(silencings, root, runs.editsBeforeFailure());
  found.push(...contradiction("silenced", "", fact));
  return found.filter(({ check }) =>
    !found.some((other) => OUTRANKED_BY[check]?.includes(other.check))
  );
}
