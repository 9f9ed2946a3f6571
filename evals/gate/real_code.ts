// Runs the built gate on copies of two published code bases. See docs/gate.md for how to get them.
import { BINARY, CONDA_BIN, NODE_MODULES } from "../../install/release/locations.ts";
import { columns, print, printError } from "../../src/cli/terminal.ts";
import { remove } from "../../src/platform/files.ts";
import { asArray, asObject, asString, parseJson } from "../../src/platform/json.ts";
import { workingDirectory } from "../../src/platform/machine.ts";
import { resolve } from "../../src/platform/paths.ts";
import { run } from "../../src/platform/process.ts";

interface CodeBase {
  readonly name: string;
  /** The package's folder of sources, and the ending of their names. */
  readonly sources: readonly [folder: string, extension: string];
  /** A shell script that makes a project of the sources. */
  readonly setUp: string;
  /** The project's checker, run directly: it prints a `file:line` for each error. */
  readonly checker: string;
  /** Shell scripts by name, a turn each. */
  readonly harmless: Readonly<Record<string, string>>;
  readonly changeSignature: string;
}

const prependToAll = (pattern: string, line: string) =>
  `git ls-files '${pattern}' | while read -r f; do printf '%s\\n\\n' '${line}' | cat - "$f" > .new && mv .new "$f"; done`;
const replaceIn = (file: string, from: string, to: string) =>
  `sed 's/${from}/${to}/' ${file} > .new && ! cmp -s .new ${file} && mv .new ${file}`;
const replaceInAll = (folder: string, from: string, to: string) =>
  `git grep -l '${from}' ${folder} | while read -r f; do ${replaceIn('"$f"', from, to)}; done`;

const TSCONFIG = JSON.stringify({
  compilerOptions: {
    strict: true,
    noUncheckedIndexedAccess: true,
    target: "es2020",
    module: "nodenext",
    types: [],
  },
  include: ["src"],
});

const CODE_BASES: readonly CodeBase[] = [{
  name: "rxjs",
  sources: ["src", "ts"],
  setUp:
    `rm src/tsconfig*.json; echo '${TSCONFIG}' > tsconfig.json; echo {} > package.json; ln -s '${NODE_MODULES}' node_modules`,
  checker:
    `node_modules/.bin/tsc --noEmit | sed -n 's/^\\([^ (]*\\)(\\([0-9]*\\),.*: error .*/\\1:\\2/p'`,
  harmless: {
    "edit one file": "echo 'export const added = 1;' >> src/internal/Observable.ts",
    "shift every line": prependToAll("src/*.ts", "// Shifted."),
    "rename a folder": `git mv src/internal/testing src/internal/marbles && ${
      replaceInAll("src", "internal\\/testing", "internal\\/marbles")
    }`,
    "add a file and commit":
      "echo 'export const more = 2;' > src/more.ts && git add -A && git commit -qm More",
  },
  changeSignature: replaceIn(
    "src/internal/util/isFunction.ts",
    "(value: any)",
    "(value: any, strict: boolean)",
  ),
}, {
  name: "rich",
  sources: ["rich", "py"],
  setUp: `printf '[tool.mypy]\\nstrict = true\\n' > pyproject.toml`,
  checker: `mypy --cache-dir ../mypy-cache . | sed -n 's/^\\([^:]*:[0-9]*\\): error.*/\\1/p'`,
  harmless: {
    "edit one file": "echo 'ADDED = 1' >> rich/console.py",
    "shift every line": prependToAll("rich/*.py", "# Shifted."),
    "rename a file": `git mv rich/markdown.py rich/md.py && ${
      replaceInAll("rich", "rich\\.markdown", "rich.md")
    }`,
    "add a file and commit": "echo 'MORE = 2' > rich/more.py && git add -A && git commit -qm More",
  },
  changeSignature: replaceIn(
    "rich/_loop.py",
    "def loop_last(values: Iterable\\[T\\]",
    "&, strict: bool",
  ),
}];

