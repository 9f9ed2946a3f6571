import type { Ecosystem } from "../ecosystem.ts";
import type { Conventions } from "../language.ts";

const tests: Ecosystem = {
  names: "go golang",
  summarizes: "parts",
  runners: [
    {
      programs: "go richgo",
      when: /^(?: -C \S+)? test /,
      unless: / -(?:c|n|list(?:=\S+)?|count[= ]0) | -run[= ](?:\^\$|NONE|XXX|xxx) /,
    },
    { programs: "gotestsum gotest" },
    { programs: "ginkgo", unless: /^ (?:build|bootstrap|generate|outline|version) | --dry-run / },
  ],
  skip: /\bt\.Skip(?:f|Now)?\b/,
  declaration: /func Test/,
  table: /\bt\.Run\(/,
  signs: {
    tallies: [/^DONE \d+ tests?\b/, /^(?:SUCCESS|FAIL)! -- \d+ Passed/],
    empty: [
      /^ok\s+\S+\s.*\[no tests to run\]$/,
      /^\?\s+\S+\s+\[no test files\]$/,
      /^no packages to test$/,
      /^\{"Time".*"Output":"ok .*\[no tests to run\]/,
    ],
    passed: [
      /^ok\s+\S+\s+(?:[\d.]+s|\(cached\))/,
      /^\{"Time":"[^"]*","Action":"pass","Package":"[^"]*","Test"/,
    ],
    failed: [
      /^FAIL\s+\S+\s+(?:[\d.]+s|\[\w+ failed\])/,
      /^panic: test timed out/,
      /^\{"Time":"[^"]*","Action":"fail"/,
    ],
    passing: [/^--- PASS: /],
    failing: [/^--- FAIL: /, /^FAIL$/],
    broken: [
      /^\S+\.go:\d+:\d+: /,
      /^go: (?:go\.mod file not found|cannot find main module|updates to go\.mod needed)/,
      /^no Go files in |^pattern \S+: directory prefix /,
    ],
  },
};

export const conventions: Conventions = {
  tests: [tests],
  checkerPrograms: ["gofmt", "golangci-lint"],
  checkerKinds: { lint: "golangci-lint:run staticcheck go:vet vet", build: "go:build" },
  complaints: { lint: /^[1-9]\d* issues:$|^\S+\.go:\d+:\d+: /, build: /^\S+\.go:\d+:\d+: / },
  checkerConfig: /^\.golangci\.\w+$/,
  suppression: /(?<=\/\/ {0,3})(?:nolint|lint:ignore)/,
  fileSuppression: /lint:file-ignore/,
};
