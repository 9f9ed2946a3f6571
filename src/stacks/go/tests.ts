import type { Ecosystem } from "../ecosystem.ts";

export const go: Ecosystem = {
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
