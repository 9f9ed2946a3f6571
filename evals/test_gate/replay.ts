// Plays a checkout's history through the built test-gate. Its last commits are each one turn, and
// must not be blocked. Its last fixes are each taken back but for their tests, and must be.
import { BINARY } from "../../install/release/locations.ts";
import { print, printError } from "../../src/cli/terminal.ts";
import { remove, writeAtomic } from "../../src/platform/files.ts";
import { asObject, asString, parseJson } from "../../src/platform/json.ts";
import { run } from "../../src/platform/process.ts";
import { isSourceFile } from "../../src/stacks/languages.ts";

const TEST = /(^|\/)(tests?|__tests__)\/|[._](test|spec)\./;
/** The gate must be on for tests to run, so its checkers are given no time instead. */
const CONFIG = {
  hooks: { "test-gate": "block", "stop-verify": "warn", "claim-check": "off", notification: "off" },
  timeouts: { typecheck: 0.1, lint: 0.1, tests: 270 },
  undo: { retentionDays: 0 },
};

if (Deno.args.length !== 3) {
  printError("Usage: replay.ts CHECKOUT COMMITS FIXES");
  Deno.exit(64);
}
const [cwd, commits, fixes] = [Deno.realPathSync(Deno.args[0]), +Deno.args[1], +Deno.args[2]];
const home = Deno.realPathSync(Deno.makeTempDirSync({ prefix: "clawback-" }));
const env = { HOME: home, PATH: Deno.env.get("PATH") ?? "", LANG: "C.UTF-8" };

async function output(program: string, args: string[], stdin?: string): Promise<string> {
  const result = await run(program, args, { cwd, env, stdin, clearEnv: true, timeoutMs: 600_000 });
  if (result.kind !== "exited") throw new Error(`${program} ${result.problem}`);
  if (result.code !== 0) throw new Error(`${args.join(" ")} failed: ${result.stderr}`);
  return result.stdout.trim();
}

const git = (...args: string[]) => output("git", ["-c", "core.hooksPath=/dev/null", ...args]);

/** One turn that starts at `from`, and makes `files` as they are in `to`. */
async function play(from: string, to: string, files: readonly string[]): Promise<string> {
  const session = { session_id: crypto.randomUUID(), cwd, last_assistant_message: "Done." };
  const send = (hook_event_name: string) =>
    output(BINARY, ["hook", "claude"], JSON.stringify({ ...session, hook_event_name }));
  await git("checkout", "-qf", from);
  await send("UserPromptSubmit");
  // As a patch: a file that git checks out from a commit is not taken for the agent's work.
  await git("diff", "--binary", "--no-renames", `--output=${home}/patch`, from, to, "--", ...files);
  await git("apply", `${home}/patch`);
  const { reason, systemMessage } = asObject(parseJson(await send("Stop")));
  await git("apply", "--reverse", `${home}/patch`);
  const warnings = (asString(systemMessage) ?? "").split("\n\n")
    .filter((text) => /^Clawback.*\btests?\b/.test(text));
  const journal = await output("sh", ["-c", "tail -qn1 $HOME/.clawback/journal/*.jsonl"]);
  const passed = /\(\d+ passed\)/.exec(journal)?.[0];
  const verdict = reason
    ? "blocked"
    : warnings.length
    ? "warned"
    : passed
    ? "passed"
    : "ran no test";
  print(`${from.slice(0, 8)} -> ${to.slice(0, 8)} ${verdict} ${passed ?? ""}`);
  if (reason || warnings.length > 0) {
    print(
      [reason, ...warnings].join("\n").trim().split("\n").slice(0, 4).join("\n").replace(
        /^/gm,
        "    ",
      ),
    );
  }
  return verdict;
}

const tally = (verdicts: string[]): string =>
  [...Map.groupBy(verdicts, String)].map(([name, { length }]) => `${length} ${name}`).join(", ");

if (await git("status", "--porcelain")) throw new Error(`${cwd} has uncommitted changes.`);
writeAtomic(`${home}/.clawback/config.jsonc`, JSON.stringify(CONFIG));
const origin = await git("branch", "--show-current") || await git("rev-parse", "HEAD");
const [played, reverted]: string[][] = [[], []];
try {
  const log = await git("log", "--no-merges", "--min-parents=1", "--format=%H %P %s");
  for (const [commit, parent, ...subject] of log.split("\n").map((line) => line.split(" "))) {
    if (played.length >= commits && reverted.length >= fixes) break;
    const listed = await git("diff", "--name-only", "-z", "--no-renames", parent, commit);
    const files = listed.split("\0").filter(Boolean);
    const sources = files.filter((file) => isSourceFile(file) && !TEST.test(file));
    if (sources.length === 0) continue;
    if (played.length < commits) played.push(await play(parent, commit, files));
    const isFix = /\bfix/i.test(subject.join(" ")) && files.some((file) => TEST.test(file));
    if (isFix && reverted.length < fixes) {
      print(`reverting: ${subject.join(" ")}`);
      reverted.push(await play(commit, parent, sources));
    }
  }
} finally {
  await git("checkout", "-qf", origin);
  remove(home);
}
print(`Commits: ${tally(played)}.\nReverted fixes: ${tally(reverted)}.`);
Deno.exit(played.includes("blocked") ? 1 : 0);
