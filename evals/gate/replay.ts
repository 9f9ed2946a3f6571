// Plays a checkout's last commits through the built gate, each as one turn. They passed the project's
// CI, so a block is wrong unless the project's own checks fail too. See docs/development.md.
import { parseArgs } from "node:util";
import { BINARY } from "../../install/release/locations.ts";
import { print, printError } from "../../src/cli/terminal.ts";
import { readText, remove } from "../../src/platform/files.ts";
import { asObject, asString, parseJson } from "../../src/platform/json.ts";
import { workingDirectory } from "../../src/platform/machine.ts";
import { basename, resolve } from "../../src/platform/paths.ts";
import { type Exited, run } from "../../src/platform/process.ts";
import { count, describeError } from "../../src/platform/text.ts";
import { isSourceFile, lockfileAdvice } from "../../src/stacks/languages.ts";

const USAGE = "Usage: replay.ts CHECKOUT COMMITS [--leave-out] [--check COMMAND] [--binary PATH]";
const TEST = /(^|\/)(tests?|__tests__|test-\w+)\/|[._-](test|spec)\.|(^|\/)test_/;
/** Beside a scratch HOME, all of the environment that anything run here sees. */
const PASSED_ON = [
  "PATH",
  "LANG",
  "VIRTUAL_ENV",
  "GOCACHE",
  "GOMODCACHE",
  "CARGO_HOME",
  "RUSTUP_HOME",
];

interface Replay {
  readonly root: string;
  readonly env: Readonly<Record<string, string>>;
  readonly binary: string;
  /** The project's own checks, as a shell command. */
  readonly check?: string;
  readonly leavesOut: boolean;
}

interface Turn {
  readonly verdict: "passed" | "ran no check" | "blocked" | "could not check";
  readonly said: string;
  readonly seconds: number;
  readonly own?: { readonly fails: boolean; readonly seconds: number };
}

/** The processor time of the children that have ended. Only Linux tells. */
function childSeconds(): number {
  const fields = readText("/proc/self/stat")?.split(") ").at(-1)?.split(" ") ?? [];
  return (Number(fields[13]) + Number(fields[14])) / 100;
}

async function start(
  { root, env }: Replay,
  [program, ...args]: readonly string[],
  stdin?: string,
): Promise<Exited & { seconds: number }> {
  const before = childSeconds();
  const result = await run(program, args, {
    cwd: root,
    env,
    stdin,
    clearEnv: true,
    timeoutMs: 600_000,
  });
  if (result.kind !== "exited") throw new Error(`${program} ${result.problem}`);
  return { ...result, seconds: childSeconds() - before };
}

async function git(replay: Replay, ...args: string[]): Promise<string> {
  const settings = ["-c", "core.hooksPath=/dev/null", "--literal-pathspecs"];
  const { code, stdout, stderr } = await start(replay, ["git", ...settings, ...args]);
  if (code !== 0) throw new Error(`git ${args[0]} failed: ${stderr.trim()}`);
  return stdout.trimEnd();
}

const moveTo = (replay: Replay, commit: string) => git(replay, "checkout", "-qf", commit);

/** A shell call writes the files, so nothing formats them, and the stop follows at once. */
async function play(replay: Replay, commit: string, files: readonly string[]): Promise<Turn> {
  // In a session of its own, as "could not check" is said once in each.
  const session = { session_id: crypto.randomUUID(), cwd: replay.root };
  const send = (hook_event_name: string, fields?: object) =>
    start(
      replay,
      [replay.binary, "hook", "claude"],
      JSON.stringify({ ...session, hook_event_name, ...fields }),
    );
  const call = {
    tool_name: "Bash",
    tool_input: { command: "./make-changes" },
    tool_use_id: "call",
  };
  await send("UserPromptSubmit", { prompt: "Make the change." });
  await send("PreToolUse", call);
  // With the index left alone, the gate does not take these for files from another branch.
  await git(replay, "restore", `--source=${commit}`, "--", ...files);
  await send("PostToolUse", { ...call, tool_response: { stdout: "", stderr: "" } });
  const { code, stdout, stderr, seconds } = await send("Stop", { last_assistant_message: "Done." });
  if (code !== 0) throw new Error(`the stop ended with ${code}: ${stderr}`);

  const { reason, systemMessage } = asObject(parseJson(stdout));
  const said = asString(reason ?? systemMessage) ?? "";
  const journal = await start(replay, [
    replay.binary,
    "log",
    "--json",
    "--session",
    session.session_id,
  ]);
  const quiet = journal.stdout.includes("no-new-errors") ? "passed" : "ran no check";
  const own = replay.check ? await start(replay, ["sh", "-c", replay.check]) : undefined;
  return {
    verdict: reason ? "blocked" : said.includes("could not check") ? "could not check" : quiet,
    said,
    seconds,
    own: own && { fails: own.code !== 0, seconds: own.seconds },
  };
}

