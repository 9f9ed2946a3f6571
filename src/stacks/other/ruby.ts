import type { Ecosystem } from "../ecosystem.ts";

export const ruby: Ecosystem = {
  names: "ruby",
  runners: [
    {
      programs: "rspec parallel_rspec parallel_test cucumber minitest",
      unless: / --(?:dry-run|init) |^ -v $/,
    },
    { programs: "rails", when: /^ (?:t|test|spec)(?::(?!prepare|db)\S+)? / },
  ],
  inlineRun: /_test\.rb/,
  signs: {
    tallies: [
      /^\d+ examples?, \d+ failures?/,
      /^\d+ (?:runs|tests), \d+ assertions, \d+ failures/,
    ],
    failed: [/^\d\d?(?:\.\d+)?% passed$/],
    failing: [
      /^\d+\) (?:Failure|Error):$|^(?:Failure|Error): test_\w+\(\w+\)/,
      /^rspec '?\.\/\S+[:[]\d/,
      /^Failed examples:$/,
      /^Failure\/Error: /,
    ],
    broken: [
      /\((?:LoadError|SyntaxError)\)$/,
      /^An error occurred while loading /,
      /^bundler: (?:command not found|failed to load)|^Could not (?:locate Gemfile|find gem )|\(Bundler::GemNotFound\)$/,
      /^Migrations are pending/,
    ],
    exitedBadly: [/^(?:rake|rails) aborted!$/],
  },
};
