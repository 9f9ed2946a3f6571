import type { Ecosystem } from "../ecosystem.ts";
import type { Conventions } from "../language.ts";

const tests: Ecosystem = {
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

export const conventions: Conventions = {
  tests: [tests],
  checkerKinds: { lint: "deno:lint", types: "deno:check" },
  manifests: ["deno.json", "deno.jsonc"],
  suppression: /(?<=\/[/*] {0,3})deno-lint-ignore/,
  fileSuppression: /deno-lint-ignore-file/,
  interpreters: /deno/,
};
