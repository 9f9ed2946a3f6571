// A scratch home with a git project in it, and the product run there with a cleared environment.
import assert from "node:assert/strict";
import { BINARY, BUNDLE, CONDA_BIN, NODE_MODULES, ROOT } from "../../install/release/locations.ts";
import { exists, isDirectory, realPath, remove } from "../../src/platform/files.ts";
import { machineFrom, thisMachine } from "../../src/platform/machine.ts";
import { dirname, normalize, resolve } from "../../src/platform/paths.ts";
import { findProgram, run } from "../../src/platform/process.ts";
import { CMD, IS_WINDOWS, nativePath, OS, PATH_SEPARATOR } from "./systems.ts";

export { BINARY, CONDA_BIN, NODE_MODULES, ROOT };

/** `binary`, `bundle` (under the current Deno), or `source`, which needs no build. */
export const RUNTIME = Deno.env.get("CLAWBACK_TEST_RUNTIME") ?? "binary";

const denoRun = [Deno.execPath(), "run", "--allow-all", "--no-check", "--quiet"];
export const PRODUCT = {
  binary: [BINARY],
  bundle: [...denoRun, "--no-config", BUNDLE],
  source: [...denoRun, "--config", `${ROOT}/deno.json`, `${ROOT}/main.ts`],
}[RUNTIME];

const foldersOf = (...programs) =>
  programs.map((name) => findProgram(name, thisMachine())).filter(Boolean).map(dirname);
const SYSTEM_FOLDERS = IS_WINDOWS ? foldersOf("cmd", "pwsh", "powershell") : ["/usr/bin", "/bin"];

/** Node, git and the system's own programs. Tests add the folders of the tools that they want. */
export const BASE_PATH = [...new Set([...foldersOf("node", "git"), ...SYSTEM_FOLDERS])]
  .map(nativePath).join(PATH_SEPARATOR);

/** What Windows' programs need in order to start, and to keep to the scratch home. */
const windowsVariables = (home) => ({
  ...Object.fromEntries(
    ["SystemRoot", "ComSpec", "PATHEXT", "TEMP", "TMP"].map((name) => [name, Deno.env.get(name)]),
  ),
  USERPROFILE: nativePath(home),
  APPDATA: nativePath(`${home}/AppData/Roaming`),
  LOCALAPPDATA: nativePath(`${home}/AppData/Local`),
});

export class Sandbox {
  root = realPath(normalize(Deno.makeTempDirSync({ prefix: "clawback-" })));
  home = `${this.root}/home`;
  project = `${this.home}/project`;
  state = `${this.home}/.clawback`;
  env = {
    HOME: this.home,
    PATH: BASE_PATH,
    LANG: "C.UTF-8",
    NO_COLOR: "1",
    GIT_CONFIG_NOSYSTEM: "1",
    ...(IS_WINDOWS && windowsVariables(this.home)),
    ...(RUNTIME !== "binary" && {
      DENO_NO_UPDATE_CHECK: "1",
      DENO_DIR: Deno.env.get("DENO_DIR") ?? `${ROOT}/.tools/cache/deno`,
    }),
  };

  /** `files` are written to the project, and committed unless `git` is false. */
  constructor(files = {}, { git = true } = {}) {
    Deno.mkdirSync(this.project, { recursive: true });
    this.write({
      "~/.gitconfig":
        "[user]\nname = Test\nemail = test@example.com\n[init]\ndefaultBranch = main\n",
      ...files,
    });
    if (!git) return;
    this.git("init", "-q");
    this.commit("Start");
  }

