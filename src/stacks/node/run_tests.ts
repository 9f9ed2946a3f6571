// Running vitest, jest, Node's own runner and Bun's.
import { readText, realPath } from "../../platform/files.ts";
import { matchesGlob } from "../../platform/glob.ts";
import { asArray, asObject, asString, asStrings, parseJson } from "../../platform/json.ts";
import type { Machine } from "../../platform/machine.ts";
import { dirname, normalize } from "../../platform/paths.ts";
import { literally } from "../../platform/patterns.ts";
import { findProgram } from "../../platform/process.ts";
import type { Folder } from "../folder.ts";
import { readJunit } from "../junit.ts";
import { ToolFailure } from "../launch.ts";
import {
  ask,
  installationOf,
  listed,
  matching,
  orCrash,
  readResultLines,
  type TestResult,
  type TestRunner,
  titleOf,
  type Toolchain,
  type Trial,
  unloadedIn,
} from "../test_runner.ts";
import { hasExtension } from "../walk.ts";
import { COMPONENTS, SCRIPTS } from "./extensions.ts";
import { findInstalled } from "./installed.ts";
import { dependenciesOf, scriptNames } from "./package.ts";
import { buildsFirst, optionsOf, scriptCalling, withVariables } from "./test_script.ts";

const extensions = [...SCRIPTS, ...COMPONENTS];
const javascript = { extensions, needsBuild: buildsFirst };
const ANY_TESTS = /(^|\/)(__tests__\/.*|tests?\/.*|(.*[._-])?(test|spec)s?)\.[cm]?[jt]sx?$/;
/** Tests depend on these without importing them. */
const SETUP = /config|setup|__mocks__/i;

const named = (flag: string, test: TestResult): string[] =>
  test.name ? [flag, literally(titleOf(test))] : [];

async function nodeToolchain(folder: Folder, machine: Machine): Promise<Toolchain> {
  const program = findProgram("node", machine);
  const [node] = await ask(program, ["-p", "process.execPath"], folder, { NODE_OPTIONS: "" });
  return { command: [normalize(node)], reads: installationOf(normalize(node), machine) };
}

/** Vitest's report follows jest's. */
function readJestReport(report: string): TestResult[] {
  return asArray(asObject(parseJson(report)).testResults).map(asObject).flatMap((suite) => {
    const file = asString(suite.name) ?? "";
    const tests = asArray(suite.assertionResults).map(asObject)
      .filter(({ status }) => status === "passed" || status === "failed")
      .map(({ ancestorTitles, title, status, failureMessages }) => ({
        file,
        name: [...asStrings(ancestorTitles), title].filter(Boolean).join(" > "),
        failure: status === "failed" ? asStrings(failureMessages).join("\n") : undefined,
      }));
    return suite.status === "failed" && tests.length === 0
      ? [{ file, name: "", failure: asString(suite.message) ?? "" }]
      : tests;
  });
}

/** A runner that is a package, and that follows imports from a changed file to its tests. */
function packaged(
  { name, entry, configs, valued, plain, argsOf, rerun }: {
    name: string;
    entry: string;
    configs: readonly string[];
    valued: RegExp;
    plain: RegExp;
    argsOf(trial: Trial, related?: readonly string[]): string[];
    rerun: readonly string[];
  },
): TestRunner {
  const scriptOf = (folder: Folder) =>
    scriptCalling(new RegExp(`(?<![\\w.-])${name}(\\.m?js)?(?=\\s|$)`), folder);
  const options = (folder: Folder) => optionsOf(scriptOf(folder), valued, plain);
  return {
    ...javascript,
    name,
    startsIn: (folder) =>
      Boolean(scriptOf(folder) ?? folder.find(configs) ?? folder.value("package.json", name)) ||
      (!folder.value("package.json", "scripts", "test") && dependenciesOf(folder).includes(name)),
    testsAmong: matching(ANY_TESTS),
    async toolchain(folder, machine) {
      const installed = findInstalled(folder.path, name);
      if (!installed) throw new ToolFailure("is not installed", "not-installed");
      const { command, reads } = await nodeToolchain(folder, machine);
      return { command: [...command, `${installed}/${entry}`], reads, env: scriptOf(folder)?.env };
    },
    async run(trial) {
      const attempt = async (related?: readonly string[]) => {
        const ended = await trial.start([...argsOf(trial, related), ...options(trial.folder)]);
        return orCrash(readJestReport(ended.report), ended);
      };
      const { changed, root } = trial;
      const isTraceable = changed?.every((file) =>
        hasExtension(file, extensions) && !SETUP.test(file.slice(root.length))
      );
      const related = isTraceable ? await attempt(changed) : [];
      // Where imports lead to no test, one may still read the file or start it.
      return related.some(({ file }) => file) ? related : attempt();
    },
    rerun(test, folder) {
      const call = ["npx", ...rerun, test.file, ...named("-t", test), ...options(folder)];
      return [...withVariables(scriptOf(folder)), ...call];
    },
  };
}

