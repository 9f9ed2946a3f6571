// A project's own history, played through the built program under a scratch home.
import { inScratchFolder } from "../install/files/scratch.ts";
import { runProgram } from "../install/release/runner.ts";
import { printError } from "../src/cli/terminal.ts";
import { splitNul } from "../src/platform/git.ts";
import { asObject, type JsonObject, parseJson } from "../src/platform/json.ts";
import type { RunOptions } from "../src/platform/process.ts";
import { describeError } from "../src/platform/text.ts";

export const TEST_FILE = /(^|\/)(tests?|__tests__|test-\w+)\/|[._-](test|spec)\.|(^|\/)test_/;
/** Beside a scratch HOME, all of the environment that anything run here sees. */
const PASSED_ON = /^(PATH|LANG|VIRTUAL_ENV|GOCACHE|GOMODCACHE|CARGO_HOME|RUSTUP_HOME)$/;

export class Checkout {
  readonly options: RunOptions;
  #session = "";

  constructor(readonly root: string, readonly home: string, private readonly binary: string) {
    const inherited = Object.entries(Deno.env.toObject()).filter(([name]) => PASSED_ON.test(name));
    const env = { LANG: "C.UTF-8", ...Object.fromEntries(inherited), HOME: home };
    this.options = { cwd: root, env, clearEnv: true, timeoutMs: 600_000 };
  }

  async git(...args: string[]): Promise<string> {
    const settings = ["-c", "core.hooksPath=/dev/null", "--literal-pathspecs"];
    return (await runProgram("git", [...settings, ...args], this.options)).trimEnd();
  }

  async changedFiles(from: string, to: string): Promise<string[]> {
    return splitNul(await this.git("diff", "--name-only", "-z", "--no-renames", from, to));
  }

  /** In a session of its own, as "could not check" is said once in each. */
  async beginTurn(commit: string): Promise<void> {
    await this.git("checkout", "-qf", commit);
    this.#session = crypto.randomUUID();
    await this.send("UserPromptSubmit", { prompt: "Make the change." });
  }

  /** Resolves to the hook's reply. */
  async send(hook_event_name: string, fields: object): Promise<JsonObject> {
    const payload = { session_id: this.#session, cwd: this.root, hook_event_name, ...fields };
    const options = { ...this.options, stdin: JSON.stringify(payload) };
    return asObject(parseJson(await runProgram(this.binary, ["hook", "claude"], options)));
  }

  journalOfTurn(): Promise<string> {
    return runProgram(this.binary, ["log", "--json", "--session", this.#session], this.options);
  }
}

/** Puts the checkout back afterwards, and exits with the code that `play` gives. */
export async function replay(
  folder: string,
  binary: string,
  play: (checkout: Checkout) => Promise<number>,
): Promise<never> {
  const status = inScratchFolder(async (home) => {
    const checkout = new Checkout(Deno.realPathSync(folder), home, binary);
    if (await checkout.git("rev-parse", "--show-prefix")) {
      throw new Error(`${folder} is not the top of a checkout.`);
    }
    if (await checkout.git("status", "--porcelain")) {
      throw new Error(`${folder} has uncommitted changes, which a replay would destroy.`);
    }
    const origin = await checkout.git("branch", "--show-current") ||
      await checkout.git("rev-parse", "HEAD");
    console.log(`Replaying ${folder}, which is at ${origin}.`);
    return play(checkout).finally(() => checkout.git("checkout", "-qf", origin));
  });
  Deno.exit(await status.catch((error) => refuse(describeError(error))));
}

export function refuse(message: string): never {
  printError(message);
  Deno.exit(64);
}

/** As in `3 passed, 1 blocked`. */
export const tally = (verdicts: readonly string[]): string =>
  [...Map.groupBy(verdicts, String)].map(([name, { length }]) => `${length} ${name}`).join(", ");
