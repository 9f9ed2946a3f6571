import type { Ecosystem } from "../ecosystem.ts";
import type { Conventions } from "../language.ts";

const tests: Ecosystem = {
  names: "php",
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

export const conventions: Conventions = {
  tests: [tests],
  checkerPrograms: ["psalm", "pint", "php-cs-fixer"],
  checkerKinds: { types: "phpstan psalm" },
  complaints: { types: /^\[ERROR\] F/ },
  checkerConfig: /^phpstan\.neon[\w.]*$/,
  settings: { ignoring: "ignoreErrors" },
  suppression: /(?<=\/\/ {0,3})phpcs:(?:ignore|disable)|@phpstan-ignore|@psalm-suppress/,
  fileSuppression: /phpcs:ignoreFile/,
  interpreters: /php/,
  launchers: { composer: { verbs: "exec x" } },
};
