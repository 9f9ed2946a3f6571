import type { Language } from "../language.ts";

export const rust: Language = {
  extensions: [".rs"],
  lockfiles: { "Cargo.lock": "run `cargo add` or `cargo update`" },
  outputFolders: ["target"],
  checkerPrograms: ["rustfmt", "clippy"],
  checkerConfig: /^\.?clippy\.toml$/,
  manifests: ["Cargo.toml"],
  suppression: /#!?\[(?:allow|expect)\(/,
  commands: { cargo: { checks: "test nextest build check clippy" } },
  packageManagers: ["cargo"],
  taskRunners: {
    cargo: { verbs: "make xtask", bare: "" },
  },
  checkerKinds: { lint: "cargo:clippy", build: "cargo:build cargo:check" },
  complaints: {
    lint: /^error: could not compile/,
    build: /^error(?:\[E\d+\]:|: could not compile)/,
  },
  tests: async () => [(await import("./tests.ts")).rust],
  tools: async () => (await import("./stack.ts")).rust,
};