const vitest = packaged({
  name: "vitest",
  entry: "vitest.mjs",
  configs: [...scriptNames("vitest.config"), ...scriptNames("vitest.workspace")],
  valued: /^(-c|-r|--config|--root|--dir|--environment|--project|--mode|--exclude|--pool)$/,
  plain: /^--(dom|globals|no-file-parallelism|no-isolate)$/,
  argsOf: (trial, related) => [
    ...related ? ["related", ...related, "--run"] : ["run", ...listed(trial)],
    ...["--reporter=json", `--outputFile=${trial.reportFile}`, "--coverage.enabled=false"],
    ...["--passWithNoTests", "--bail=0", "--allowOnly"],
  ],
  rerun: ["vitest", "run"],
});

const jest = packaged({
  name: "jest",
  entry: "bin/jest.js",
  configs: [...scriptNames("jest.config"), "jest.config.json"],
  valued: /^(-c|--config|--rootDir|--env|--testEnvironment|--selectProjects)$/,
  plain: /^(-i|--runInBand)$/,
  argsOf: (trial, related) => [
    ...related ? ["--findRelatedTests", ...related] : trial.isWhole ? [] : ["--runTestsByPath"],
    ...related ? [] : listed(trial),
    ...["--json", `--outputFile=${trial.reportFile}`, `--cacheDirectory=${trial.cache}`, "--ci"],
    ...["--coverage=false", "--watchman=false", "--passWithNoTests", "--forceExit", "--bail=0"],
  ],
  rerun: ["jest"],
});

const NODE_CALL = /\b(node|tsx)(?=\s(.*\s)?--test(\s|$))/;
const NODE_VALUED = /^(-r|-C|--require|--import|--(experimental-)?loader|--conditions)$/;
const NODE_PLAIN = /^--(experimental-(?!test-coverage)|no-warnings|expose-gc|test-concurrency=)/;
const NODE_TESTS = /(^|\/)(test\/.*|test(-[^/]*)?|.*[._-]test)\.[cm]?[jt]s$/;
/** A group's failure only repeats its tests'. A file that does not load is a test of its own name. */
const NODE_REPORTER = `export default async function* (events) {
  const groups = {}, printed = {};
  for await (const { type, data } of events) {
    const { file, name, nesting, details, skip, todo } = data;
    if (type === "test:stderr") printed[file] = (printed[file] ?? "") + data.message;
    if (type === "test:start") (groups[file] ??= []).splice(nesting, Infinity, name);
    if (!/^test:(pass|fail)$/.test(type) || skip || todo || details.type === "suite") continue;
    const { error } = details;
    if (error?.failureType === "subtestsFailed") continue;
    const isFile = file?.endsWith(name.replace(/^\\.\\//, ""));
    const cause = isFile ? printed[file] ?? "" : error?.cause?.stack ?? String(error?.cause ?? error);
    const path = [...(groups[file] ?? []).slice(0, nesting), name].join(" > ");
    yield JSON.stringify({ file, name: isFile ? "" : path, failure: error && cause }) + "\\n";
  }
}`;

function nodeOptions(folder: Folder): string[] {
  const script = scriptCalling(NODE_CALL, folder);
  const loader = scriptCalling(/\btsx(?=\s(.*\s)?--test(\s|$))/, folder) ? ["--import=tsx"] : [];
  return [...loader, ...optionsOf(script, NODE_VALUED, NODE_PLAIN), "--test"];
}

/** The top of a package or a repository for which nothing says how it is tested. */
const namesNoRunner = (folder: Folder): boolean =>
  (folder.has("package.json") || folder === folder.root) &&
  folder.lineage().every((each) =>
    /^$|no test specified/.test(asString(each.value("package.json", "scripts", "test")) ?? "") &&
    !each.find(["deno.json", "deno.jsonc"]) && !bun.startsIn(each)
  );

