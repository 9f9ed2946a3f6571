// Runs the checks in force over a message's claims, and words what they find.
import type { CheckName } from "../config/model.ts";
import type { Verdict } from "../hosts/event.ts";
import { isFirstTime } from "../state/session.ts";
import { CATALOGUE, CHECK_NAMES, checksOf, OUTRANKED_BY } from "./catalogue.ts";
import { type Contradiction, CouldNotCheck, subjectsOf } from "./checks/check.ts";
import { CHECKS } from "./checks/mod.ts";
import type { Claim } from "../message/mod.ts";
import { evidenceFrom, type StopEvidence } from "./evidence.ts";
import { forgetChecks, spendChecks, spentChecks } from "./refusals.ts";
import type { Policy, StopFacts } from "./stop.ts";
import { inline } from "./wording.ts";

export { judgeInHindsight } from "./hindsight.ts";

const MAX_FINDINGS_PER_CHECK = 5;
const MAX_NOTES = 10;
const REQUEST = "Check this, then say plainly what is done and what is not. " +
  "If the claim is right, say what shows it.";

/** `told` holds the quotes that the same reader has already been given. */
function describe({ quote, fact }: Contradiction, told: Set<string>): string {
  if (!quote || told.has(quote)) return fact;
  told.add(quote);
  return `The message says "${inline(quote, 200)}". ${fact}`;
}

/** Each fact once, however many claims it contradicts. */
async function contradictions(check: CheckName, claims: readonly Claim[], evidence: StopEvidence) {
  const found = new Map<string, Contradiction>();
  for (const claim of subjectsOf(check, claims)) {
    const fact = await CHECKS[check](claim as never, evidence);
    if (fact && !found.has(fact)) found.set(fact, { check, quote: claim.quote, fact });
  }
  return [...found.values()].slice(0, MAX_FINDINGS_PER_CHECK);
}

export async function judgeClaims(
  claims: readonly Claim[],
  stop: StopFacts,
  policy: Policy,
): Promise<Verdict[]> {
  const evidence = await evidenceFrom(stop);
  const verdicts: Verdict[] = [];
  const found = new Map<CheckName, Contradiction[]>();
  const unchecked = new Set<CheckName>();
  await Promise.all(
    CHECK_NAMES.filter((name) => policy.levels[name] !== "off").map(async (name) => {
      try {
        const findings = await contradictions(name, claims, evidence);
        if (findings.length > 0) found.set(name, findings);
      } catch (error) {
        if (!(error instanceof CouldNotCheck)) throw error;
        unchecked.add(name);
        const text = `Clawback could not check a "${name}" claim: ${error.message}`;
        const kind = isFirstTime(stop.session, text) ? "warn" : "note";
        verdicts.push({ kind, rule: "could-not-check", text });
      }
    }),
  );
  const isOutranked = (rule: CheckName) => OUTRANKED_BY[rule]?.some((other) => found.has(other));
  // Whoever switched `tests` off does not want the same finding under another name.
  if (policy.levels.tests === "off" && claims.some(({ kind }) => kind === "tests")) {
    found.delete("failing");
  }
  for (const rule of [...found.keys()]) {
    // A turn with subagents at work has not ended.
    const isEarly = policy.subagentsRunning && !CATALOGUE[rule].claim;
    if (isEarly || isOutranked(rule)) found.delete(rule);
  }
  for (const claim of claims.slice(0, MAX_NOTES)) {
    const { quote } = claim;
    for (const rule of checksOf(claim)) {
      if (policy.levels[rule] === "off" || found.has(rule) || unchecked.has(rule)) continue;
      // A claim that is false outright has not passed as merely up to date.
      if (!isOutranked(rule)) verdicts.push({ kind: "note", rule, text: inline(quote, 200) });
    }
  }
  return [...ruleOn(found, evidence, policy), ...verdicts];
}

/** Where the turn's start was not seen, its newest step stands in: the start may be far back. */
const turnOf = ({ turn, facts }: StopEvidence): number => turn?.began ?? facts?.lastActiveAt() ?? 0;

function ruleOn(
  found: ReadonlyMap<CheckName, readonly Contradiction[]>,
  evidence: StopEvidence,
  policy: Policy,
): Verdict[] {
  const { session, event: { message, repeated } } = evidence;
  const names = CHECK_NAMES.filter((name) => found.has(name));
  const stop = { turn: names.length > 0 ? turnOf(evidence) : 0, message, repeated };
  const spent = spentChecks(session, stop);
  let blocking = names.filter((name) =>
    policy.levels[name] === "block" && !spent.includes(name) &&
    !(policy.subagentsRunning && CATALOGUE[name].isUnsettledBySubagents)
  );
  if (blocking.length === 0 && spent.length === 0) forgetChecks(session, stop);
  // A block that cannot be remembered could be repeated for ever.
  const isForgotten = blocking.length > 0 && policy.canBlock &&
    !spendChecks(session, stop, [...spent, ...blocking]);
  if (isForgotten && repeated) blocking = [];
  const [toldModel, toldUser] = [new Set<string>(), new Set<string>()];
  return names.flatMap((rule): Verdict[] => {
    const told = blocking.includes(rule) ? toldModel : toldUser;
    const again = spent.includes(rule) ? ", still unsupported after one refusal" : "";
    const facts = found.get(rule)!.map((finding) => describe(finding, told)).join("\n");
    const text = `Clawback claim check (${rule})${again}: ${facts}`;
    if (blocking.includes(rule)) {
      const request = rule === blocking.at(-1) ? `\n\n${REQUEST}` : "";
      return [{ kind: "block", rule, text: text + request }];
    }
    // The user has heard it once in this turn already.
    const isNews = isFirstTime(session, `${stop.turn} ${text}`);
    return isNews || !repeated ? [{ kind: "warn", rule, text }] : [];
  });
}
