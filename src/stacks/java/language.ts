import type { Language } from "../language.ts";

const WRITE_LOCKS = "run `gradle dependencies --write-locks`";

export const java: Language = {
  extensions: [".java"],
  lockfiles: {
    "gradle.lockfile": WRITE_LOCKS,
    "buildscript-gradle.lockfile": WRITE_LOCKS,
    "settings-gradle.lockfile": WRITE_LOCKS,
  },
  caches: [".gradle", "*.class"],
  suppression: /@Suppress(?:Warnings)?\(/,
  tests: async () => [(await import("./tests.ts")).java],
  tools: async () => (await import("./stack.ts")).java,
};
