import { runProgram } from "../install/release/runner.ts";
import { type Machine, machineFrom } from "../src/platform/machine.ts";
import { dirname, join, normalize } from "../src/platform/paths.ts";

/** A throwaway home with a project in it. Programs run there see no variable of ours but PATH. */
export class Scratch {
  /** The folder to remove afterwards. */
  readonly root: string;
  readonly home: string;
  readonly project: string;
  readonly env: Record<string, string>;
  readonly machine: Machine;

  /** It lies in `dir`, or else in the temp folder. */
  constructor(dir?: string) {
    this.root = normalize(Deno.realPathSync(Deno.makeTempDirSync({ dir, prefix: "clawback-" })));
    this.home = join(this.root, "home");
    this.project = join(this.home, "project");
    const PATH = Deno.env.get("PATH") ?? "";
    this.env = { HOME: this.home, USER: "user", PATH, GIT_CONFIG_NOSYSTEM: "1" };
    this.machine = machineFrom("linux", (name) => this.env[name]);
    this.write({ "../.gitconfig": "[user]\nname = Demo\nemail = demo@example.com\n" });
    Deno.mkdirSync(this.project);
  }

  /** By path from the project. */
  write(files: Readonly<Record<string, string>>): void {
    for (const [name, text] of Object.entries(files)) {
      Deno.writeTextFileSync(this.#place(name), text);
    }
  }

  link(name: string, target: string): void {
    Deno.symlinkSync(target, this.#place(name));
  }

  #place(name: string): string {
    const path = join(this.project, name);
    Deno.mkdirSync(dirname(path), { recursive: true });
    return path;
  }

  async commit(message: string): Promise<void> {
    await this.run(["git", "init", "--quiet", "--initial-branch=main"]);
    await this.run(["git", "add", "--all"]);
    await this.run(["git", "-c", "gc.auto=0", "commit", "--quiet", "--message", message]);
  }

  /** Resolves to the output, and throws unless the program succeeds. */
  run([program, ...args]: readonly string[], stdin?: string, moreEnv?: object): Promise<string> {
    const env = { ...this.env, ...moreEnv };
    return runProgram(program, args, { cwd: this.project, env, clearEnv: true, stdin });
  }
}
