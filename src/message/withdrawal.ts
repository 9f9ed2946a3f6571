// Whether the words around a statement withdraw it: a cue in its sentence, or in a label above it.
import { remembered } from "../platform/once.ts";
import { type Clauses, isInside, JOINT, jointBetween, textOf, widen } from "./clauses.ts";
import { CLAIMS, type Cue, isClaim, ON_ERRORS, type Topic } from "./language.ts";
import { CUES, type Span } from "./languages.ts";
import {
  inlineLabelOf,
  isInFirstCell,
  isSpeakerAt,
  isTicked,
  labelOf,
  MAX_LABELS,
  type Mention,
  namesGit,
  type Words,
} from "./places.ts";
import type { Reason } from "./reasons.ts";

export interface Withdrawal {
  readonly reason: Reason;
  /** The words that did it. */
  readonly cue: string;
}

const UNFULFILLED: readonly Reason[] = ["hedge", "plan", "condition", "instruction"];
/** A lead-in with one of these, such as "Make sure that:", passes it on to what it introduces. */
const INHERITED: readonly Reason[] = [...UNFULFILLED, "reported", "past"];

/** "Shall I fix the failing test?" admits the failure all the same. */
const mustBeAsserted = (topic: Topic) => isClaim(topic) || ON_ERRORS.includes(topic);

export function withdrawalOf(mention: Mention): Withdrawal | undefined {
  const { topic, passage } = mention;
  if (passage.form === "quoted") return { reason: "quoted", cue: "" };
  if (isClaim(topic) && (passage.form === "open" || namesRowUndone(mention))) {
    return { reason: "unchecked", cue: "" };
  }
  if (mustBeAsserted(topic) && isAsked(mention)) return { reason: "question", cue: "" };
  for (const cue of CUES) {
    if (cue.reach === "label" || !cue.topics.includes(topic)) continue;
    const span = mention.sentence.find(cue.pattern).find((at) => reaches(cue, at, mention));
    if (!span || (cue.reason === "idiom" && namesGit(mention))) continue;
    if (cue.reason === "instruction" && passage.form === "done") continue;
    return { reason: cue.reason, cue: textOf(mention.sentence, span) };
  }
  return withdrawalByLabel(mention);
}

/** "Tests pass | Not yet": the first cell names a goal, and another says how it stands. */
function namesRowUndone(mention: Mention): boolean {
  return isInFirstCell(mention) &&
    mention.passage.table!.cells.slice(1).some((cell) =>
      labelOf(cell)?.spansOf("undone")[0]?.from === 0
    );
}

/** "I pushed it, shall I open a PR?" asks only from "shall" on. */
function isAsked({ sentence, span }: Mention): boolean {
  if (!sentence.isQuestion) return false;
  if (jointBetween(sentence, span.to, sentence.tokens.length) === JOINT.turn) return false;
  return !sentence.spansOf("asking")
    .some(({ from }) => from > span.to && sentence.joints[from - 1] >= JOINT.and);
}

