import type { Ecosystem } from "../ecosystem.ts";
import type { Conventions } from "../language.ts";

const tests: Ecosystem = {
  names: "python py",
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
  // `unittest` gives its count first, and a bare OK is anyone's word.
  passInTwoLines: [/^Ran [1-9]\d* tests? in /, /^OK$/],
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

export const conventions: Conventions = {
  tests: [tests],
  checkerPrograms: ["ruff", "black", "isort", "basedpyright", "ty", "pyrefly"],
  checkerKinds: { lint: "ruff:check flake8 pylint", types: "mypy pyright ty:check" },
  complaints: { types: /^[1-9]\d* errors?, \d+ warning/, lint: /^\S+\.py:\d+:\d+: / },
  checkerConfig:
    /^(?:\.?(?:mypy\.ini|(?:ruff|ty|pyrefly)\.toml|pylintrc)|\.flake8|pyrightconfig\.json|pytest\.ini)$/,
  manifests: ["pyproject.toml", "setup.cfg", "tox.ini"],
  settings: {
    strict:
      "strict\\w{0,30}|disallow_\\w{1,30}|warn_\\w{1,30}|check_untyped_defs|report[A-Z]\\w{1,40}",
    lenient: "ignore_errors|ignore_missing_imports",
    disabling: "ignore_errors|typeCheckingMode",
    modes: "typeCheckingMode|follow_imports",
    ignoring: "disable_error_code|per-file-ignores|extend-ignore",
  },
  suppression:
    /(?<=# {0,3})(?:type: ?ignore|noqa|(?:pyright|mypy|ty|pyrefly): ?(?:ignore|basic|disable)|(?:ruff|flake8): ?noqa|pylint: ?(?:disable|skip-file)|nosec)/,
  fileSuppression: /^# ?(?:(?:mypy|pyright|ruff|flake8|pylint):|type: ?ignore)/,
  loosening: /^(?:lint\.)?ignore ?= ?\[?.{0,40}\b[A-Z]{1,4}\d|--(?:deselect|ignore=)\b/,
  interpreters: /python[\d.]*|pypy3?|py/,
  launchers: { hatch: { verbs: "run" } },
};
