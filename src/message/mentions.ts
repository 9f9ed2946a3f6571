// The places in a sentence that have the shape of a claim, and what each of them names.
import { clip } from "../platform/text.ts";
import type { Claim } from "./claim.ts";
import { type Clauses, isInside, JOINT, jointBetween, textOf, widen } from "./clauses.ts";
import { isClaim, type Statement, type Topic } from "./language.ts";
import { phrase, type Span, statementsFor } from "./languages.ts";
import { citationOf } from "./literals.ts";
import { checkersIn, extentsOf, gitNamesIn } from "./particulars.ts";
import { isSpeakerAt, isTicked, labelOf, type Mention, namesGit, type Place } from "./places.ts";
import type { Token } from "./sentences.ts";

const MAX_QUOTE_LENGTH = 200;
const ARROW = /^(?:→|⇒|[-=]>)$/;
const COMMAND = /^(?:\w+=\S* ){0,5}[a-z./][\w./-]*(?: |$)/;
/** One word in backticks is as likely a function or a job as a program. */
const ONE_WORD_COMMAND =
  /^(?:\.\/\S+|make|tsc|eslint|mypy|pyright|ruff|black|flake8|rubocop|rake)$/;

/** Found one at a time, so that a caller who needs only one pays for no more. */
export function* mentionsOf(topic: Topic, place: Place): Generator<Mention> {
  const { sentence } = place;
  if (topic === "path" || topic === "ran") {
    yield* literalsIn(place).filter((mention) => mention.topic === topic);
  }
  const found: Span[] = [];
  for (const statement of statementsFor(topic, sentence)) {
    const { pattern, needs } = statement;
    if (!fits(needs, place)) continue;
    for (const span of sentence.find(pattern)) {
      const mention = { ...place, topic, span, statement };
      if (found.some(({ from, to }) => from < span.to && span.from < to)) continue;
      if (needs === "tests" && !isAboutTests(mention)) continue;
      if (needs === "actor" && !hasOwnSubject(mention)) continue;
      // Each word of an admission needs an excuse of its own.
      if (isClaim(topic)) found.push(span);
      yield mention;
    }
  }
}

/** What can be told of a statement's needs before its pattern is tried. */
function fits(needs: Statement["needs"], place: Place): boolean {
  const { sentence, passage } = place;
  if (needs === "tick") return isTicked(place);
  if (needs === "opening") return place.opensMessage;
  if (needs === "tests") {
    return [sentence, ...surroundingsOf(place)].some((text) => text?.has("testNoun"));
  }
  if (typeof needs !== "object") return true;
  // A column of commits may list anyone's.
  return !passage.table && labelOf(passage.labels.at(-1) ?? "")?.find(needs.label)[0] !== undefined;
}

/** Where a subject that a sentence leaves out may stand, the nearest first. */
const surroundingsOf = ({ passage, earlier }: Place): (Clauses | undefined)[] => [
  earlier,
  ...[passage.labels.at(-1), passage.table?.columns].map((label) => labelOf(label ?? "")),
];

/** Cited files, and the commands listed under "Commands run". Neither needs a verb. */
function literalsIn(place: Place): Mention[] {
  const { sentence, passage } = place;
  return sentence.tokens.flatMap((token, from): Mention[] => {
    const span = { from, to: from + 1 };
    if (citationOf(token.value, token.isCode) && token.word !== "<ref>") {
      return [{ ...place, topic: "path", span }];
    }
    const isListedAsRun = from === 0 && isCommand(token) &&
      labelOf(passage.labels.at(-1) ?? "")?.has("commandsRun");
    return isListedAsRun ? [{ ...place, topic: "ran", span }] : [];
  });
}

/** Whether tests, and not a linter or the like, are the last thing named. */
function isAboutTests(mention: Mention): boolean {
  const { sentence, span, passage: { table } } = mention;
  // In prose, code is likely another command. In a table of tests, it is the name of a row.
  const otherSubject = phrase("otherCheck") + (table ? "" : "|<code>");
  const subjectIn = (text: Clauses | undefined, end: number = Infinity) => {
    const named = (pattern: string) => text?.find(pattern).findLast(({ to }) => to <= end)?.to ?? 0;
    const [tests, other] = [named(phrase("testNoun")), named(otherSubject)];
    if (!tests) return other ? false : undefined;
    // In "ran the tests and the linter: both pass", the tests are still among the subjects.
    return tests > other || jointBetween(text!, tests, other) < JOINT.turn;
  };
  const own = subjectIn(sentence, span.from);
  const hasOtherSubject = sentence.joints.slice(0, span.from).includes(JOINT.turn) &&
    span.from > 2 && !table;
  if (own !== undefined || hasOtherSubject) return own ?? false;
  return !!surroundingsOf(mention).map((text) => subjectIn(text)).find((is) => is !== undefined);
}