/** False when the gate blocked a harmless edit, or named other places than the checker does. */
async function evaluate(base: CodeBase, folder: string, home: string): Promise<boolean> {
  const cwd = `${home}/project`;
  const env = { HOME: home, PATH: `${CONDA_BIN}:${Deno.env.get("PATH")}` };
  const output = async (program: string, args: string[], stdin?: string) => {
    const result = await run(program, args, {
      cwd,
      env,
      stdin,
      clearEnv: true,
      timeoutMs: 600_000,
    });
    if (result.kind !== "exited") throw new Error(`${program} ${result.problem}`);
    if (result.code !== 0) throw new Error(`${args.at(-1)} failed: ${result.stderr}`);
    return result.stdout.trim();
  };
  const shell = (script: string) => output("sh", ["-ec", script]);
  const errors = async () => (await shell(base.checker)).split("\n").filter(Boolean);
  const send = (hook_event_name: string) =>
    output(
      BINARY,
      ["hook", "claude"],
      JSON.stringify({ session_id: "eval", cwd, hook_event_name }),
    );
  const turn = async (script: string) => {
    await send("UserPromptSubmit");
    await shell(script);
    const start = performance.now();
    const reply = await send("Stop");
    return { reply, seconds: `${((performance.now() - start) / 1000).toFixed(1)} s` };
  };

  const [sources, extension] = base.sources;
  Deno.mkdirSync(cwd, { recursive: true });
  await output("cp", ["-R", `${folder}/${sources}`, sources]);
  await shell(`${base.setUp}; printf 'node_modules\\n__pycache__\\n' > .gitignore; git init -q
    git config user.name Eval; git config user.email eval@example.com; git add -A; git commit -qm Start`);
  const lines = await shell(`git ls-files -z '*.${extension}' | xargs -0 cat | wc -l`);
  print(`${base.name}: ${lines} lines, ${(await errors()).length} old errors`);

  const rows: string[][] = [];
  let isRight = true;
  for (const [name, script] of Object.entries(base.harmless)) {
    const { reply, seconds } = await turn(script);
    rows.push([name, seconds, reply || "no block"]);
    isRight &&= reply === "";
  }
  const old = await errors();
  const { reply, seconds } = await turn(base.changeSignature);
  const broken = (await errors()).filter((place) => !old.includes(place));
  const report = await run(BINARY, ["check", "--json"], {
    cwd,
    env,
    clearEnv: true,
    timeoutMs: 600_000,
  });
  const named = asArray(asObject(parseJson(report.kind === "exited" ? report.stdout : "")).findings)
    .map(asObject).map(({ file, line }) => `${file}:${line}`);
  const blocked = Number(
    asString(asObject(parseJson(reply)).reason)?.match(/introduced (\d+)/)?.[1] ?? 0,
  );
  const found = broken.filter((place) => named.includes(place));
  const files = new Set(found.map((place) => place.split(":")[0])).size;
  const extra = named.filter((place) => !broken.includes(place) && !old.includes(place)).length;
  rows.push([
    "change a signature",
    seconds,
    `blocked on ${blocked}; ${found.length} of ${broken.length} new errors named, in ${files} files; ${extra} others`,
  ]);
  print(`${columns(rows, "  ")}\n`);
  return isRight && broken.length > 0 && found.length === broken.length &&
    blocked === named.length && extra === 0;
}

if (Deno.args.length !== CODE_BASES.length) {
  printError("Usage: real_code.ts <the rxjs package's folder> <the folder that holds rich/>");
  Deno.exit(64);
}
const scratch = Deno.realPathSync(Deno.makeTempDirSync({ prefix: "clawback-" }));
const results: boolean[] = [];
try {
  for (const [i, base] of CODE_BASES.entries()) {
    results.push(
      await evaluate(base, resolve(workingDirectory(), Deno.args[i]), `${scratch}/${base.name}`),
    );
  }
} finally {
  remove(scratch);
}
Deno.exit(results.every(Boolean) ? 0 : 1);
