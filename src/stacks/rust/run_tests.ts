import { readText } from "../../platform/files.ts";
import { normalize } from "../../platform/paths.ts";
import { type Exited, findProgram } from "../../platform/process.ts";
import { holdsSecret } from "../../secrets/redact.ts";
import {
  ask,
  helper,
  installationOf,
  matching,
  orCrash,
  type TestResult,
  type TestRunner,
} from "../test_runner.ts";
import { testFeatures } from "./calls.ts";
import { OFFLINE, packageNameOf } from "./manifest.ts";

const TARGET = /^ +(?:Running (?:unittests )?(.+?) \(.*\)|Doc-tests .*)$/gm;
const BEGAN = /^ +(Compiling|Finished) /m;
const RESULT = /^test (.+?)(?: - should panic)? \.\.\. (ok|FAILED)$/gm;
const DOC_TEST = /^(.+\.rs) - (.*?) ?\(line \d+\)/;
const DOC_COMMENT = /^\s*\/\/[/!].*/gm;
const TEST_MODULE = /#\[(cfg\(test\)|[\w:]*test\b)[^]*/;

/** Cargo names each test program on one stream, and the programs report on the other. */
function readOutput({ stdout, stderr }: Exited): TestResult[] {
  const targets = [...stderr.matchAll(TARGET)].map(([, file]) => file);
  const parts = stdout.split(/^running \d+ tests?$/m).slice(1);
  const results = parts.flatMap((part, i) =>
    [...part.matchAll(RESULT)].map(([, name, outcome]): TestResult => {
      const said = part.split(`---- ${name} stdout ----\n`)[1]?.split(/^(?:---- |failures:)/m)[0];
      // An example's line moves with every edit above it.
      const [, source, item] = DOC_TEST.exec(name) ?? [];
      return {
        file: source ?? (targets.length === parts.length && targets[i] || "Cargo.toml"),
        name: source ? `${item || "crate"} (example)` : name,
        failure: outcome === "ok" ? undefined : said ?? "",
      };
    })
  );
  const abort = /^.*(overflowed its stack|\(signal: \d+).*/m.exec(stderr)?.[0];
  return abort ? [...results, { file: "", name: "", failure: abort }] : results;
}

const cargoTest: TestRunner = {
  name: "cargo test",
  extensions: [".rs"],
  cachesEachCopy: true,
  runsWhole: true,
  startsIn: (folder) => packageNameOf(folder) !== undefined,
  testsAmong: (files, crate) =>
    matching(/\.rs$/)(files).filter((file) =>
      /#\[[\w:]*test\b|\/\/[/!] ```/.test(readText(`${crate.path}/${file}`) ?? "")
    ),
  inlineTests: (text) =>
    [...text.match(DOC_COMMENT) ?? [], text.match(TEST_MODULE)?.[0]].join("\n"),
  async toolchain(folder, machine) {
    const rustc = findProgram("rustc", machine);
    const [root] = await ask(rustc, ["--print", "sysroot"], folder, OFFLINE);
    const cargo = findProgram("cargo", machine, [`${normalize(root)}/bin`]) ??
      findProgram("cargo", machine) ?? "cargo";
    const home = normalize(machine.env("CARGO_HOME") ?? `${machine.home}/.cargo`);
    // The settings may say where the crates came from.
    const settings = readText(`${home}/config.toml`) ?? "";
    const isPlain = !holdsSecret(settings) && !/token|wrapper|\[env/.test(settings);
    const shared = ["registry", "git", ...isPlain ? ["config.toml"] : []];
    return {
      command: [cargo],
      reads: [...installationOf(cargo, machine), ...helper("cc", machine)],
      env: {
        CARGO_TERM_COLOR: "never",
        CARGO_PROFILE_TEST_DEBUG: "0",
        CARGO_PROFILE_DEV_DEBUG: "0",
      },
      links: Object.fromEntries(shared.map((name) => [`.cargo/${name}`, `${home}/${name}`])),
    };
  },
  flagsFor: testFeatures,
  async run({ cache, home, flags, start }) {
    const args = ["test", "--offline", "--no-fail-fast", "--target-dir", cache];
    const env = { CARGO_HOME: `${home}/.cargo` };
    let ended = await start([...args, ...flags], env);
    // A feature may be another crate's, or need one that is not on this machine.
    if (flags.length > 0 && !BEGAN.test(ended.stderr)) ended = await start(args, env);
    const stderr = ended.stderr.slice(Math.max(0, ended.stderr.search(/^error/m)));
    return orCrash(readOutput(ended), { ...ended, stderr });
  },
  rerun({ name }, _, flags) {
    const item = /^(.*) \(example\)$/.exec(name)?.[1];
    if (item) return ["cargo", "test", ...flags, "--doc", item.replace(/^crate$/, "")];
    return ["cargo", "test", ...flags, ...name ? ["--", "--exact", name] : []];
  },
};

export const runners = [cargoTest];
