// How each language tells a checker to look away, skips a test, and declares one.
import { anyOf } from "../../platform/patterns.ts";

/** One of the markers, where it opens a comment. */
const after = (commentStart: RegExp, ...markers: RegExp[]) =>
  new RegExp(`(?<=${commentStart.source})(?:${anyOf(...markers).source})`);

export const SUPPRESSION: RegExp = anyOf(
  after(
    /(?:\/\/|\/\*|<!--|#) {0,3}/,
    /@ts-(?:ignore|nocheck|expect-error)|(?:eslint|oxlint|stylelint|tslint)[-:]disable/,
    /biome-ignore|deno-lint-ignore|@vue-ignore/,
  ),
  after(
    /# {0,3}/,
    /type: ?ignore|noqa|(?:pyright|mypy|ty): ?(?:ignore|basic|disable)|(?:ruff|flake8): ?noqa/,
    /pylint: ?(?:disable|skip-file)|nosec|rubocop: ?(?:disable|todo)|shellcheck disable/,
  ),
  after(/\/\/ {0,3}/, /nolint|lint:ignore|NOLINT|swiftlint:disable|phpcs:(?:ignore|disable)/),
  /#!?\[(?:allow|expect)\(|@Suppress(?:Warnings)?\(/,
  /#pragma (?:warning disable|\w+ diagnostic ignored)/,
  /#nullable disable|@phpstan-ignore|@psalm-suppress|credo:disable/,
);

export const SKIP: RegExp = anyOf(
  /\b(?:it|test|describe|context|suite)(?:\.\w+)?\.(?:skip|skipIf|only|fixme|failing|fails|ignore)\b/,
  /(?<![\w.])x(?:it|test|describe|context)(?=[ (]+["'`])/,
  /\bpytest\.(?:mark\.)?(?:skip|skipif|xfail)\b/,
  /@(?:unittest\.)?(?:skip(?:If|Unless)?|expectedFailure)\b|\bself\.skipTest\b|\bthis\.skip\(\)/,
  /\bt\.Skip(?:f|Now)?\b|#\[ignore\b|@(?:Disabled|Ignore)\b|\[Ignore\b|\((?=Skip ?= ?")Skip/,
  /\bmarkTest(?:Skipped|Incomplete)\b|\bXCTSkip|\bGTEST_SKIP\b|\bDISABLED_\w|@(?:module)?tag :skip/,
);

/** Only in a test file, where these words mean one thing. */
export const SKIP_IN_TESTS =
  /^\s{0,40}(?:skip|pending)(?= ["']|$)|(?<=[{,] ?)(?:skip|ignore): true/;

export const TEST_DECLARATION: RegExp = anyOf(
  /^\s{0,40}(?:x?it|x?test|Deno\.test|specify)(?:\.(?!todo)\w+){0,2}(?:\(| ["'])/,
  /^\s{0,40}(?:(?:async |public )?(?:def|func|function) [Tt]est|TEST(?:_[FP])?\()/,
  /^\s{0,40}(?:#\[(?:\w+::)?test\b|@(?:Parameterized)?Test\b|\[(?:Fact|Theory|Test|TestMethod)\b)/,
);

/** One of these may stand for any number of tests. */
export const TABLE_OF_TESTS =
  /\.each\b|\bparametrize\b|@ParameterizedTest\b|\[Theory\b|\bt\.Run\(|\bsubTest\(/;

export const TEST_FILE = anyOf(
  /(?:^|\/)(?:tests?|specs?|__tests__|e2e)\//,
  /[._-](?:test|spec)\.\w+$|(?:^|\/)test_[^/]+$|Tests?\.\w+$/,
);

/** Prose, data and what is generated: a marker there silences nothing that the agent wrote. */
export const NOT_SOURCE = anyOf(
  /\.(?:mdx?|rst|txt|adoc|jsonl?|ya?ml|lock|snap|diff|patch|log|map|min\.js)$/,
  /(?:^|\/)(?:node_modules|vendor|dist|generated|fixtures|testdata)\/|\.(?:gen|generated|pb)\.\w+$/,
);
