import { realPath } from "../../platform/files.ts";
import { asObject, asString, parseJson } from "../../platform/json.ts";
import { normalize } from "../../platform/paths.ts";
import { findProgram } from "../../platform/process.ts";
import type { Folder } from "../folder.ts";
import { readJunit } from "../junit.ts";
import { SCRIPTS } from "../node/extensions.ts";
import { optionsOf, scriptCalling } from "../node/test_script.ts";
import { ask, listed, matching, orCrash, type TestRunner, unloadedIn } from "../test_runner.ts";
import { DENO_CONFIGS, denoProgram, setting } from "./program.ts";
import { stack } from "./stack.ts";

/** Of Deno's folder, only the downloads: it also holds what programs have stored. */
const DOWNLOADS = ["remote", "deps", "npm"];
/** A file that throws as it loads is not in the report. */
const LOAD_ERROR = /^(\S+) \(uncaught error\)\n(error: [^]*?)\n\n/gm;

const scriptOf = (folder: Folder) =>
  scriptCalling(/\bdeno\s+test\b/, folder, asObject(setting(folder, "tasks")));

const options = (folder: Folder): string[] => [
  ...["test", "--allow-all"],
  ...optionsOf(scriptOf(folder), /^(-c|--config|--import-map|--preload)$/, /^--unstable/),
];

const denoTest: TestRunner = {
  name: "deno test",
  extensions: SCRIPTS,
  startsIn: (folder) => folder.find(DENO_CONFIGS) !== undefined && !stack.declines?.(folder),
  testsAmong: matching(/(^|[/._])test\.m?[jt]sx?$|(^|\/)__tests__\/.*\.m?[jt]sx?$/),
  async toolchain(folder, machine) {
    const query = (...args: string[]) =>
      ask(findProgram("deno", machine), args, folder, denoProgram.env);
    const [[program], info] = await Promise.all([
      query("eval", "--no-config", "--no-npm", "console.log(Deno.execPath())"),
      query("info", "--no-config", "--json"),
    ]);
    const cache = normalize(asString(asObject(parseJson(info.join(""))).denoDir) ?? "");
    return {
      command: [normalize(program)],
      reads: [realPath(normalize(program))],
      env: { ...scriptOf(folder)?.env, DENO_NO_UPDATE_CHECK: "1", NO_COLOR: "1" },
      links: Object.fromEntries(DOWNLOADS.map((name) => [`deno/${name}`, `${cache}/${name}`])),
    };
  },
  async run(trial) {
    const flags = ["--no-check", "--cached-only", `--junit-path=${trial.reportFile}`];
    const args = [...options(trial.folder), ...flags, ...listed(trial)];
    const ended = await trial.start(args, { DENO_DIR: `${trial.home}/deno` });
    const tests = readJunit(ended.report, (attribute) => ({
      file: attribute("classname"),
      name: attribute("name"),
    })).filter(({ failure }) => !/^\d+ test steps? failed/.test(failure ?? ""));
    return orCrash([...tests, ...unloadedIn(ended.stdout, LOAD_ERROR)], ended);
  },
  rerun: ({ file, name }, folder) => [
    ...["deno", ...options(folder), file],
    ...name ? ["--filter", name.split(" > ")[0]] : [],
  ],
};

export const runners = [denoTest];
