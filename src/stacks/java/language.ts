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
  goalRunners: "mvn mvnw gradle gradlew",
  conventions: () => import("./conventions.ts"),
  tools: () => import("./stack.ts"),
};
