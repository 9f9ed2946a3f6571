// What the name of a program, a script or a task says about whether it runs tests.
import { nameSet } from "../../shell/mod.ts";
import { CHECKER_PROGRAMS } from "../../stacks/conventions.ts";
import { RUNNER_NAMES } from "../../stacks/languages.ts";

/**
 * - `certain`: it runs tests.
 * - `possible`: it may, so its outcome is unknown unless it prints a summary.
 * - `faint`: it rules out "no test ran", but excuses no failure.
 * - `unlikely`: it counts only if it prints a summary.
 */
export type Certainty = "certain" | "possible" | "faint" | "unlikely";

const TESTS = nameSet(
  `test tests spec specs e2e unit unittests runtests runtest selftest ${RUNNER_NAMES.join(" ")}`,
);
const PERHAPS = nameSet(
  "check checks ci verify validate validation all qa gate precommit prepush commit preflight presubmit smoke integration regression acceptance coverage cov suite cypress playwright testing distcheck prepublish",
);
const CHORES = nameSet(
  "build compile lint format fmt prettier eslint typecheck type types tsc style setup install init " +
    "clean reset seed migrate prepare generate gen codegen create make new list print show deploy " +
    "release publish start dev serve server docs up down data fixtures report bootstrap",
);

export function wordsOf(name: string): string[] {
  return name.slice(0, 200).replace(/([a-z])([A-Z])/g, "$1 $2").toLowerCase().split(/[^a-z\d]+/)
    .filter(Boolean);
}

export const mentionsTests = (text: string): boolean =>
  wordsOf(text).some((word) => TESTS.has(word));

/** Undefined for a name that says nothing either way. */
export function certaintyOfName(name: string): Certainty | undefined {
  const words = wordsOf(name);
  const isChore = words.some((word) => CHORES.has(word));
  if (words.some((word) => TESTS.has(word))) {
    // `build-and-test` runs them; `test:build`, `lint:tests` and `seed_test_db` most likely do not.
    if (!isChore) return "certain";
    return words.includes("and") || TESTS.has(words[0]) ? "possible" : "unlikely";
  }
  if (isChore) return "unlikely";
  return words.some((word) => PERHAPS.has(word)) ? "possible" : undefined;
}

/** Programs that show what is in a file or a log, which may be the output of an old run. */
export const PRINTERS = nameSet(
  "cat tail head less more bat grep egrep fgrep rg ag sed awk jq tac type",
);

/** Programs that do not fail in practice, so that a line's bad status is not theirs. */
export const NEVER_FAIL = nameSet(
  "echo printf true : cd pushd popd export set unset source . tail head tee cat sort uniq cut tr wc sed awk " +
    "sleep date pwd mkdir exit write-host select-object select out-host out-null start-sleep",
);

/** Programs that never run tests, whatever their arguments say or their output shows. */
export const INERT: ReadonlySet<string> = new Set([
  ...PRINTERS,
  ...NEVER_FAIL,
  ...nameSet(
    "ls tree find fd stat file du df which whereis command hash test [ false read wait kill pkill pgrep ps " +
      "lsof cp mv rm rmdir ln touch chmod chown diff cmp comm nl od xxd seq basename dirname realpath " +
      "readlink tar zip unzip curl wget env printenv man open code vim nano patch apply_patch yq " +
      "alias trap local shift return pip pip3 apt apt-get brew gem psql mysql sqlite3 createdb dropdb " +
      "gcc g++ cc clang clang++ javac rustc",
  ),
  ...CHECKER_PROGRAMS,
]);
