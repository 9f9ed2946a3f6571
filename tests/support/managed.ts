// A machine whose /etc and /opt are folders of the sandbox, in a mount namespace for each command.
import { BINARY, Sandbox } from "./sandbox.ts";

export const MANAGED_PROGRAM = "/opt/bin/clawback";
export const CLAUDE_FILE = "~/../etc/claude-code/managed-settings.d/50-clawback.json";
export const CODEX_FILE = "~/../etc/codex/requirements.toml";

/** As a test's options. */
export const ON_LINUX = { ignore: Deno.build.os !== "linux" };

export class ManagedBox extends Sandbox {
  /** Runs its arguments there. */
  enter = `${this.root}/enter`;

  constructor(files) {
    super(files);
    const mounts = ["etc", "opt"].map((name) => `mount --bind ${this.root}/${name} /${name}`);
    this.write({
      [this.enter]: `#!/bin/sh\nexec unshare -rm sh -c '${
        mounts.join(" && ")
      } && exec "$@"' sh "$@"\n`,
      "~/../etc/passwd": `root:x:0:0::${this.home}:/bin/sh\n`,
    });
    Deno.mkdirSync(`${this.root}/opt/bin`, { recursive: true });
    Deno.copyFileSync(BINARY, this.root + MANAGED_PROGRAM);
    for (const path of ["/opt", "/opt/bin", MANAGED_PROGRAM]) {
      Deno.chmodSync(this.root + path, 0o755);
    }
  }

  inside = (words, options) => this.run([this.enter, ...words], options);
  clawback = (args, options) => this.inside([MANAGED_PROGRAM, ...args], options);

  async journal() {
    const { stdout } = await this.clawback(["log", "--json"]);
    return stdout.split("\n").filter(Boolean).map((line) => JSON.parse(line));
  }
}
