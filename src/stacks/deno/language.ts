import type { Language } from "../language.ts";

export const deno: Language = {
  lockfiles: { "deno.lock": "run `deno add` or `deno install`" },
  manifests: ["deno.json", "deno.jsonc"],
  suppression: /(?<=\/[/*] {0,3})deno-lint-ignore/,
  commands: { deno: { checks: "test check lint" } },
  taskRunners: {
    deno: {
      source: "deno",
      verbs: "task",
      bare: "",
      valued: "-c --config --filter",
      folder: "--cwd",
    },
  },
  checkerKinds: { lint: "deno:lint", types: "deno:check" },
  tests: async () => [(await import("./tests.ts")).deno],
  tools: async () => (await import("./stack.ts")).deno,
};
