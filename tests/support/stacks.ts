// Small projects of each stack, and the real tools for them in a Sandbox.
import { DEFAULT_CONFIG } from "../../src/config/model.ts";
import { thisMachine } from "../../src/platform/machine.ts";
import { dirname } from "../../src/platform/paths.ts";
import { findProgram } from "../../src/platform/process.ts";
import { Agent } from "./agent.ts";
import { CONDA_BIN, Sandbox } from "./sandbox.ts";

/** The toolchain's own folder: rustup's shims do not work under a scratch home. */
function rustFolder() {
  const { stdout } = new Deno.Command(findProgram("rustc", thisMachine()) ?? "rustc", {
    args: ["--print", "sysroot"],
  }).outputSync();
  return `${new TextDecoder().decode(stdout).trim()}/bin`;
}

/** Each makes one stack's tools available in a sandbox. */
export const INSTALL = {
  typescript: (box) => box.linkPackages(["typescript", "eslint", "typescript-eslint", "prettier"]),
  deno: (box) => box.addToPath(dirname(Deno.execPath())),
  go(box) {
    INSTALL.python(box);
    // Shared, so that the standard library is compiled once and not for every test.
    box.env.GOCACHE = `${dirname(dirname(CONDA_BIN))}/cache/go`;
    box.configure({ timeouts: { typecheck: 200, lint: 200 } });
  },
  rust: (box) => box.addToPath(rustFolder()),
  python(box) {
    box.addToPath(CONDA_BIN);
    // That folder holds bubblewrap too, and these projects' test files are only there to be checked.
    box.env.CLAWBACK_SKIP = "test-gate";
  },
};

export const json = (value) => `${JSON.stringify(value, null, 2)}\n`;

export const TS_OPTIONS = {
  strict: true,
  target: "es2022",
  module: "esnext",
  moduleResolution: "bundler",
  lib: ["es2022"],
  types: [],
  skipLibCheck: true,
};

const TS_LIBRARY = "export function double(n: number): number {\n  return n * 2;\n}\n";

/**
 * In each, `caller` calls a function of `library`. Writing `breaking` to the library leaves it
 * sound in itself and breaks the caller.
 */
export const SAMPLES = {
  typescript: {
    library: "src/math.ts",
    caller: "src/main.ts",
    breaking: "export function double(n: number, by: number): number {\n  return n * by;\n}\n",
    files: {
      ".gitignore": "node_modules\n",
      "package.json": json({ name: "sample", type: "module" }),
      "tsconfig.json": json({ compilerOptions: TS_OPTIONS, include: ["src"] }),
      "eslint.config.js": `import ts from "typescript-eslint";
export default [{
  files: ["**/*.ts"],
  languageOptions: { parser: ts.parser },
  rules: { "no-debugger": "error", "no-console": "warn" },
}];
`,
      ".prettierrc": "{}\n",
      "src/math.ts": TS_LIBRARY,
      "src/main.ts": 'import { double } from "./math";\n\nexport const four = double(2);\n',
    },
  },
  deno: {
    library: "math.ts",
    caller: "main.ts",
    breaking: "export function double(n: number, by: number): number {\n  return n * by;\n}\n",
    files: {
      "deno.json": "{}\n",
      "math.ts": TS_LIBRARY,
      "main.ts": 'import { double } from "./math.ts";\n\nexport const four = double(2);\n',
    },
  },
  go: {
    library: "calc/calc.go",
    caller: "main.go",
    breaking: "package calc\n\nfunc Double(n, by int) int { return n * by }\n",
    files: {
      "go.mod": "module example.com/sample\n\ngo 1.22\n",
      "calc/calc.go": "package calc\n\nfunc Double(n int) int { return n * 2 }\n",
      "main.go":
        'package main\n\nimport "example.com/sample/calc"\n\nfunc main() { println(calc.Double(2)) }\n',
    },
  },
  rust: {
    library: "src/math.rs",
    caller: "src/main.rs",
    breaking: "pub fn double(n: i32, by: i32) -> i32 {\n    n * by\n}\n",
    files: {
      "Cargo.toml": '[package]\nname = "sample"\nversion = "0.1.0"\nedition = "2021"\n',
      "src/math.rs": "pub fn double(n: i32) -> i32 {\n    n * 2\n}\n",
      "src/main.rs": 'mod math;\n\nfn main() {\n    println!("{}", math::double(2));\n}\n',
    },
  },
  python: {
    library: "calc.py",
    caller: "main.py",
    breaking: "def double(n: int, by: int) -> int:\n    return n * by\n",
    files: {
      "pyproject.toml": '[project]\nname = "sample"\n\n[tool.mypy]\n\n[tool.ruff.format]\n',
      "calc.py": "def double(n: int) -> int:\n    return n * 2\n",
      "main.py": "from calc import double\n\nfour = double(2)\n",
    },
  },
};

/** A committed sample project with its tools. `files` are added to it, or replace its own. */
export function sampleProject(stack, files = {}, options = undefined) {
  const box = new Sandbox({ ...SAMPLES[stack].files, ...files }, options);
  INSTALL[stack](box);
  return box;
}

/** Plays a turn that writes `files` behind the hooks' back (null deletes), and stops. */
export async function stopAfter(box, files, agent = new Agent(box)) {
  await agent.prompt();
  await agent.call("Bash", { command: "./make-changes" }, () => {
    for (const [name, content] of Object.entries(files)) {
      if (content === null) Deno.removeSync(box.path(name));
      else box.write({ [name]: content });
    }
    return { stdout: "", stderr: "" };
  });
  return agent.stop();
}

/** Every file in the project that git does not track, ignored ones too. */
export const untracked = (box) =>
  box.git("ls-files", "-o", "--directory").split("\n").filter(Boolean);

export const scopeOf = (box, os = undefined, config = {}) => ({
  machine: box.machine(os),
  config: { ...DEFAULT_CONFIG, ...config },
  project: box.project,
});
