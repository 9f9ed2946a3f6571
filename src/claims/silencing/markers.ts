// How source tells a checker to look away, skips a test, and declares one, in any language.
import { anyOf } from "../../platform/patterns.ts";
import { byConvention, ECOSYSTEMS } from "../../stacks/conventions.ts";
import { isDependencyFolder, isVendorFolder } from "../../stacks/languages.ts";

const inAnyEcosystem = (marker: "skip" | "declaration" | "table"): RegExp =>
  anyOf(...ECOSYSTEMS.flatMap((ecosystem) => ecosystem[marker] ?? []));

export const SUPPRESSION: RegExp = anyOf(...byConvention(({ suppression }) => suppression));
export const SKIP: RegExp = inAnyEcosystem("skip");
export const TEST_DECLARATION = new RegExp(`^\\s{0,40}(?:${inAnyEcosystem("declaration").source})`);
/** One of these may stand for any number of tests. */
export const TABLE_OF_TESTS: RegExp = inAnyEcosystem("table");

/** Only in a test file, where these words mean one thing. */
export const SKIP_IN_TESTS =
  /^\s{0,40}(?:skip|pending)(?= ["']|$)|(?<=[{,] ?)(?:skip|ignore): true/;

/** Matches a line whose suppression holds for the rest of its file. */
export const FOR_WHOLE_FILE: RegExp = anyOf(...byConvention((it) => it.fileSuppression));
/** Matches a suppression that names its rule and gives a reason, as some projects' linters demand. */
export const WITH_REASON = /(?:nolint|noqa|ignore)(?:: ?|\[)[\w, -]+\]? +(?:\/\/|#) ?\S+ \S+/;
export const ENDS_SUPPRESSION = /(?:lint|rubocop)[-:] ?enable/;

const NOT_CODE = anyOf(
  /\.(?:mdx?|rst|txt|adoc|jsonl?|ya?ml|lock|snap|diff|patch|log|map|min\.js)$/,
  /(?:^|\/)(?:dist|generated|fixtures|testdata)\/|\.(?:gen|generated|pb)\.\w+$/,
);

/** A marker in prose, data, generated or borrowed code silences nothing that the agent wrote. */
export const isOwnCode = (path: string): boolean =>
  !NOT_CODE.test(path) &&
  !path.split("/").some((name) => isDependencyFolder(name) || isVendorFolder(name));
