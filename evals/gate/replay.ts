// Plays a checkout's last commits through the built gate, each as one turn. They passed the project's
// CI, so a block is wrong unless the project's own checks fail too. See docs/development.md.
import { parseArgs } from "node:util";
import { BINARY } from "../../install/release/locations.ts";
import { print } from "../../src/cli/terminal.ts";
import { readText, writeAtomic } from "../../src/platform/files.ts";
import { asString } from "../../src/platform/json.ts";
import { workingDirectory } from "../../src/platform/machine.ts";
import { basename, resolve } from "../../src/platform/paths.ts";
import { run } from "../../src/platform/process.ts";
import { count } from "../../src/platform/text.ts";
import { isSourceFile, lockfileAdvice } from "../../src/stacks/languages.ts";
import { type Checkout, refuse, replay, tally, TEST_FILE } from "../checkout.ts";

const text = { type: "string" } as const;
const { values, positionals: [folder, wanted = ""] } = parseArgs({
  args: Deno.args,
  allowPositionals: true,
  options: { "leave-out": { type: "boolean" }, check: text, binary: text },
});
const { "leave-out": leavesOut, check: ownChecks, binary = BINARY } = values;

interface PlayedTurn {
  readonly verdict: "passed" | "ran no check" | "blocked" | "could not check";
  readonly said: string;
  readonly seconds: number;
  readonly own?: { readonly fails: boolean; readonly seconds: number };
}

/** With the processor time of the children that ended meanwhile. Only Linux tells. */
async function timed<T>(work: () => Promise<T>): Promise<[result: T, seconds: number]> {
  const childSeconds = () => {
    const fields = readText("/proc/self/stat")?.split(") ").at(-1)?.split(" ") ?? [];
    return (Number(fields[13]) + Number(fields[14])) / 100;
  };
  const before = childSeconds();
  return [await work(), childSeconds() - before];
}

async function runOwnChecks({ options }: Checkout, command: string): Promise<PlayedTurn["own"]> {
  const [result, seconds] = await timed(() => run("sh", ["-c", command], options));
  if (result.kind !== "exited") throw new Error(`${command} ${result.problem}`);
  return { fails: result.code !== 0, seconds };
}

/** A shell call writes the files, so nothing formats them, and the stop follows at once. */
async function play(checkout: Checkout, commit: string, files: string[]): Promise<PlayedTurn> {
  const call = { tool_name: "Bash", tool_input: { command: "./make-changes" }, tool_use_id: "1" };
  await checkout.beginTurn(`${commit}^`);
  await checkout.send("PreToolUse", call);
  // With the index left alone, the gate does not take these for files from another branch.
  await checkout.git("restore", `--source=${commit}`, "--", ...files);
  await checkout.send("PostToolUse", { ...call, tool_response: { stdout: "", stderr: "" } });
  const [{ reason, systemMessage }, seconds] = await timed(() =>
    checkout.send("Stop", { last_assistant_message: "Done." })
  );
  const said = asString(reason ?? systemMessage) ?? "";
  const journal = await checkout.journalOfTurn();
  const quiet = journal.includes("no-new-errors") ? "passed" : "ran no check";
  const verdict = reason ? "blocked" : said.includes("could not check") ? "could not check" : quiet;
  const own = ownChecks ? await runOwnChecks(checkout, ownChecks) : undefined;
  await checkout.git("checkout", "-qf", commit);
  return { verdict, said, seconds, own };
}

/** Undefined for a commit that is passed over. */
function filesToPlay(files: string[]): string[] | undefined {
  const sources = files.filter(isSourceFile);
  // The installed packages are those of one commit.
  if (sources.length === 0 || files.some((file) => lockfileAdvice(basename(file)))) {
    return undefined;
  }
  if (!leavesOut) return files;
  const leftOut = sources.find((file) => !TEST_FILE.test(file)) ?? sources[0];
  return sources.length > 1 ? files.filter((file) => file !== leftOut) : undefined;
}

const disagrees = ({ verdict, own }: PlayedTurn): boolean =>
  own ? own.fails !== (verdict === "blocked") : !leavesOut && verdict === "blocked";

const median = (values: number[]): string =>
  values.sort((a, b) => a - b)[values.length >> 1].toFixed(1);

async function playLast(checkout: Checkout): Promise<number> {
  // Tests have a replay of their own, and would count towards a stop's time here.
  writeAtomic(`${checkout.home}/.clawback/config.jsonc`, '{ "hooks": { "test-gate": "off" } }');
  const history = await checkout.git("rev-list", "--first-parent", "--min-parents=1", "HEAD");
  const commits: [string, string[]][] = [];
  for (const commit of history.split("\n").filter(Boolean)) {
    const files = filesToPlay(await checkout.changedFiles(`${commit}^`, commit));
    if (files && commits.unshift([commit, files]) >= Number(wanted)) break;
  }
  if (commits.length === 0) throw new Error(`${folder} has no commit to play.`);

  const turns: PlayedTurn[] = [];
  for (const [commit, files] of commits) {
    const turn = await play(checkout, commit, files);
    turns.push(turn);
    const own = turn.own
      ? `; own checks ${turn.own.fails ? "fail" : "pass"}, ${turn.own.seconds.toFixed(1)} s`
      : "";
    const mark = disagrees(turn) ? "  DISAGREES" : "";
    print(`${commit.slice(0, 8)} ${turn.verdict}, ${turn.seconds.toFixed(1)} s${own}${mark}`);
    if (turn.said) print(turn.said.replace(/^/gm, "    "));
  }

  const verdicts = tally(turns.map(({ verdict }) => verdict));
  const wrong = turns.filter(disagrees).length;
  const own = turns.flatMap(({ own }) => own?.seconds ?? []);
  print(`${count(turns.length, "commit")}: ${verdicts}; ${count(wrong, "disagreement")}.`);
  print(
    `Median processor time: a stop ${median(turns.map(({ seconds }) => seconds))} s` +
      (own.length > 0 ? `, the project's own checks ${median(own)} s.` : "."),
  );
  return wrong > 0 ? 1 : 0;
}

if (!/^[1-9]\d*$/.test(wanted)) {
  refuse("Usage: replay.ts CHECKOUT COMMITS [--leave-out] [--check COMMAND] [--binary PATH]");
}
await replay(folder, resolve(workingDirectory(), binary), playLast);
