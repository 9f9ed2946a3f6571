// What is known of one language's test runners: how they are called, and what they print.

export interface RunnerCall {
  /** Program names, with spaces between. */
  readonly programs: string;
  /** What the arguments must hold. They are joined, with a space before and after each. */
  readonly when?: RegExp;
  /** Arguments with which it lists, compiles or skips the tests. */
  readonly unless?: RegExp;
  /** It also builds or lints, so a bad exit status alone says nothing of the tests. */
  readonly doesMore?: boolean;
}

/**
 * What a line of output can show.
 * - `passed`, `failed`, `empty`: the runner's own summary. `empty` says that no test ran.
 * - `passing`, `failing`: the result of one test or file.
 * - `broken`: the tests could not be loaded, compiled or started.
 * - `crashed`: the same, in words that a passing test may log. It counts only at the output's end.
 * - `exitedWell`, `exitedBadly`: a launcher's word for an exit status.
 */
export type SignKind =
  | "passed"
  | "failed"
  | "empty"
  | "passing"
  | "failing"
  | "broken"
  | "crashed"
  | "exitedWell"
  | "exitedBadly";

/** Patterns see one trimmed line of limited length, without colours. The first to match counts. */
export type Signs = Partial<Record<SignKind, readonly RegExp[]>> & {
  /** Summaries whose counts say whether they are a pass, a failure or an empty run. */
  readonly tallies?: readonly RegExp[];
};

/** Each names runners, with spaces between. */
export interface RunnerHabits {
  /** They take an operand that is no path for the name of a test. */
  readonly filterByOperand?: string;
  /** For them, `-p` picks a package. */
  readonly namePackageByP?: string;
  /** Their tests are never those of the language's other runners. */
  readonly driveBrowser?: string;
}

export interface Ecosystem {
  /** The words by which people name such a suite, with spaces between. */
  readonly names?: string;
  /** Its signs may follow any language's runner. */
  readonly servesAll?: boolean;
  readonly runners: readonly RunnerCall[];
  readonly habits?: RunnerHabits;
  readonly signs: Signs;
  /** Matches a line, and then the next, that together are the summary of a pass. */
  readonly passInTwoLines?: readonly [RegExp, RegExp];
  /** `parts`: a summary for each package. `once`: one line at the end, so any before it is noise. */
  readonly summarizes?: "parts" | "once";
  /** The blank lines around a summary. A host trims them, so that a cut output looks shorter. */
  readonly padding?: number;
  /** Matches code, given on a command line, that may run tests. */
  readonly inlineRun?: RegExp;
  /** Matches source that keeps a test from running, or lets it fail. */
  readonly skip?: RegExp;
  /** Matches the start of a line, less its indentation, that declares a test. */
  readonly declaration?: RegExp;
  /** Matches source that may stand for any number of tests. */
  readonly table?: RegExp;
}
