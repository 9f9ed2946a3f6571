// Which files are tests, and which hold what tests expect, by the habits of any language.
import { anyOf } from "../platform/patterns.ts";

const TEST_FILE = anyOf(
  /(?:^|\/)(?:tests?|specs?|__tests__|e2e)\//,
  /[._-](?:test|spec)\.\w+$|(?:^|\/)test_[^/]+$|Tests?\.\w+$/,
);
const EXPECTATION = anyOf(
  /(?:^|\/)(?:testdata|goldens?|expected|__snapshots__)\/[^/]+(?<!\.md)$/,
  /\.(?:snap|golden|expected)$|(?:^|[/._-])expected[\w-]*\.(?:txt|out|json)$/,
);

/** `path` is relative to the project. */
export const isTestFile = (path: string): boolean => TEST_FILE.test(path);

/** A file that holds what a test expects. */
export const isExpectation = (path: string): boolean => EXPECTATION.test(path);
