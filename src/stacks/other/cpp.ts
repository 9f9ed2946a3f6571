import type { Ecosystem } from "../ecosystem.ts";

export const cpp: Ecosystem = {
  runners: [
    { programs: "ctest", unless: / (?:-N|--show-only\S*|--print-labels|--list-presets) / },
    { programs: "meson", when: /^ test /, unless: / --list / },
    {
      programs: "bazel bazelisk buck2",
      when: /^(?: --\S+)* (?:test|coverage) /,
      unless: / --nobuild /,
    },
  ],
  skip: /\bGTEST_SKIP\b|\bDISABLED_\w/,
  declaration: /TEST(?:_[FP])?\(/,
  signs: {
    tallies: [
      /^\d+% tests passed, \d+ tests? failed out of/,
      /^(?:\[doctest\] )?test cases: +\d+ \|/,
    ],
    passed: [
      /^\[ +PASSED +\] [1-9]\d* tests?\.$/,
      /^All tests passed \(\d+ assertions? in/,
      /^\*\*\* No errors detected$/,
      /^Executed \d+ out of \d+ tests?: \d+ tests? pass(?:es)?\.$/,
      /^Ok: +[1-9]\d*$/,
    ],
    failed: [
      /^\[ +FAILED +\] \d+ tests?, listed below|^\d+ FAILED TESTS?$/,
      /^The following tests FAILED:$|^Errors while running CTest$/,
      /^\*\*\* \d+ failures? (?:is|are) detected/,
      /^Executed \d+ out of \d+ tests?: .*\bfails?\b/,
      /^(?:Fail|Timeout): {2,}[1-9]\d*$/,
    ],
    empty: [
      /^No tests were found!!!$/,
      /^\[ +PASSED +\] 0 tests\.$/,
      /^No (?:tests ran|tests defined\.|test cases matched)/,
    ],
    passing: [/^\[ +OK \] /, /Test +#\d+: .* Passed /],
    failing: [
      /^\S+:\d+: (?:Failure|FAILED:)$/,
      /^\[ +FAILED +\] /,
      /Test +#\d+: .*\*\*\*(?:Failed|Exception|Timeout|Not Run)/,
    ],
    broken: [
      /^\S+\.(?:c|cc|cpp|cxx|h|hpp):\d+:\d+: (?:fatal )?error: /,
      /^CMake Error\b|^collect2: error: |^ninja: build stopped/,
    ],
  },
};
