import type { Folder } from "../folder.ts";
import type { Checker } from "../tool.ts";
import { compileInMirror } from "./build.ts";
import { JVM_SOURCES, readCompilerOutput } from "./compiler_output.ts";

const POM = "pom.xml";
/** Plugins that often run before the compiler, and that judge style, download or need git. */
const SKIPPED = [
  ...["checkstyle", "enforcer", "rat", "jacoco", "formatter", "fmt", "license", "sortpom"],
  ...[
    "spotless.check",
    "spotless.apply",
    "maven.gitcommitid",
    "maven.buildNumber",
    "download.plugin",
  ],
].map((name) => `-D${name}.skip=true`).concat(
  ["installnodenpm", "installnodepnpm", "installyarn", "installbun", "npm", "pnpm", "yarn", "bun"]
    .map((name) => `-Dskip.${name}=true`),
);
const ARGS = ["--offline", "--batch-mode", "--quiet", "--fail-at-end", ...SKIPPED, "test-compile"];

/** The outermost build that has `module` among its modules, directly or not. */
function reactorOf(module: Folder): Folder {
  const parent = module.lineage().slice(1).find((folder) =>
    [...folder.text(POM).replace(/<!--[^]*?-->/g, "").matchAll(/<(?:module|subproject)>([^<]+)</g)]
      .some(([, path]) => folder.at(path.trim().replace(/\/pom\.xml$/, "")) === module)
  );
  return parent ? reactorOf(parent) : module;
}

export const maven: Checker = {
  name: "maven",
  program: "mvn",
  role: "typecheck",
  extensions: JVM_SOURCES,
  configs: [POM],
  calls: [{ commands: ["mvn", "mvnw"] }],
  expand: (choice) =>
    choice.project.has(POM) ? [{ ...choice, folder: reactorOf(choice.project) }] : [],
  // Maven goes by times, and after a failed run can take a broken module for up to date.
  check: (job) => compileInMirror(job, ARGS, []),
  read: ({ stdout }) => readCompilerOutput(stdout),
};
