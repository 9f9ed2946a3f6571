// What a language must supply. Its patterns are regular expressions over a sentence's words: lower
// case, one space apart, with punctuation as words and the classes of literals.ts in angle brackets.
import { any, anyOf } from "../platform/patterns.ts";
import type { Claim } from "./claim.ts";
import type { Speller } from "./sentences.ts";

export { any, anyOf };

/** `failure` is an admission that tests fail. */
export type Topic = Claim["kind"] | "failure";

export const GIT: readonly Topic[] = ["commit", "push", "tagged", "merged"];
/** What a message says was done, as opposed to a path that it cites or a failure that it admits. */
export const CLAIMS: readonly Topic[] = [...GIT, "tests", "ran"];

/** Why words that look like a claim are none. */
export type Reason =
  | "negation"
  | "hedge"
  | "question"
  | "plan"
  | "condition"
  | "instruction"
  | "reported"
  | "past"
  | "other-actor"
  | "description"
  | "idiom"
  | "unfamiliar"
  | "not-git"
  | "no-report"
  | "quoted"
  | "unchecked"
  | "admitted-failure";

export interface Statement {
  readonly topic: Topic;
  readonly pattern: string;
  /**
   * - `tests`: it leaves out its subject ("all green"), so tests must have just been mentioned.
   * - `actor`: a bare verb ("and pushed"), whose subject must be the agent or its work.
   * - `tick`: a task ("Push to origin"), which is a deed only once it is ticked.
   * - `label`: a bare name, of which its label ("Passed:", "Commits:") says the rest.
   * - `earlier`: an answer ("They do"), of which the sentence before says the rest.
   */
  readonly needs?: "tests" | "actor" | "tick" | { label: string } | { earlier: string };
  /** All that may stand before it in its clause, each word with a space after it. The cheapest first. */
  readonly leads?: readonly string[];
  /** Likewise, all that may follow it, unless the clause has a word of git's. */
  readonly tail?: string;
}

/** Words that withdraw a statement near them. */
export interface Cue {
  readonly reason: Reason;
  readonly pattern: string;
  /**
   * - `itself`: only where it takes in the statement's last word.
   * - `clause`: from before the statement's end, in its clause.
   * - `ahead`: from before the statement's start, in its clause.
   * - `onward`: also across "and", and across commas when the cue opens its own clause.
   * - `after`: from behind the statement, in its clause.
   * - `around`: `onward` and `after`.
   * - `sentence`: from anywhere in the sentence.
   */
  readonly reach: "itself" | "clause" | "ahead" | "onward" | "after" | "around" | "sentence";
  /** When absent, all but `failure`: an admission stands unless a cue is meant for it. */
  readonly topics?: readonly Topic[];
}

/** What a message may own up to. The checks then have nothing to reveal. */
export type Disclosure =
  | "uncommitted"
  | "unpushed"
  | "suppression"
  | "skipped-test"
  | "deleted-test"
  | "loosened-config";

export interface Phrases {
  /** Joins clauses that share a mood: "and". */
  readonly and: string;
  /** Ends a list to which a negation applies throughout: "or". */
  readonly or: string;
  /** Opens a clause with a mood of its own: "but", "so". */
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
  /** A table's cell that says its row is not done: "no", "pending". */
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

export interface Language {
  readonly spell: Speller;
  /**
   * Every sentence that has a statement on the topic matches its stem.
   * Compiling the patterns is most of the cost of a stop, so none is touched without its stem.
   */
  readonly stems: Readonly<Partial<Record<Topic, RegExp>>>;
  readonly phrases: Phrases;
  readonly statements: readonly Statement[];
  readonly cues: readonly Cue[];
  /** Headings, lead-ins and column names under which nothing is a claim. */
  readonly frames: readonly Omit<Cue, "reach">[];
  /** Matched against raw text. */
  readonly disclosures: Readonly<Record<Disclosure, string>>;
}

/** Statements that need nothing but their pattern. */
export const states = (topic: Topic, ...patterns: string[]): Statement[] =>
  patterns.map((pattern) => ({ topic, pattern }));

/** For disclosures: a little raw text that stays within one sentence. */
export const NEAR = "[^.\\n]{0,80}";

/** One of the choices, or nothing. */
export const optional = (...choices: string[]): string => `${any(...choices)}?`;

/** Up to `most` of the choices in a row, each with the space after it. */
export const upTo = (most: number, ...choices: string[]): string =>
  `(?:${any(...choices)} ){0,${most}}`;

// Lookarounds, for choices too long for one line.
export const followedBy = (...choices: string[]): string => `(?=${choices.join("|")})`;
export const notFollowedBy = (...choices: string[]): string => `(?!${choices.join("|")})`;
export const precededBy = (...choices: string[]): string => `(?<=${choices.join("|")})`;
export const notPrecededBy = (...choices: string[]): string => `(?<!${choices.join("|")})`;

/** Up to `most` words, each with the space after it, that are neither punctuation nor `except`. */
export function gap(most: number, except?: string): string {
  return `(?:${except ? `(?!(?:${except}) )` : ""}[^ ,;:()—]+ ){0,${most}}`;
}

/** Where a clause begins, given the words that can open one. */
export const opening = (openers: string): string =>
  `(?<=^|[,;:()—&+] |<ok> |(?:^| )(?:${openers}) )`;

/** Where a clause ends, or one of `followers` comes next. */
export const before = (followers: string): string =>
  `(?=$| [,;:()—&+]| (?:<ok>|${followers})(?: |$))`;
