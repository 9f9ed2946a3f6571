import type { Ecosystem } from "../ecosystem.ts";

export const elixir: Ecosystem = {
  names: "elixir",
  runners: [
    {
      programs: "mix",
      when: /^(?: do .*)? (?:test|coveralls)(?:\.(?!coverage)\w+)? /,
      unless: / --dry-run /,
    },
    { programs: "rebar3", when: /[ ,](?:eunit|ct)[ ,]/ },
  ],
  skip: /@(?:module)?tag :skip/,
  signs: {
    tallies: [/^(?:\d+ (?:doctests?|propert(?:y|ies)|tests?|features?), )+\d+ failures?/],
    empty: [/^There are no tests to run$/, /^All tests have been excluded\.$/, /^No stale tests$/],
    failing: [/^\d+\) (?:doc)?test .+ \([A-Z][\w.]*\)$/],
    broken: [
      /^== Compilation error in file /,
      /^\*\* \((?:Mix|CompileError|SyntaxError|TokenMissingError|MismatchedDelimiterError)\) /,
    ],
  },
};
