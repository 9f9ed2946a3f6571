// Every final message of a past session, judged against the record as it stood at that moment.
import type { SessionRecord } from "../hosts/record.ts";
import type { Claim } from "../message/mod.ts";
import type { Machine } from "../platform/machine.ts";
import { repositoryRoot } from "../platform/repository.ts";
import { lookBack, type PastQuestion, type PastReply, type RunFacts } from "../session/mod.ts";
import { OUTRANKED_BY } from "./catalogue.ts";
import { type ClaimOf, type Contradiction, type Fact, subjectsOf } from "./checks/check.ts";
import { build, counts, describeFate, failing, tests, weakened } from "./checks/runs.ts";
import { describeSilencings } from "./checks/silenced.ts";
import { describeEdits } from "./checks/stale.ts";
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
    const aboutCommand = ({ command, quote }: ClaimOf<"ran">): PastQuestion => ({
      command,
      onFate(fate) {
        const fact = describeFate(command, fate);
        if (fact) note({ check: "ran", quote, fact });
      },
    });
    const aboutCommands = claims.filter((claim) => claim.kind === "ran").map(aboutCommand);
    return [...aboutCommands, { onRuns: (runs) => judgeRuns(claims, runs, reply).forEach(note) }];
  });
  return found;
}

/** Git can no longer tell what a command disturbed, so only edits count. */
function stale({ scope }: ClaimOf<"tests">, runs: RunFacts): Fact {
  const standing = runs.tests(scope);
  return standing.kind === "passed" ? describeEdits(standing.edited, standing.command) : undefined;
}

function silenced(_: unknown, runs: RunFacts, message: string, cwd: string): Fact {
  const root = repositoryRoot(cwd) ?? cwd;
  const silencings = unmentionedSilencings(diffWithin(root, runs.diff()), message);
  return describeSilencings(silencings, root, runs.editsBeforeFailure());
}

const CHECKS = { tests, build, counts, failing, weakened, stale, silenced };

/** The first finding of each check. */
function judgeRuns(claims: readonly Claim[], runs: RunFacts, reply: PastReply): Contradiction[] {
  const found = (Object.keys(CHECKS) as (keyof typeof CHECKS)[]).flatMap((check) =>
    subjectsOf(check, claims).flatMap((claim) => {
      const fact = CHECKS[check](claim as never, runs, reply.text, reply.cwd);
      return fact ? { check, quote: claim.quote, fact } : [];
    }).slice(0, 1)
  );
  return found.filter(({ check }) =>
    !found.some((other) => OUTRANKED_BY[check]?.includes(other.check))
  );
}
