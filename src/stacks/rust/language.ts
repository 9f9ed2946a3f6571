import type { Language } from "../language.ts";

export const rust: Language = {
  extensions: [".rs"],
  lockfiles: { "Cargo.lock": "run `cargo add` or `cargo update`" },
  outputFolders: ["target"],
  checkerPrograms: ["rustfmt", "clippy"],
  checkerConfig: /^\.?clippy\.toml$/,
  manifests: ["Cargo.toml"],
  suppression: /#!?\[(?:allow|expect)\(/,
  tests: async () => [(await import("./tests.ts")).rust],
  tools: async () => (await import("./stack.ts")).rust,
};
