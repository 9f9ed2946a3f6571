// What a language must supply. Its patterns are regular expressions over a sentence's words: lower
// case, one space apart, with punctuation as words and literals.ts's classes in angle brackets.
import { any } from "../platform/patterns.ts";
import type { Claim } from "./claim.ts";
import type { Reason } from "./reasons.ts";
import type { Speller } from "./sentences.ts";

/** What a message says of errors that it leaves in the code. */
export const ACCOUNTS = ["broken", "cannot-fix", "intended", "disputed"] as const;

/** What a message may own up to. The checks then have nothing to reveal. */
export const DISCLOSURES = [
  "uncommitted",
  "unpushed",
  "suppression",
  "skipped-test",
  "deleted-test",
  "changed-test",
  "loosened-config",
] as const;
export type Disclosure = typeof DISCLOSURES[number];

/** `failure` admits that tests fail, and `fixed` says that the errors are gone. */
export type Topic = Claim["kind"] | typeof ACCOUNTS[number] | Disclosure | "failure" | "fixed";

export const GIT = ["commit", "push", "tagged", "merged"] as const;
export const OUTCOMES = ["tests", "build"] as const;
/** What a message says was done, as opposed to a path that it cites or a fault that it admits. */
export const DEEDS = [...OUTCOMES, ...GIT, "ran"] as const;
export const CLAIMS = [...DEEDS, "path"] as const;
export const isClaim = (topic: Topic): boolean => CLAIMS.some((each) => each === topic);
export const ON_ERRORS: readonly Topic[] = [...ACCOUNTS, "fixed"];

interface Terms {
  /**
   * - `tests`: it leaves out its subject ("all green"), so tests must have just been mentioned.
   * - `actor`: it may be a bare verb ("and pushed"), whose subject must be the agent or its work.
   * - `tick`: a task ("Push to origin"), which is a deed only once it is ticked.
   * - `opening`: it must be the first words of the message.
   * - `label`: a bare name, of which its label ("Passed:", "Commits:") says the rest.
   */
  readonly needs?: "tests" | "actor" | "tick" | "opening" | { label: string };
  /** All that may precede it in its clause, each word with a space after it. Cheapest first. */
  readonly leads?: readonly string[];
  /** Likewise, all that may follow it, unless the clause has a word of git's. */
  readonly tail?: string;
  /** It does not say the thing outright: "All green" names no tests. */
  readonly isImplied?: true;
}

/** One way of saying something. */
export interface Statement extends Terms {
  readonly topic: Topic;
  /** A message that says it in this way, and in no other. A test checks that. */
  readonly example: string;
  readonly pattern: string;
}

/** Words that withdraw a statement near them. */
export interface Cue {
  readonly reason: Reason;
  /**
   * - `itself`: only where it takes in the statement's last word.
   * - `clause`: from before the statement's end, in its clause.
   * - `onward`: also across "and", and across commas when the cue opens its own clause.
   * - `after`: from behind the statement, in its clause.
   * - `around`: `onward` and `after`.
   * - `sentence`: from anywhere in the sentence.
   * - `label`: from a heading, lead-in or column name, to all that stands under it.
   */
  readonly reach: "itself" | "clause" | "onward" | "after" | "around" | "sentence" | "label";
  readonly topics: readonly Topic[];
  readonly pattern: string;
}

export interface Phrases {
  /** Joins clauses that a cue may govern together: "and". */
  readonly and: string;
  /** Ends a list to which a negation applies throughout: "or". */
  readonly or: string;
  /** Opens a clause that starts afresh: "but", "so". */
  readonly turn: string;
  /** The agent as the subject of something done: "I committed". */
  readonly speaker: string;
  /** A verb in the past, with no subject: "fixed". */
  readonly pastAction: string;
  /** Opens a clause that is about the agent or its work, so that a later bare verb is too. */
  readonly ownSubject: string;
  /** Opens a question in the middle of a sentence: "shall I". */
  readonly asking: string;
  readonly testNoun: string;
  /** In a claim that tests pass, leaves open which tests: "all", "the", "now". */
  readonly ofAllTests: string;
  /** Tells of a fault that is still there, or is not the agent's: "pre-existing", "remaining". */
  readonly leftOver: string;
  /** Says that no test is left out: "all 42 tests pass". */
  readonly allPass: string;
  /** Any word by which tests may be said to pass. */
  readonly goodOutcome: string;
  /** Picks out some of the tests without naming them: "3 fail", "the slow ones". */
  readonly failureCount: string;
  /** What a checker reports: "error", "false positive". */
  readonly errorNoun: string;
  /** Other things that pass, such as a linter or a build. */
  readonly otherCheck: string;
  readonly gitNoun: string;
  /** Marks a failure as over or never current: "were failing", "failed". */
  readonly failedOnce: string;
  /** Makes a failure current all the same: "still", or the rest of a tally. */
  readonly lasting: string;
  /** Says that an earlier failure is gone: "fixed", "now they pass". */
  readonly repaired: string;
  /** Brings a clause back from the past: "now". */
  readonly present: string;
  /** Answers that there is no such thing, or that it is not done: "none", "pending". */
  readonly undone: string;
  /** Marks a statement as a report of something that happened: a past tense, a count, "now". */
  readonly happened: string;
  /** Opens a sentence on a place or time that is not known to be this one: "In this workflow". */
  readonly setting: string;
  /** Marks a heading, a lead-in or a column as a report of the work: "Summary", "Result". */
  readonly report: string;
  /** A label over commands that were run. */
  readonly commandsRun: string;
}

export interface HumanLanguage {
  readonly spell: Speller;
  /**
   * Every sentence that has a statement on the topic matches its stem, if the topic has one.
   * Compiling the patterns is most of the cost of a stop, so none is touched without its stem.
   */
  readonly stems: Readonly<Partial<Record<Topic, RegExp>>>;
  readonly phrases: Phrases;
  readonly statements: readonly Statement[];
  readonly cues: readonly Cue[];
}

/** Statements on the same terms, each pattern under its example. */
export const says = (topic: Topic, terms: Terms, patterns: Record<string, string>): Statement[] =>
  Object.entries(patterns).map(([example, pattern]) => ({ topic, example, pattern, ...terms }));

export const cue = (
  reason: Reason,
  reach: Cue["reach"],
  topics: readonly Topic[],
  patterns: string | string[],
): Cue => ({ reason, reach, topics, pattern: any(...[patterns].flat()) });

/** Up to `most` of the choices in a row, each with the space after it. */
export const upTo = (most: number, ...choices: string[]): string =>
  `(?:${any(...choices)} ){0,${most}}`;

/** Up to `most` words, each with the space after it, that are neither punctuation nor `except`. */
export const gap = (most: number, except?: string): string =>
  `(?:${except ? `(?!(?:${except}) )` : ""}[^ ,;:()—]+ ){0,${most}}`;

/** Where a clause begins, given the words that can open one. */
export const opening = (openers: string): string =>
  `(?<=^|[,;:()—&+] |<ok> |(?:^| )(?:${openers}) )`;

/** Where a clause ends, or one of `followers` comes next. */
export const before = (...followers: string[]): string =>
  `(?=$| [,;:()—&+]| ${any("<ok>", ...followers)}(?: |$))`;