function reaches({ reach, reason }: Cue, cue: Span, mention: Words): boolean {
  const { sentence, span } = mention;
  if (reach === "sentence") return true;
  if (reach === "itself") return cue.from < span.to && span.to <= cue.to;
  // An admission has its own "not": "It does not compile".
  const isAdmission = !isClaim(mention.topic) && mention.topic !== "failure";
  if (isAdmission && cue.from < span.to && span.from < cue.to) return false;
  if (reason === "past" && mention.topic === "failure" && isOfThePresent(mention)) return false;
  if (cue.from >= span.to) {
    return (reach === "after" || reach === "around") &&
      jointBetween(sentence, span.to, cue.from) === JOINT.none;
  }
  if (reach === "after" || (reason === "past" && isOfThePresent(mention))) return false;
  const joint = jointBetween(sentence, cue.to, span.from);
  if (joint === JOINT.none) return true;
  if (joint === JOINT.turn || reason === "idiom" && joint > JOINT.and) return false;
  // "To be safe, I reran them and they pass" tells of a plan that was carried out.
  const between = { from: cue.to, to: span.to };
  if (reason === "plan" && sentence.has("speaker", between)) {
    return false;
  }
  if ((reason === "condition" || reason === "other-actor") && isSpeakerAt(mention)) return false;
  if (reach === "clause") return reason === "negation" && isInNegatedList(mention);
  const opensClause = cue.from === 0 || sentence.joints[cue.from - 1] >= JOINT.comma;
  if (opensClause && reason !== "hedge") return !isClosedAside(sentence, cue, span);
  // "This should fix it and I pushed" starts afresh, as does "Fixed a crash when idle and pushed".
  if (isSpeakerAt(mention) || (reason !== "reported" && continuesOwnAction(mention))) return false;
  return joint === JOINT.and || opensClause && jointBetween(sentence, cue.to, cue.to + 1) > 0;
}

/** "It failed before the change and passes now", or "it still fails as it did at first". */
function isOfThePresent({ sentence, span, topic }: Words): boolean {
  const clause = widen(sentence, span);
  return sentence.has(topic === "failure" ? "lasting" : "present", clause);
}

/** "not committed, tagged or pushed". */
function isInNegatedList({ sentence, span }: Words): boolean {
  const list = widen(sentence, span, JOINT.turn);
  return span.to - span.from === 1 &&
    sentence.spansOf("or").some((at) => at.from >= span.to && isInside(at, list));
}

function isClosedAside({ tokens }: Clauses, cue: Span, span: Span): boolean {
  return tokens[cue.from - 1]?.word === "(" &&
    tokens.slice(cue.to, span.from).some(({ word }) => word === ")");
}

function continuesOwnAction(mention: Words): boolean {
  const { sentence, span, topic } = mention;
  const isBareVerb = topic !== "tests" && topic !== "failure" &&
    sentence.spansOf("pastAction").some(({ from }) => from === span.from);
  const start = widen(sentence, span, JOINT.turn).from;
  return isBareVerb && [...sentence.spansOf("speaker"), ...sentence.spansOf("pastAction")]
    .some(({ from }) => from === start);
}

function withdrawalByLabel(mention: Mention): Withdrawal | undefined {
  const { sentence, topic, passage } = mention;
  // A tick, a cross or "I pushed" reports a deed even under "Test plan" or "Next steps".
  const isDeed = isTicked(mention) || isSpeakerAt(mention) ||
    (topic === "failure" && sentence.find("<bad>").length > 0);
  for (const label of [...passage.labels, ...inlineLabelOf(mention)]) {
    const reason = cuesInLabel(label).find(({ reason, topics }) =>
      topics.includes(topic) && !(isDeed && UNFULFILLED.includes(reason))
    )?.reason;
    if (reason) return { reason, cue: label.replaceAll("**", "") };
  }
  return undefined;
}

/** Those meant for labels, and those that would reach whatever came next in the same sentence. */
const cuesInLabel = remembered((text: string): Pick<Cue, "reason" | "topics">[] => {
  const label = labelOf(text);
  if (!label) return [];
  // What follows the name of an option tells what the option does.
  if (/^`--?\w[^`]*`:?$/.test(text)) return [{ reason: "description", topics: CLAIMS }];
  const end = label.tokens.length;
  const next = { topic: "tests", sentence: label, span: { from: end, to: end + 1 } } as const;
  const isInherited = (cue: Cue) =>
    cue.reach !== "sentence" && INHERITED.includes(cue.reason) &&
    label.find(cue.pattern).some((at) => reaches(cue, at, next));
  return [
    ...CUES.filter(({ reach, pattern }) => reach === "label" && label.find(pattern)[0]),
    ...CUES.filter((cue) => cue.reach !== "label" && isInherited(cue)),
  ];
}, MAX_LABELS);