  /** For `using box = new Sandbox()`. */
  [Symbol.dispose]() {
    // A worker that is still at it ends when its project goes, but may write a last file meanwhile.
    // Windows deletes no folder while a process stands in it.
    for (let tries = 0; !remove(this.root); tries++) {
      assert.ok(tries < 200, `${this.root} remains`);
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 50);
    }
  }

  /** From the project, or from the scratch home for `~/…`. */
  path(name) {
    return resolve(this.project, name.replace(/^~(?=\/|$)/, this.home));
  }

  /** Text or bytes by path. A text that starts with `#!` is made executable. */
  write(files) {
    for (const [name, content] of Object.entries(files)) {
      const path = this.path(name);
      Deno.mkdirSync(dirname(path), { recursive: true });
      if (typeof content !== "string") Deno.writeFileSync(path, content);
      else Deno.writeTextFileSync(path, content, content.startsWith("#!") ? { mode: 0o755 } : {});
    }
  }

  /** A symbolic link. A `target` that does not start with `~` is kept as it is spelled. */
  link(name, target) {
    const path = this.path(name);
    const spelled = target.startsWith("~") ? this.path(target) : target;
    const type = isDirectory(resolve(dirname(path), spelled)) ? "dir" : "file";
    Deno.mkdirSync(dirname(path), { recursive: true });
    Deno.symlinkSync(nativePath(spelled), path, { type });
  }

  /** A program that runs `script` under Deno, and is found under `name` on every system. */
  writeProgram(name, script) {
    const file = `${this.root}/programs/${crypto.randomUUID()}.js`;
    const words = [Deno.execPath(), "run", "--allow-all", "--no-config", "--quiet", file];
    const command = words.map((word) => `"${word}"`).join(" ");
    const launcher = IS_WINDOWS ? `@${command} %*\r\n` : `#!/bin/sh\nexec ${command} "$@"\n`;
    this.write({ [file]: script, [name + CMD]: launcher });
  }

  read = (name) => Deno.readTextFileSync(this.path(name));
  exists = (name) => exists(this.path(name));
  machine = (os = OS, env = {}) => machineFrom(os, (name) => ({ ...this.env, ...env })[name]);
  configure = (config) => this.write({ "~/.clawback/config.jsonc": JSON.stringify(config) });

  addToPath(...folders) {
    this.env.PATH = [...folders.map(nativePath), this.env.PATH].join(PATH_SEPARATOR);
  }

  /** Links pinned npm packages, and their programs, into a folder's own node_modules. */
  linkPackages(names, folder = ".") {
    const modules = this.path(`${folder}/node_modules`);
    Deno.mkdirSync(`${modules}/.bin`, { recursive: true });
    for (const name of names) {
      Deno.mkdirSync(dirname(`${modules}/${name}`), { recursive: true });
      Deno.symlinkSync(`${NODE_MODULES}/${name}`, `${modules}/${name}`);
      const { bin = {} } = JSON.parse(Deno.readTextFileSync(`${modules}/${name}/package.json`));
      const programs = typeof bin === "string" ? { [name.split("/").pop()]: bin } : bin;
      for (const [program, file] of Object.entries(programs)) {
        Deno.symlinkSync(`../${name}/${file}`, `${modules}/.bin/${program}`);
      }
    }
  }

  git(...args) {
    const options = { args, cwd: this.project, env: this.env, clearEnv: true };
    const { success, stdout, stderr } = new Deno.Command("git", options).outputSync();
    assert.ok(success, `git ${args.join(" ")}: ${new TextDecoder().decode(stderr)}`);
    return new TextDecoder().decode(stdout).trimEnd();
  }

  commit(message) {
    this.git("add", "-A");
    this.git("commit", "-q", "--allow-empty", "-m", message);
  }

  /** Resolves to `{ code, stdout, stderr }`. */
  async run([program, ...args], { env, cwd = ".", stdin, timeoutMs = 240_000 } = {}) {
    const options = { cwd: this.path(cwd), env: { ...this.env, ...env }, stdin, timeoutMs };
    const result = await run(program, args, { ...options, clearEnv: true });
    assert.equal(result.kind, "exited", `${program} ${result.problem}`);
    return result;
  }

  clawback = (args, options) => this.run([...PRODUCT, ...args], options);
}
