import type { Ecosystem } from "../ecosystem.ts";

export const deno: Ecosystem = {
  runners: [{ programs: "deno", when: /^(?: -\S+)* test /, unless: / --no-run / }],
  signs: {
    tallies: [/^(?:ok|FAILED) \| \d+ passed/],
    failed: [/^error: Test failed/],
    empty: [/^error: No test modules found/],
    passing: [/ \.\.\. ok \(\d+\S*s\)$/],
    failing: [/ \.\.\. FAILED \(\d+\S*s\)$/],
    broken: [
      /^error: (?:Type checking failed|Module not found|SyntaxError|The module's source code could not|TS\d+ )/,
      /^Task not found: /,
    ],
  },
};