/** Undefined for a commit that is passed over. */
async function filesToPlay(replay: Replay, commit: string): Promise<string[] | undefined> {
  const listed = await git(
    replay,
    "diff",
    "--name-only",
    "-z",
    "--no-renames",
    `${commit}^`,
    commit,
  );
  const files = listed.split("\0").filter(Boolean);
  const sources = files.filter(isSourceFile);
  // The installed packages are those of one commit.
  if (sources.length === 0 || files.some((file) => lockfileAdvice(basename(file)))) {
    return undefined;
  }
  if (!replay.leavesOut) return files;
  const leftOut = sources.find((file) => !TEST.test(file)) ?? sources[0];
  return sources.length > 1 ? files.filter((file) => file !== leftOut) : undefined;
}

const disagrees = ({ verdict, own }: Turn, { leavesOut }: Replay): boolean =>
  own ? own.fails !== (verdict === "blocked") : !leavesOut && verdict === "blocked";

async function playLast(replay: Replay, wanted: number): Promise<Turn[]> {
  const history = await git(replay, "rev-list", "--first-parent", "--min-parents=1", "HEAD");
  const commits: [string, string[]][] = [];
  for (const commit of history.split("\n").filter(Boolean)) {
    const files = await filesToPlay(replay, commit);
    if (files && commits.unshift([commit, files]) >= wanted) break;
  }
  const turns: Turn[] = [];
  for (const [commit, files] of commits) {
    await moveTo(replay, `${commit}^`);
    const turn = await play(replay, commit, files);
    await moveTo(replay, commit);
    turns.push(turn);
    const own = turn.own
      ? `; own checks ${turn.own.fails ? "fail" : "pass"}, ${turn.own.seconds.toFixed(1)} s`
      : "";
    const mark = disagrees(turn, replay) ? "  DISAGREES" : "";
    print(`${commit.slice(0, 8)} ${turn.verdict}, ${turn.seconds.toFixed(1)} s${own}${mark}`);
    if (turn.said) print(turn.said.replace(/^/gm, "    "));
  }
  return turns;
}

const median = (values: number[]): string =>
  values.sort((a, b) => a - b)[values.length >> 1].toFixed(1);

async function main(home: string): Promise<number> {
  const { values, positionals: [checkout, wanted = ""] } = parseArgs({
    args: Deno.args,
    allowPositionals: true,
    options: {
      "leave-out": { type: "boolean" },
      check: { type: "string" },
      binary: { type: "string" },
    },
  });
  if (!/^[1-9]\d*$/.test(wanted)) throw new Error(USAGE);
  const inherited = PASSED_ON.map((name) => [name, Deno.env.get(name)]).filter(([, value]) =>
    value
  );
  const replay: Replay = {
    root: Deno.realPathSync(checkout),
    env: { ...Object.fromEntries(inherited), HOME: home },
    binary: resolve(workingDirectory(), values.binary ?? BINARY),
    check: values.check,
    leavesOut: values["leave-out"] ?? false,
  };
  if (await git(replay, "rev-parse", "--show-prefix")) {
    throw new Error(`${checkout} is not the top of a checkout.`);
  }
  if (await git(replay, "status", "--porcelain")) {
    throw new Error(`${checkout} has uncommitted changes, which a replay would destroy.`);
  }
  const origin = await git(replay, "branch", "--show-current") ||
    await git(replay, "rev-parse", "HEAD");
  print(`Replaying ${checkout}, which is at ${origin}.`);
  const turns = await playLast(replay, Number(wanted)).finally(() => moveTo(replay, origin));
  if (turns.length === 0) throw new Error(`${checkout} has no commit to play.`);

  const tally = [...Map.groupBy(turns, ({ verdict }) => verdict)].map(([name, { length }]) =>
    `${length} ${name}`
  );
  const wrong = turns.filter((turn) => disagrees(turn, replay)).length;
  const own = turns.flatMap(({ own }) => own?.seconds ?? []);
  print(`${count(turns.length, "commit")}: ${tally.join(", ")}; ${count(wrong, "disagreement")}.`);
  print(
    `Median processor time: a stop ${median(turns.map(({ seconds }) => seconds))} s` +
      (own.length > 0 ? `, the project's own checks ${median(own)} s.` : "."),
  );
  return wrong > 0 ? 1 : 0;
}

const home = Deno.realPathSync(Deno.makeTempDirSync({ prefix: "clawback-" }));
const status = await main(home).catch((error) => (printError(describeError(error)), 64));
remove(home);
Deno.exit(status);
