import { dirname, join, normalize } from "../src/platform/paths.ts";
import { run } from "../src/platform/process.ts";

/** A throwaway home with a project in it. Programs run there see no variable of ours but PATH. */
export class Scratch {
  readonly root: string = normalize(
    Deno.realPathSync(Deno.makeTempDirSync({ prefix: "clawback-" })),
  );
  readonly home: string = join(this.root, "home");
  readonly project: string = join(this.home, "shop");
  readonly env: Record<string, string> = { HOME: this.home, PATH: Deno.env.get("PATH") ?? "" };

  constructor() {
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
  async run(
    [program, ...args]: readonly string[],
    stdin?: string,
    moreEnv?: Record<string, string>,
  ): Promise<string> {
    const env = { ...this.env, ...moreEnv };
    const options = { cwd: this.project, env, clearEnv: true, timeoutMs: 600_000, stdin };
    const result = await run(program, args, options);
    if (result.kind !== "exited") throw new Error(`${program} ${result.problem}`);
    if (result.code !== 0) throw new Error(`${program} failed:\n${result.stderr}${result.stdout}`);
    return result.stdout;
  }
}
