import type { Ecosystem } from "../ecosystem.ts";

export const php: Ecosystem = {
  runners: [
    {
      programs: "phpunit simple-phpunit pest paratest behat",
      unless: / --(?:list-[\w-]+|init|dry-run|\w+-configuration) /,
    },
    { programs: "artisan sail", when: /^(?: artisan)? (?:test|dusk) /, unless: / --list-\w+ / },
    { programs: "codecept phpspec", when: /^ run / },
  ],
  skip: /\bmarkTest(?:Skipped|Incomplete)\b/,
  declaration: /(?:async |public )?function [Tt]est/,
  signs: {
    tallies: [
      /^OK \(\d+ tests?\b/,
      /^Tests: \d+, Assertions: [1-9]\d*/,
      /^Tests: +\d+ [a-z]+(?:, \d+ [a-z]+)*(?: \(\d+ assertions?\))?$/,
    ],
    passed: [/^OK, but /],
    failed: [/^(?:FAILURES|ERRORS)!$/, /^Tests: \d+, Assertions: 0, (?:Errors|Failures)/],
    empty: [
      /^Tests: 1, Assertions: 0, Warnings: 1/,
      /^No tests (?:executed!|found in class )/,
      /^INFO +No tests found/,
    ],
    failing: [/^There (?:was|were) \d+ (?:failure|error)s?:$/, /^FAIL(?:ED)? +Tests\\/],
    broken: [
      /^(?:PHP )?(?:Fatal|Parse) error: /,
      /^Could not open input file: |^(?:Cannot open file|Test file) "/,
      /^thrown in \S+ on line \d+$/,
    ],
    exitedBadly: [/^Script .+ handling the \S+ event returned with error code/],
  },
};
