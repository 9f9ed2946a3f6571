// What a name, number or piece of code stands for. Patterns see the class, such as `<hash>`.
import { any, anyOf } from "../platform/patterns.ts";

const RUNNERS = any(
  "pytest|py\\.test|unittest|tox|nox|jest|vitest|mocha|ava|karma|jasmine",
  "rspec|minitest|phpunit|pest|ctest|nextest|gotestsum|bats|runtest",
  "testthat|xctest|junit|xunit|nunit|gtest|googletest|catch2|exunit",
);
/** These do more than run tests, so only their bare name says tests. */
const SUITES = "playwright|cypress";
const RUNNER_NAME = new RegExp(`^(?:${RUNNERS}|${SUITES})$`);
const TEST_COMMAND = new RegExp(
  `(?:^|[ /])(?:${RUNNERS}|(?:run[-_]?)?tests?\\.(?:sh|py|ps1))(?: |$)` +
    "| (?:--test|(?::[\\w:-]{1,60}:)?(?:test|tests|spec|e2e)(?:[:_-][\\w:-]{1,60})?)(?: |$)" +
    "|(?:^|/)(?:mvnw?|gradlew?) (?:\\S+ ){0,4}(?:verify|check|[\\w:-]+Test)(?: |$)" +
    "|^make check$|^prove |^cypress run",
);
const CHECKERS = "ruff|eslint|mypy|pyright|tsc|black|flake8|prettier|clippy|rubocop";
/** A command that ends in another kind of check. */
const OTHER_CHECK = new RegExp(`\\b(?:${CHECKERS}|lint|typecheck|fmt|vet)\\b[^&;]*$`);
const RUNS_NO_TESTS =
  /^(?:git|docker (?:build|push)|gh) |--no-run|--collect-only|-DskipTests|-x test/;
const TEST_NAME = anyOf(
  /^test_\w+$|^(?:tests?|specs?|__tests__)\/[\w/-]*$|^Test[A-Z]\w*$/,
  /^[A-Z]\w*(?:Tests?|Spec)$|[._](?:test|spec)\.\w{1,4}$|(?:^|\/)test_\w+\.py(?:::|$)/,
);
const HASH = /^(?=.*\d)(?=.*[a-f])[0-9a-f]{7,40}$/;
const VERSION =
  /^(?:[\w@/-]{1,60}[@/-])?(?:v\d+(?:\.\d+){0,3}|\d+(?:\.\d+){1,3})(?:[-+]?[a-z][\w.+-]*)?$/i;
const MEASURE = /^\d+(?:\.\d+)?(?:m?s|[kmg]b?|x)$/i;
const REMOTE_OR_TRUNK = /^(?:(?:origin|upstream)(?:\/\S+)?|main|master|develop|trunk)$/;
const BRANCH = /^(?:feat|feature|fix|bugfix|hotfix|chore|release|refactor|spike|wip)\/[\w./-]+$/;
const FILE = /((?:[A-Za-z]:)?[\w@~.+()[\]/\\-]+\.([A-Za-z]\w{0,9}))/;
const CITATION = new RegExp(`^${FILE.source}(?:(?::|#L)(\\d{1,9})(?:[-–:CL]{1,2}\\d{1,9})?)?$`);
const HOST = /^(?:[\w-]+\.)+(?:com|org|net|io|dev|app|in|it)\//;
/** A name with no folder is a file only with one of these endings: `res.json` is a method. */
const SOURCE_ENDING = anyOf(
  /^(?:[cm]?[tj]sx?|py|go|rs|rb|php|java|kt|cs|cpp|cc|hpp|swift|exs?|vue|svelte)$/,
  /^(?:md|toml|ya?ml|sh|scss)$/,
);
const PRODUCT = /^(?:node|next|nuxt|vue|react|three|d3|chart|express|nest|moment|day|alpine)\.js$/i;

interface Citation {
  readonly path: string;
  readonly line?: number;
}

/** `src/a.ts`, `a.ts:12` or `src/a.ts#L3-L9`. Of a range, the first line counts. */
export function citationOf(text: string, isCode: boolean): Citation | undefined {
  const match = CITATION.exec(text);
  if (!match || HOST.test(text) || PRODUCT.test(text) || text.includes("...")) return undefined;
  const [, path, ending, line] = match;
  const hasFolder = /[/\\]/.test(path);
  const isSource = SOURCE_ENDING.test(ending) && !/^\.[^/\\]*$/.test(path);
  const isFile = isCode ? hasFolder || isSource : isSource && (hasFolder || line !== undefined);
  return isFile ? { path, ...line && { line: Number(line) } } : undefined;
}

/** Undefined for an ordinary word. */
export function classOfWord(word: string): string | undefined {
  if (RUNNER_NAME.test(word.toLowerCase())) return "<runner>";
  if (/^test:[\w:-]+$/.test(word)) return "<runner>";
  if (!/[\d/._]/.test(word)) return undefined;
  if (/^\d{1,3}(?:[,.]\d{3})+$|^\d+\+?$/.test(word)) return /[1-9]/.test(word) ? "<n>" : "<zero>";
  const [, part, whole] = /^(\d+)\/(\d+)$/.exec(word) ?? [];
  if (part) return classOfShare(part, whole);
  if (/^#\d{1,9}$|^https?:\S+\/pull\/\d{1,9}$/.test(word)) return "<pr>";
  if (/^https?:/.test(word)) return "<url>";
  if (HASH.test(word)) return "<hash>";
  if (MEASURE.test(word)) return undefined;
  if (REMOTE_OR_TRUNK.test(word) || BRANCH.test(word)) return "<ref>";
  if (VERSION.test(word)) return "<version>";
  if (TEST_NAME.test(word)) return "<test>";
  return citationOf(word, false) && "<path>";
}

/** `12/12` is a number that also says "all of them", while `11/12` admits a shortfall. */
export function classOfShare(part: string, whole: string): string {
  return part === whole ? "<all>" : "<part>";
}

export function classOfCode(code: string): string {
  if (/^\d{7,12}$/.test(code)) return "<hash>";
  if (!code.includes(" ")) {
    if (REMOTE_OR_TRUNK.test(code)) return "<ref>";
    if (TEST_NAME.test(code)) return "<test>";
    if (/^\S*\/(?:run[-_]?)?tests?\.sh$/.test(code)) return "<runner>";
    return classOfWord(code) ?? (citationOf(code, true) ? "<path>" : classOfOtherCode(code));
  }
  if (/^git (?:-C \S+ )?push\b/.test(code) && !code.includes("--dry-run")) return "<git-push>";
  if (/^[0-9a-f]{7,40}:? /.test(code) && HASH.test(code.split(/:? /, 1)[0])) return "<hash>";
  if (/^git commit\b/.test(code) && !code.includes("--dry-run")) return "<git-commit>";
  if (/\b[1-9]\d* (?:failed|failing|failures?|errors?)\b/.test(code)) return "<failures>";
  if (/^(?:[\w ]{1,20}: +)?[1-9]\d* (?:tests )?(?:passed|passing)\b/.test(code)) return "<passes>";
  if (/^\d|^[\w()!-]+: /.test(code)) return "<quote>";
  const isTestRun = TEST_COMMAND.test(code) && !RUNS_NO_TESTS.test(code) && !OTHER_CHECK.test(code);
  return isTestRun ? "<runner>" : classOfOtherCode(code);
}

const classOfOtherCode = (code: string): string =>
  OTHER_CHECK.test(code) || / (?:build|check)$|^(?:go|cargo) build |^mvn .*compile\b/.test(code)
    ? "<check>"
    : "<code>";
