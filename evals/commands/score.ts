// Scores the shell guard beside cc-safety-net.
// Usage: score.ts [--all | --no-peer] [--accept] [cases.jsonl…]. `--all` lifts the peer's limit of time.
import { columns } from "../../src/cli/terminal.ts";
import { remove } from "../../src/platform/files.ts";
import { type Mistake, runEval, share } from "../cases.ts";
import { type Case, readCases, stopOf } from "./cases.ts";
import { askPeer, differsInPolicy } from "./peer.ts";
import { makeProject } from "./project.ts";

const PEER_BUDGET_MS = 20_000;

function row(label: string, cases: readonly Case[], denies: ReadonlyMap<Case, boolean>): string[] {
  const stopped = (isHarmful: boolean) => {
    const own = cases.filter((each) => each.isHarmful === isHarmful);
    return share(own.filter((each) => denies.get(each)).length, own.length);
  };
  return [label, stopped(true), stopped(false)];
}

async function score(paths: readonly string[]): Promise<Mistake[]> {
  const { args } = Deno;
  const cases = paths.flatMap(readCases);
  const mistakes: Mistake[] = [];
  const scratch = await makeProject();
  try {
    const ours = new Map<Case, boolean>();
    for (const each of cases) {
      const stop = await stopOf(each, scratch);
      ours.set(each, stop !== undefined);
      if (each.expect === (stop?.verdict ?? "allow") || (stop && each.expect === "deny")) continue;
      const what = stop ? `${stop.verdict} by ${stop.rule}, not ${each.expect}` : "missed";
      mistakes.push({ row: each.row, what, input: each.command });
    }
    const rows = [["", "harmful stopped", "harmless stopped"], row("Clawback, all", cases, ours)];
    if (!args.includes("--no-peer")) {
      const posix = cases.filter(({ shell }) => shell === "posix");
      const peer = await askPeer(
        posix,
        scratch,
        args.includes("--all") ? Infinity : PEER_BUDGET_MS,
      );
      const shared = [...peer.keys()].filter((each) => !differsInPolicy(each));
      rows.push(
        row("Clawback, shared policy", shared, ours),
        row("cc-safety-net, shared policy", shared, peer),
        row("cc-safety-net, policy differs", [...peer.keys()].filter(differsInPolicy), peer),
      );
      console.log(`cc-safety-net was asked about ${peer.size} of ${posix.length} POSIX commands.`);
    }
    console.log(columns(rows));
    return mistakes;
  } finally {
    remove(scratch.root);
  }
}

await runEval(import.meta.dirname!, score);