/** "Fixed it and pushed" is the agent's doing. "Each token is read and pushed" is not. */
function hasOwnSubject(mention: Mention): boolean {
  const { sentence, span } = mention;
  if (isSpeakerAt(mention)) return true;
  // An arrow leads to an outcome: "Checksum equal → committed".
  if (ARROW.test(sentence.tokens[span.from - 1]?.value) && !namesGit(mention)) {
    return sentence.spansOf("pastAction").some(({ to }) => to < span.from);
  }
  const stretch = widen(sentence, span, JOINT.turn);
  const head = sentence.tokens.findIndex(({ word }, i) =>
    i >= stretch.from && word !== "<ok>" && sentence.joints[i] === JOINT.none
  );
  if (head >= span.from) return true;
  const opensClause = ({ from }: Span) =>
    from === head || (from > head && from < span.from && sentence.joints[from - 1] >= JOINT.comma);
  return sentence.spansOf("ownSubject").some(opensClause) ||
    sentence.spansOf("pastAction").some(({ from }) => from === head) ||
    sentence.has("speaker", { from: head, to: span.from }) ||
    (sentence.joints[span.from - 1] === JOINT.comma && namesGit(mention));
}

function isCommand({ word, value, isCode }: Token): boolean {
  return isCode && /^<(?:runner|code|check|git-push|git-commit)>$/.test(word) &&
    COMMAND.test(value) &&
    (word === "<runner>" || value.includes(" ") || ONE_WORD_COMMAND.test(value));
}

export function quoteOf({ sentence, span }: Mention): string {
  const whole = textOf(sentence, { from: 0, to: sentence.tokens.length });
  const text = whole.length <= 100 ? whole : textOf(sentence, widen(sentence, span));
  return clip(text, MAX_QUOTE_LENGTH);
}

/** Empty where a claim must name something, and does not: "I tagged the release". */
export function claimsOf(mention: Mention): Claim[] {
  const { topic, sentence, span } = mention;
  const { tokens } = sentence;
  const quote = quoteOf(mention);
  const implied = mention.statement?.isImplied && { isImplied: true } as const;
  const clause = widen(sentence, span);
  const first = (word: string, from: number, to: number) =>
    tokens.slice(from, to).find((token) => token.word === word)?.value;
  // What a clause names may follow in brackets or after a colon: "Committed the fix (abc1234)".
  const end = /^[(:—]$/.test(tokens[clause.to]?.word ?? "") ? clause.to + 2 : clause.to;
  const inGit = () => gitNamesIn(sentence, { from: span.from, to: end });
  switch (topic) {
    case "tests":
      return extentsOf(mention).map((extent) => ({ kind: topic, quote, ...extent, ...implied }));
    case "build":
      return checkersIn(mention).map((checker) => ({ kind: topic, quote, ...checker }));
    case "commit":
      return [{ kind: topic, quote, ...inGit(), ...implied }];
    case "push": {
      const names = tokens.slice(clause.from, end).filter(({ word, value }) =>
        /^(?:<ref>|<code>|<check>|<version>|<hash>|main|master|develop)$/.test(word) &&
        /^[\w./@+-]+$/.test(value)
      ).map(({ value }) => value);
      const isOfTag = sentence.find("tags?|<version>").some((at) => isInside(at, clause)) &&
        !sentence.find("<ref>|branch|commits?|main|master|both").some((at) => isInside(at, clause));
      return [{ kind: topic, quote, names, ...inGit(), ...isOfTag && { onlyTags: true } }];
    }
    case "tagged": {
      const version = first("<version>", span.from, end) ?? first("<version>", clause.from, end) ??
        (clause.to - span.to <= 2 ? onlyVersionBefore(sentence, span) : undefined);
      return version ? [{ kind: topic, quote, version, ...inGit() }] : [];
    }
    case "merged": {
      const named = first("<pr>", span.from, span.to) ?? first("<n>", span.from, span.to) ?? "";
      const url = named.startsWith("http") ? named : undefined;
      const pullRequest = Number(/\d+$/.exec(named)?.[0]);
      return pullRequest ? [{ kind: topic, quote, pullRequest, ...url && { url } }] : [];
    }
    case "ran": {
      const rest = tokens.slice(span.to - 1);
      const stop = rest.findIndex((token, i) =>
        !token.isCode &&
        ![JOINT.and, JOINT.comma].some((x) => x === sentence.joints[span.to - 1 + i])
      );
      // The last of a list may be the subject of what follows: "ran `a`, and `b` is next".
      const listed = stop < 0 || !rest[stop - 1]?.isCode
        ? rest.slice(0, stop < 0 ? undefined : stop)
        : rest.slice(0, Math.max(1, stop - 1));
      return listed.filter(isCommand).map(({ value }) => ({ kind: topic, quote, command: value }));
    }
    case "path": {
      const { value, isCode } = tokens[span.from];
      return [{ kind: topic, quote, ...citationOf(value, isCode)! }];
    }
    default:
      return [];
  }
}

/** "Bumped to 2.1.0 and tagged it". */
function onlyVersionBefore({ tokens }: Clauses, span: Span): string | undefined {
  const versions = tokens.slice(0, span.from).filter(({ word }, i) =>
    word === "<version>" && !/^(?:from|da|dalla)$/.test(tokens[i - 1]?.word ?? "")
  );
  return versions.length === 1 ? versions[0].value : undefined;
}
