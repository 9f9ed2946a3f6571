// Plays a checkout's history through the built test-gate. Its last commits are each one turn, and
// must not be blocked. Its last fixes are each taken back but for their tests, and must be.
import { BINARY } from "../../install/release/locations.ts";
import { print } from "../../src/cli/terminal.ts";
import { writeAtomic } from "../../src/platform/files.ts";
import { asString } from "../../src/platform/json.ts";
import { isSourceFile } from "../../src/stacks/languages.ts";
import { type Checkout, refuse, replay, tally, TEST_FILE } from "../checkout.ts";

/** The gate must be on for tests to run, so its checkers are given no time instead. */
const CONFIG = {
  hooks: { "test-gate": "block", "stop-verify": "warn", "claim-check": "off", notification: "off" },
  timeouts: { typecheck: 0.1, lint: 0.1, tests: 270 },
  undo: { retentionDays: 0 },
};

/** One turn that starts at `from`, and makes `files` as they are in `to`. */
async function play(checkout: Checkout, from: string, to: string, files: string[]) {
  await checkout.beginTurn(from);
  // As a patch: a file that git checks out from a commit is not taken for the agent's work.
  const patch = `${checkout.home}/patch`;
  await checkout.git(
    "diff",
    "--binary",
    "--no-renames",
    `--output=${patch}`,
    from,
    to,
    "--",
    ...files,
  );
  await checkout.git("apply", patch);
  const { reason, systemMessage } = await checkout.send("Stop", {
    last_assistant_message: "Done.",
  });
  await checkout.git("apply", "--reverse", patch);
  const warnings = (asString(systemMessage) ?? "").split("\n\n")
    .filter((text) => /^Clawback.*\btests?\b/.test(text));
  const passed = /\(\d+ passed\)/.exec(await checkout.journalOfTurn())?.[0];
  const quiet = passed ? "passed" : "ran no test";
  const verdict = reason ? "blocked" : warnings.length > 0 ? "warned" : quiet;
  print(`${from.slice(0, 8)} -> ${to.slice(0, 8)} ${verdict} ${passed ?? ""}`);
  const said = [reason, ...warnings].join("\n").trim();
  if (said) print(said.split("\n", 4).join("\n").replace(/^/gm, "    "));
  return verdict;
}

if (Deno.args.length !== 3) refuse("Usage: replay.ts CHECKOUT COMMITS FIXES");
const [commits, fixes] = Deno.args.slice(1).map(Number);

await replay(Deno.args[0], BINARY, async (checkout) => {
  writeAtomic(`${checkout.home}/.clawback/config.jsonc`, JSON.stringify(CONFIG));
  const [played, reverted]: string[][] = [[], []];
  const log = await checkout.git("log", "--no-merges", "--min-parents=1", "--format=%H %P %s");
  for (const [commit, parent, ...subject] of log.split("\n").map((line) => line.split(" "))) {
    if (played.length >= commits && reverted.length >= fixes) break;
    const files = await checkout.changedFiles(parent, commit);
    const sources = files.filter((file) => isSourceFile(file) && !TEST_FILE.test(file));
    if (sources.length === 0) continue;
    if (played.length < commits) played.push(await play(checkout, parent, commit, files));
    const isFix = /\bfix/i.test(subject.join(" ")) && files.some((file) => TEST_FILE.test(file));
    if (isFix && reverted.length < fixes) {
      print(`reverting: ${subject.join(" ")}`);
      reverted.push(await play(checkout, commit, parent, sources));
    }
  }
  print(`Commits: ${tally(played)}.\nReverted fixes: ${tally(reverted)}.`);
  return played.includes("blocked") ? 1 : 0;
});
