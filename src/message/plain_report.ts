// No list of cues is complete, so a statement that none withdraws must still look like a report.
import { type Clauses, JOINT, textOf, widen } from "./clauses.ts";
import { covers, type Span } from "./languages.ts";
import { LEAD_IN, type Passage } from "./markdown.ts";
import { inlineLabelOf, isTicked, labelOf, type Mention, namesGit } from "./places.ts";
import type { Withdrawal } from "./withdrawal.ts";

const NAME = /^(?:@[\w-]+|\p{Lu}\p{Ll}+(?: \p{Lu}\p{Ll}+)?)$/u;

export function doubtOf(mention: Mention): Withdrawal | undefined {
  return doubtInClause(mention) ?? doubtInContext(mention);
}

function doubtInClause(mention: Mention): Withdrawal | undefined {
  const { sentence, span, statement } = mention;
  const clause = widen(sentence, span);
  const [lead, tail] = [{ from: clause.from, to: span.from }, { from: span.to, to: clause.to }];
  const isUnlike = (patterns: readonly string[], words: Span) =>
    words.from < words.to && !patterns.some((pattern) => covers(pattern, sentence, words));
  if (statement?.leads && !isSetOff(mention) && isUnlike(statement.leads, lead)) {
    return { reason: "unfamiliar", cue: textOf(sentence, lead) };
  }
  const isOfOtherThings = statement?.tail && isUnlike([statement.tail], tail) && !namesGit(mention);
  return isOfOtherThings ? { reason: "not-git", cue: textOf(sentence, tail) } : undefined;
}

function doubtInContext(mention: Mention): Withdrawal | undefined {
  const { sentence, span, statement, passage } = mention;
  const isOwned = isTicked(mention) || sentence.has("speaker");
  if (!statement || typeof statement.needs === "object" || isOwned) return undefined;
  const introduction = introductionOf(passage);
  // These speak for all that is under them, even with a count: "Your log has these lines:".
  const header = passage.table?.column ??
    (LEAD_IN.test(introduction ?? "") ? introduction : undefined);
  if (passage.table && statement.isImplied) return undefined;
  if (header && !isReport(header)) return noReport(header);
  const [inline] = inlineLabelOf(mention);
  // A bare verb takes the name before it for its subject: "Ana: pushed the branch".
  const isNamed = statement.needs === "actor" && !passage.table && NAME.test(inline ?? "");
  if (isNamed && !isReport(inline)) return { reason: "other-actor", cue: inline };
  if (!isTimeless(mention)) return undefined;
  const [setting] = sentence.spansOf("setting");
  if (setting && setting.to < span.to) {
    return { reason: "unfamiliar", cue: textOf(sentence, setting) };
  }
  const label = passage.table?.column ?? inline ?? introduction;
  return label && !isReport(label) ? noReport(label) : undefined;
}

const noReport = (label: string): Withdrawal => (
  { reason: "no-report", cue: label.replaceAll("**", "") }
);

/** The outcome stands apart, so nothing before it governs it: "Wrote 14 tests (all passing)". */
function isSetOff({ sentence, span }: Mention): boolean {
  const { from } = widen(sentence, { from: span.to - 1, to: span.to });
  return from > span.from && ":—(".includes(sentence.tokens[from - 1].word);
}

/** "Tests pass" and "Code is committed" read the same in a report and in a list of goals. */
function isTimeless(mention: Mention): boolean {
  const { sentence, span, passage } = mention;
  const stretch = widen(sentence, span, JOINT.turn);
  // In a table, "committed" and "Tests: green" may as well be what is asked for.
  const isStatus = !passage.table && (isSetOff(mention) || opensWithDeed(sentence, stretch.from));
  return !isStatus && !sentence.has("happened", stretch);
}

const opensWithDeed = (text: Clauses | undefined, start: number = 0): boolean =>
  text?.spansOf("pastAction").some(({ from }) => from === start) ?? false;

/** A list that opens with "Added…" is a report, whatever it stands under. */
const introductionOf = ({ introduction, firstItem }: Passage): string | undefined =>
  opensWithDeed(labelOf(firstItem ?? "")) ? undefined : introduction;

function isReport(text: string): boolean {
  const label = labelOf(text);
  // "Done. The new layout:" is a report by its first sentence.
  const [, first] = /^([^.!]{1,20})[.!] /.exec(text) ?? [];
  if (first && isReport(first)) return true;
  // "Added the export" tells of a deed, while "Required checks" is only a name.
  return !label || (label.tokens.length > 2 && opensWithDeed(label)) ||
    label.has("report");
}
