// A machine whose /etc and /opt are folders of the sandbox, in a mount namespace for each command.
import { BINARY, Sandbox } from "./sandbox.ts";

export const MANAGED_PROGRAM = "/opt/bin/clawback";
export const CLAUDE_FILE = "~/../etc/claude-code/managed-settings.d/50-clawback.json";
export const CODEX_FILE = "~/../etc/codex/requirements.toml";

/** As a test's options. */
export const ON_LINUX = { ignore: Deno.build.os !== "linux" };

/**
 * The root folder is replaced too. The real one would seem to belong to nobody, unless the tests run
 * as root, and no program below it could then be registered.
 */
const enterScript = (root) =>
  `#!/bin/sh
set -e
[ "$1" = --entered ] || exec unshare -rm "$0" --entered "$@"
shift
mount -t tmpfs -o mode=755 none ${root}/top
for path in /*; do
  if [ "$path" = /etc ] || [ "$path" = /opt ]; then source=${root}$path; else source=$path; fi
  if [ -L "$source" ]; then cp -P "$source" ${root}/top
  elif [ -d "$source" ]; then mkdir "${root}/top$path" && mount --rbind "$source" "${root}/top$path"
  fi
done
mkdir ${root}/top/.old
PATH=$PATH:/usr/sbin:/sbin pivot_root ${root}/top ${root}/top/.old
cd "$PWD"
exec "$@"
`;

export class ManagedBox extends Sandbox {
  /** Runs its arguments there. */
  enter = `${this.root}/enter`;

  constructor(files) {
    super(files);
    Deno.mkdirSync(`${this.root}/top`);
    this.write({
      [this.enter]: enterScript(this.root),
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
