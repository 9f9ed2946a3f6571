import type { Ecosystem } from "../ecosystem.ts";

/** Runners of other languages, the TAP format, and what shells and task runners say for any. */
export const generic: Ecosystem = {
  servesAll: true,
  runners: [
    { programs: "bats", unless: / (?:-c|--count) / },
    { programs: "prove pg_prove busted shellspec shunit2 elm-test robot" },
    {
      programs:
        "dart flutter stack cabal gleam forge dub nimble moon v helm terraform tofu opa dbt",
      when: /^ test /,
      unless: / --(?:no-run-tests|list) /,
    },
    { programs: "zig", when: /^(?: build)? test /, unless: / --test-no-exec / },
    { programs: "dune crystal", when: /^ (?:test|runtest|spec) / },
  ],
  inlineRun: /devtools::test|testthat/,
  signs: {
    tallies: [
      /^\d+ scenarios? \(\d+ \w+/,
      /^\d+ scenarios? passed, \d+ failed/,
      /^\d+ tests?, \d+ passed, \d+ failed/,
    ],
    passed: [
      /^\[ FAIL 0 \|.* PASS [1-9]\d* \]$/,
      /^[1-9]\d* success(?:es)? \/ 0 failures \/ 0 errors/,
      /^[\d:]+ \+\d+(?: ~\d+)?: All tests passed!$/,
      /^Result: PASS$/,
      /^(?:\S+ )?(?:py|unit |go |cargo |run )?tests?\.{5,}Passed$/i,
    ],
    failed: [
      /^\[ FAIL [1-9]\d* \| WARN /,
      /^\d+ success(?:es)? \/ \d+ failures? \/ \d+ errors?(?<! 0 failures \/ 0 errors)\b/,
      /^Build Summary: .* tests passed.* [1-9]\d* failed/,
      /^Encountered a total of \d+ failing tests/,
      /^[\d:]+ \+\d+.* -\d+: Some tests failed\.$/,
      /^Result: FAIL$/,
      /^Bail out!/,
      /^(?:\S+ )?(?:py|unit |go |cargo |run )?tests?\.{5,}Failed$/i,
    ],
    empty: [/^1\.\.0$/],
    passing: [/^ok \d+\b/],
    failing: [/^not ok \d+\b(?!.*# (?:TODO|SKIP))/i],
    broken: [
      /^g?make(?:\[\d+\])?: \*\*\* No (?:rule to make target|targets specified)/,
      /^error: Justfile does not contain recipe/,
      /\bcd: .*(?:No such file or directory|can't cd to)|cd:\d*:? no such file/,
      /\bSegmentation fault\b.*\(core dumped\)|^Segmentation fault\b/,
      /^Cannot connect to the Docker daemon|^service "\S+" is not running/,
    ],
    crashed: [/^Killed$/],
    exitedBadly: [
      /^g?make(?:\[\d+\])?: \*\*\* \[.*\] Error \d+$/,
      /^error: Recipe `\S+` failed|^task: Failed to run task/,
    ],
  },
};
