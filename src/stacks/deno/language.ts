import type { Language } from "../language.ts";

export const deno: Language = {
  lockfiles: { "deno.lock": "run `deno add` or `deno install`" },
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
  conventions: () => import("./conventions.ts"),
  tools: () => import("./stack.ts"),
  testRunners: () => import("./run_tests.ts"),
};
