import type { Checker } from "../tool.ts";
import { compileInMirror } from "./build.ts";
import { JVM_SOURCES, readCompilerOutput } from "./compiler_output.ts";

const SETTINGS = ["settings.gradle", "settings.gradle.kts"];
const ARGS = [
  ...["--offline", "--no-daemon", "--no-scan", "--quiet", "--console=plain", "--continue"],
  "-Duser.language=en",
  "-Porg.gradle.java.installations.auto-download=false",
  // Kotlin's compiler has a daemon of its own.
  "-Pkotlin.compiler.execution.strategy=in-process",
  "testClasses",
];

export const gradle: Checker = {
  name: "gradle",
  role: "typecheck",
  extensions: JVM_SOURCES,
  configs: [...SETTINGS, "build.gradle", "build.gradle.kts"],
  calls: [{ commands: ["gradle", "gradlew"] }],
  expand(choice) {
    // Sources with both kinds of build are compiled once.
    if (choice.project.has("pom.xml")) return [];
    const folder = choice.folder.lineage().find((each) => each.find(SETTINGS));
    return [folder ? { ...choice, folder, config: folder.find(SETTINGS) } : choice];
  },
  check: (job) => compileInMirror(job, ARGS, ["build", ".gradle"]),
  read: ({ stderr }) => readCompilerOutput(stderr),
};
