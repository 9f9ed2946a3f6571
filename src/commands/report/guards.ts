// What the guards made of each call, and how their questions were answered.
import { type Entry, itemsOf, type Ruling } from "../../journal/entry.ts";
import { asStrings } from "../../platform/json.ts";
import { subjectOf } from "../log/format.ts";
import { Breakdown, type BrokenDown, type Example, slotIn, sumOf, zeros } from "./breakdown.ts";

/** The gravest first. `kept` ran after a copy was made, and the `would` ones are audit mode's. */
export const OUTCOMES = ["denied", "asked", "wouldDeny", "wouldAsk", "warned", "kept"] as const;
export const ANSWERS = ["yes", "no", "code"] as const;

export type DenialOutcome = typeof OUTCOMES[number];
export type Outcomes = Record<DenialOutcome, number>;
type Answers = Record<typeof ANSWERS[number], number>;
type Counts = Outcomes & { calls: number };

interface GuardExample extends Example {
  readonly rule: string;
  readonly outcome: DenialOutcome;
  /** The command or the files. */
  readonly subject: string;
}

export interface Guards extends BrokenDown<Counts> {
  /** The most frequent first. */
  readonly rules: (Outcomes & Answers & { readonly rule: string })[];
  /** The latest of each rule, newest first. */
  readonly examples: GuardExample[];
}

export type Questions = Answers & { readonly asked: number; readonly unanswered: number };

const MAX_EXAMPLES = 20;

export const flagged = (counts: Outcomes): number => sumOf(OUTCOMES, (key) => counts[key]);

function outcomeOf(
  { kind, hook, rule, audited }: Ruling,
  { asked }: Entry,
): DenialOutcome | undefined {
  if (kind === "block") return audited ? "wouldDeny" : "denied";
  // A question that a denial or a grant made needless was never put.
  if (kind === "ask") return audited ? "wouldAsk" : asked && "asked";
  if (kind !== "warn" || hook === "config" || rule === "could-not-check") return undefined;
  return rule === "kept-work" ? "kept" : "warned";
}

/** Takes entries newest first. A call counts once, under the gravest thing that came of it. */
export class GuardTally {
  readonly #breakdown = new Breakdown<Counts>(() => zeros(["calls", ...OUTCOMES]));
  readonly #rules = new Map<string, Outcomes & Answers>();
  readonly #answers = zeros(ANSWERS);
  readonly #examples = new Map<string, GuardExample>();

  constructor(private readonly home: string) {}

  #countsOf(rule: string): Outcomes & Answers {
    return slotIn(this.#rules, rule, () => zeros([...OUTCOMES, ...ANSWERS]));
  }

  add(entry: Entry): void {
    for (const { answer, rules } of itemsOf(entry.answers)) {
      if (!ANSWERS.includes(answer)) continue;
      this.#answers[answer]++;
      for (const rule of asStrings(rules)) this.#countsOf(rule)[answer]++;
    }
    if (entry.event !== "before-tool") return;
    const verdicts = itemsOf(entry.verdicts);
    const outcome = OUTCOMES.find((it) => verdicts.some((each) => outcomeOf(each, entry) === it));
    for (const counts of this.#breakdown.countsFor(entry)) {
      counts.calls++;
      if (outcome) counts[outcome]++;
    }
    if (!outcome) return;
    const causes = verdicts.filter((each) => outcomeOf(each, entry) === outcome);
    for (const [rule, text] of new Map(causes.map((it) => [String(it.rule), String(it.text)]))) {
      this.#countsOf(rule)[outcome]++;
      if (this.#examples.has(rule) || this.#examples.size === MAX_EXAMPLES) continue;
      const { time, project, host } = entry;
      const subject = subjectOf(entry, this.home);
      this.#examples.set(rule, { time, project, host, rule, outcome, subject, text });
    }
  }

  summary(): { guards: Guards; questions: Questions } {
    const totals = this.#breakdown.summary(({ calls }) => calls);
    const rules = [...this.#rules].map(([rule, counts]) => ({ rule, ...counts }))
      .sort((a, b) => flagged(b) - flagged(a));
    const unanswered = Math.max(0, totals.asked - sumOf(ANSWERS, (key) => this.#answers[key]));
    return {
      guards: { ...totals, rules, examples: [...this.#examples.values()] },
      questions: { asked: totals.asked, ...this.#answers, unanswered },
    };
  }
}