const nodeTest: TestRunner = {
  ...javascript,
  name: "node --test",
  startsIn: (folder) => scriptCalling(NODE_CALL, folder) !== undefined || namesNoRunner(folder),
  testsAmong(files, folder) {
    const script = scriptCalling(NODE_CALL, folder);
    const usesNode = (file: string) =>
      /["']node:test["']/.test(readText(`${folder.path}/${file}`) ?? "");
    // One in a package further down is that package's.
    const isOwn = (file: string) =>
      (folder.at(dirname(file)).nearestWith("package.json") ?? folder) === folder;
    if (!script) return files.filter((it) => NODE_TESTS.test(it) && isOwn(it) && usesNode(it));
    const options = nodeOptions(folder);
    const globs = script.args.filter((word, i, words) =>
      word[0] !== "-" && !options.includes(word) &&
      !/^--test-(rep|conc|time)[^=]*$/.test(words[i - 1])
    ).map(normalize).flatMap((glob) => glob === "." ? [] : [glob, `${glob}/**/*.{js,cjs,mjs}`]);
    return files.filter((file) => globs.length ? matchesGlob(globs, file) : NODE_TESTS.test(file));
  },
  toolchain: async (folder, machine) => ({
    ...await nodeToolchain(folder, machine),
    env: scriptCalling(NODE_CALL, folder)?.env,
  }),
  async run({ folder, files, reportFile, start }) {
    const ended = await start([
      ...nodeOptions(folder),
      `--test-reporter=data:text/javascript,${encodeURIComponent(NODE_REPORTER)}`,
      `--test-reporter-destination=${reportFile}`,
      ...files.map((file) => `./${file}`),
    ]);
    const results = readResultLines(ended.report)
      .map((test) => ({ ...test, file: decodeURI(test.file).replace(/^file:\/\//, "") }));
    return orCrash(results, ended);
  },
  rerun: (test, folder) => [
    ...withVariables(scriptCalling(NODE_CALL, folder)),
    ...["node", ...nodeOptions(folder)],
    ...test.name ? [`--test-name-pattern=${literally(test.name.split(" > ")[0])}`] : [],
    test.file,
  ],
};

const BUN_CALL = /\bbun\s+test\b/;
/** The report leaves out a file that does not load. */
const BUN_LOAD_ERROR =
  /^(?:::group::)?(\S.*):\n+# Unhandled error between tests\n-+\n([^]*?)\n-{9}/gm;
const bunOptions = (folder: Folder) =>
  optionsOf(scriptCalling(BUN_CALL, folder), /^--(preload|timeout|conditions)$/, /^--isolate$/);

const bun: TestRunner = {
  ...javascript,
  name: "bun test",
  startsIn: (folder) =>
    scriptCalling(BUN_CALL, folder) !== undefined ||
    (folder.find(["bun.lock", "bun.lockb", "bunfig.toml"]) !== undefined &&
      !folder.value("package.json", "scripts", "test") &&
      !vitest.startsIn(folder) && !jest.startsIn(folder)),
  testsAmong: matching(/[._](test|spec)\.[cm]?[jt]sx?$/),
  async toolchain(folder, machine) {
    // Its bunfig.toml could name code to preload.
    const elsewhere = folder.at(machine.home);
    const [bun] = await ask(findProgram("bun", machine), ["-p", "process.execPath"], elsewhere);
    const env = scriptCalling(BUN_CALL, folder)?.env;
    return { command: [normalize(bun)], reads: [realPath(normalize(bun))], env };
  },
  async run(trial) {
    const report = ["--reporter=junit", `--reporter-outfile=${trial.reportFile}`];
    const options = ["--no-install", ...report, ...bunOptions(trial.folder)];
    const ended = await trial.start(["test", ...options, ...listed(trial)]);
    const tests = readJunit(ended.report, (attribute) => ({
      file: attribute("file"),
      name: [...attribute("classname").split(/ (?:>|&gt;) /).reverse(), attribute("name")]
        .filter(Boolean).join(" > "),
    })).map((test) => {
      // What went wrong is printed above the test's name.
      const end = test.failure === undefined ? -1 : ended.stderr.indexOf(`(fail) ${test.name}`);
      const start = ended.stderr.lastIndexOf("\nerror: ", end);
      const isOwn = end > 0 && start > ended.stderr.lastIndexOf("(fail) ", end - 1);
      return isOwn ? { ...test, failure: ended.stderr.slice(start, end) } : test;
    });
    return orCrash([...tests, ...unloadedIn(ended.stderr, BUN_LOAD_ERROR)], ended);
  },
  rerun: (test, folder) => ["bun", "test", ...bunOptions(folder), test.file, ...named("-t", test)],
};

export const runners = [vitest, jest, nodeTest, bun];
