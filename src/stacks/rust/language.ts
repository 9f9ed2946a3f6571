import type { Language } from "../language.ts";

export const rust: Language = {
  extensions: [".rs"],
  lockfiles: { "Cargo.lock": "run `cargo add` or `cargo update`" },
  outputFolders: ["target"],
  commands: { cargo: { checks: "test nextest build check clippy" } },
  packageManagers: ["cargo"],
  taskRunners: {
    cargo: { verbs: "make xtask", bare: "" },
  },
  conventions: () => import("./conventions.ts"),
  tools: () => import("./stack.ts"),
  testRunners: () => import("./run_tests.ts"),
};
