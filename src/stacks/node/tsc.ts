import { basename, join } from "../../platform/paths.ts";
import type { Diagnostic } from "../check.ts";
import { finding, hidingAll, linesMatching } from "../diagnostics.ts";
import { pathIn } from "../folder.ts";
import type { Repository } from "../repository.ts";
import type { Checker } from "../tool.ts";
import { SCRIPTS } from "./extensions.ts";
import { dependenciesOf } from "./package.ts";
import { svelteCheck } from "./svelte_check.ts";
import { filesOfProgram } from "./ts_program.ts";
import { checkedJsconfig, readTsconfig } from "./tsconfig.ts";
import { projectsReachedBy } from "./ts_projects.ts";
import { checkProject } from "./ts_build.ts";
import { TSC_CALLS } from "./ts_calls.ts";
import { importsComponent, missingPackage } from "./ts_false_errors.ts";
import { projectsUsing } from "./ts_importers.ts";
import { selectPrograms } from "./ts_selection.ts";

const DIAGNOSTIC =
  /^(?:(?<file>\S.*?)\((?<line>\d+),(?<column>\d+)\): )?(?<severity>error|warning) (?<code>TS\d+): (?<message>.*)$/;
/** The ranges of the parser's errors, less the common ones there that the checker reports. */
const SYNTAX = /^TS(1\d{3}|17\d{3}|8\d{3}|2657|2809)$/;
const NOT_SYNTAX =
  /^TS1(117|192|202|205|208|219|238|240|259|270|286|287|294|295|308|323|343|345|361|375|378|470|479|484|485)$/;
/** Errors in the options, or a missing file or `types` entry, after which nothing is checked. */
const SETUP = /^TS(5\d{3}|2688|6053|6306|6310)$/;

function readDiagnostics(output: string): Diagnostic[] {
  const findings = linesMatching(DIAGNOSTIC, output).map((each) => finding(each));
  // Once it has checked any types, nothing was hidden.
  const stoppedEarly = findings.every(({ code, file }) =>
    (SYNTAX.test(code) && !NOT_SYNTAX.test(code)) || !file ||
    (SETUP.test(code) && file.endsWith(".json"))
  );
  return stoppedEarly ? findings.map(hidingAll) : findings;
}

export const tsc: Checker = {
  name: "tsc",
  role: "typecheck",
  extensions: [...SCRIPTS, ".vue", ".svelte", ".json"],
  configs: ["tsconfig.json"],
  section: checkedJsconfig,
  async expand(choice, repository) {
    const start = join(choice.folder.path, choice.config ?? "tsconfig.json");
    return Promise.all((await projectsReachedBy(start, repository)).map(async (path) => {
      const [folder, config] = [choice.folder.folderOf(path), basename(path)];
      const project = folder === choice.folder ? choice.project : folder;
      const tool = await compilerFor(path, repository);
      return { ...choice, tool, project, folder, config, reason: pathIn(folder, config) };
    }));
  },
  calls: TSC_CALLS,
  select: selectPrograms,
  usersOf: projectsUsing,
  filesRead: (choice, repository) => filesOfProgram(choice, repository, []),
  missingPackage,
  check: async (job) => (await checkProject(job)).filter((each) => !importsComponent(each)),
  read: ({ stdout }) => readDiagnostics(stdout),
};

const reading = (kind: string): Partial<Checker> => ({
  expand: undefined,
  filesRead: (choice, repository) => filesOfProgram(choice, repository, [kind]),
});
const tsgo: Checker = { ...tsc, name: "tsgo", expand: undefined };
const vueTsc: Checker = { ...tsc, ...reading(".vue"), name: "vue-tsc", check: checkProject };
const svelteProject: Checker = { ...svelteCheck, ...reading(".svelte") };

/** The one tool that checks the project at `path`. */
async function compilerFor(path: string, repository: Repository): Promise<Checker> {
  const { root } = repository;
  const declared = root.folderOf(path).lineage().flatMap(dependenciesOf);
  if (declared.includes("svelte-check")) {
    const { names } = readTsconfig(root, path);
    const files = await repository.files();
    if (files.some((file) => file.endsWith(".svelte") && names(join(root.path, file)))) {
      return svelteProject;
    }
  }
  if (declared.includes("vue-tsc")) return vueTsc;
  return declared.includes("@typescript/native-preview") ? tsgo : tsc;
}
