import type { Ecosystem } from "../ecosystem.ts";

export const swift: Ecosystem = {
  runners: [
    {
      programs: "swift",
      when: /^ test /,
      unless: /^ test list | (?:-l|--list-tests|--show-codecov-path) /,
    },
    {
      programs: "xcodebuild",
      when: / test(?:-without-building)? /,
      unless: / -(?:enumerate-tests|dry-run|list) /,
    },
    { programs: "fastlane", when: / (?:scan|run_tests|tests?) / },
  ],
  skip: /\bXCTSkip/,
  declaration: /(?:public )?func test/,
  signs: {
    tallies: [/^Executed \d+ tests?, with /],
    passed: [
      /^\*\* TEST (?:EXECUTE )?SUCCEEDED \*\*/,
      /^\S{0,2} *Test run with [1-9]\d* tests? .*passed after/,
    ],
    failed: [
      /^\*\* TEST (?:EXECUTE )?FAILED \*\*/,
      /^\S{0,2} *Test run with \d+ tests? .*failed after/,
      /^Test Suite '.*' failed at /,
    ],
    empty: [/^warning: No matching test cases were run/, /^error: no tests found/],
    passing: [/^Test Case '.*' passed \(/],
    failing: [/^Test Case '.*' failed \(/],
    broken: [
      /^\S+\.swift:\d+:\d+: error: /,
      /^error: fatalError$|^xcodebuild: error: |^\*\* (?:TEST )?BUILD FAILED/,
    ],
  },
};
