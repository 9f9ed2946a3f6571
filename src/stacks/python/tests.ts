import type { Ecosystem } from "../ecosystem.ts";

export const python: Ecosystem = {
  summarizes: "once",
  runners: [
    {
      programs: "pytest py.test pytest-3",
      unless: / (?:--co|--collect-?only|--fixtures\S*|--markers|--setup-(?:only|plan)|-V) /,
    },
    {
      programs: "unittest doctest nose2 nosetests ward trial behave stestr",
      unless: / --(?:collect-only|dry-run) /,
    },
    { programs: "manage.py django-admin django setup.py hatch rye", when: /^ test / },
    { programs: "pytest-watch ptw" },
  ],
  skip:
    /\bpytest\.(?:mark\.)?(?:skip|skipif|xfail)\b|@(?:unittest\.)?(?:skip(?:If|Unless)?|expectedFailure)\b|\bself\.skipTest\b/,
  declaration: /(?:async )?def [Tt]est/,
  table: /\bparametrize\b|\bsubTest\(/,
  inlineRun: /pytest\.main|unittest\.main|TextTestRunner|doctest\.test/,
  signs: {
    tallies: [
      /^(?:=+ )?(?:\d+ [a-z]+(?: passed| failed)?, )*\d+ (?:passed|failed|errors?|skipped|deselected|xfailed|xpassed|warnings?|rerun|subtests \w+) in [\d.]+ ?s/,
    ],
    passed: [/^OK \((?:skipped|expected failures)=\d+/, /^Test passed\.$/],
    failed: [/^FAILED \((?:failures|errors|unexpected successes)=\d+/, /^\*\*\*Test Failed\*\*\* /],
    empty: [
      /^(?:=+ )?no tests ran\b/,
      /^Ran 0 tests in /,
      /^NO TESTS RAN\b/,
      /^Found 0 test\(s\)\.$/,
      /^collected 0 items$/,
    ],
    passing: [/^\S+::\S.* PASSED\b/, /^(?:\S+\.py )?[.sx]+ +\[ *\d+%\]$/, /\) \.\.\. ok$/],
    failing: [
      /^(?:FAILED|ERROR) \S+\.py(?:::| - |$)/,
      /^\S+::\S.* (?:FAILED|ERROR)(?: +\[ *\d+%\])?$/,
      /^(?:\S+\.py )?[.sx]*[FE][.sxFE]* +\[ *\d+%\]$/,
      /^=+ (?:FAILURES|ERRORS) =+$/,
      /^(?:FAIL|ERROR): \w+ \([\w.]+\)/,
      /^E {3,}(?:assert |AssertionError\b)/,
      /^\+{3,} Timeout \+{3,}$/,
    ],
    broken: [
      /^\S*python[\d.]*(?:\.exe)?: (?:No module named|can't open file) /,
      /^E +(?:ModuleNotFound|Import|Indentation|Syntax)Error: |^ImportError while /,
      /^ERROR: (?:file or directory not found|not found|usage)|: error: unrecognized arguments/,
      /^!+ Interrupted: \d+ errors? during collection|^INTERNALERROR> /,
      /^error: Failed to spawn: |^Command not found: /,
      /^Fatal Python error: /,
    ],
    crashed: [/^(?:ModuleNotFound|Import|Indentation|Syntax)Error: /],
    exitedWell: [/^congratulations :\)/, /^nox > Session \S+ was successful/],
    exitedBadly: [/^evaluation failed :\(/, /^nox > Session \S+ failed/],
  },
};
