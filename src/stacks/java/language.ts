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
  goalRunners: "mvn mvnw gradle gradlew",
  checkerKinds: {
    build: "mvn:compile mvn:package mvn:install mvnw:compile mvnw:package mvnw:install " +
      "gradle:build gradle:assemble gradlew:build gradlew:assemble",
  },
  complaints: { build: /BUILD FAIL/ },
  tests: async () => [(await import("./tests.ts")).java],
  tools: async () => (await import("./stack.ts")).java,
};
