import type { Ecosystem } from "../ecosystem.ts";

/** Runners of other languages, the TAP format, and what shells and task runners say for any. */
export const others: Ecosystem = {
  runners: [
    { programs: "bats", unless: / (?:-c|--count) / },
    { programs: "prove busted shellspec shunit2" },
    {
      programs:
        "dart flutter stack cabal gleam forge dub nimble moon v helm terraform tofu opa dbt",
      when: /^ test /,
      unless: / --(?:no-run-tests|list) /,
    },
    { programs: "zig", when: /^(?: build)? test /, unless: / --test-no-exec / },
    { programs: "dune crystal", when: /^ (?:test|runtest|spec) / },
  ],
  signs: {
    passed: [
      /^[\d:]+ \+\d+(?: ~\d+)?: All tests passed!$/,
      /^Result: PASS$/,
      /^(?:\S+ )?(?:py|unit |go |cargo |run )?tests?\.{5,}Passed$/i,
    ],
    failed: [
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
    exitedBadly: [
      /^g?make(?:\[\d+\])?: \*\*\* \[.*\] Error \d+$/,
      /^error: Recipe `\S+` failed|^task: Failed to run task/,
    ],
  },
};
