import type { Ecosystem } from "../ecosystem.ts";
import type { Conventions } from "../language.ts";

const tests: Ecosystem = {
  names: "rust",
  summarizes: "parts",
  padding: 2,
  runners: [
    {
      programs: "cargo cross",
      when:
        /^(?: [+-]\S+)* (?:test|t|nextest (?:run|r)|tarpaulin|llvm-cov|(?:miri|insta|hack) test) /,
      unless: / --(?:no-run|list) | llvm-cov (?:report|clean|show-env) /,
    },
    { programs: "cargo-nextest wasm-pack", when: / (?:run|test) / },
  ],
  habits: { filterByOperand: "cargo", namePackageByP: "cargo" },
  skip: /#\[ignore\b/,
  declaration: /#\[(?:\w+::)?test\b/,
  signs: {
    tallies: [
      /^test result: (?:ok|FAILED)\. \d+ passed/,
      /^Summary \[ *[\d.]+s\] \d+(?:\/\d+)? tests? run:/,
    ],
    failed: [/^error: (?:test failed|doctest failed|test run failed|\d+ targets? failed)/],
    empty: [/^error: no tests to run/],
    passing: [/^test .+ \.\.\. ok$/, /^PASS \[ *[\d.]+s\]/],
    failing: [/^test .+ \.\.\. FAILED$/, /^(?:FAIL|TIMEOUT|SIG[A-Z]+) \[ *[\d.]+s\]/],
    broken: [
      /^error: (?:unexpected|expected|mismatched|unclosed|this file contains|cannot find macro) /,
      /^error(?:\[E\d+\]: |: could not (?:compile|find `Cargo\.toml`))/,
      /^error: (?:no such (?:sub)?command|no test target|package ID specification|failed to (?:parse manifest|run custom build|select a version|load))/,
    ],
  },
};

export const conventions: Conventions = {
  tests: [tests],
  checkerPrograms: ["rustfmt", "clippy"],
  checkerKinds: { lint: "cargo:clippy clippy", build: "cargo:build cargo:check" },
  complaints: {
    lint: /^error: could not compile/,
    build: /^error(?:\[E\d+\]:|: could not compile)/,
  },
  checkerConfig: /^\.?clippy\.toml$/,
  manifests: ["Cargo.toml"],
  suppression: /#!?\[(?:allow|expect)\(/,
  fileSuppression: /#!\[allow\(/,
  loosening: /^[\w:-]{1,60} ?= ?"allow"/,
};
