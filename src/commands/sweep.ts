import type { Command } from "../cli/command.ts";
import { complain, print, printJson, showProgress } from "../cli/terminal.ts";
import { parseCount, parseSince, SINCE_OPTION } from "../cli/values.ts";
import { loadConfig } from "../config/load.ts";
import { describeProblem } from "../config/model.ts";
import { HOSTS } from "../hosts/mod.ts";

const DEFAULT_LIMIT = 10;
const BAR_WIDTH = 24;

function drawProgress(share: number, done: number, total: number): void {
  const bar = "█".repeat(Math.round(share * BAR_WIDTH)).padEnd(BAR_WIDTH, "░");
  showProgress(`${bar} ${Math.floor(share * 100)}%  session ${done + 1} of ${total}`);
}

export const command: Command = {
  summary: "Show what the claim check would have said about your past sessions",
  details: `Reads the history that the agents keep on this machine, and compares each final
message with what the session had done by then. It needs no install, uses no
network and writes nothing.

  clawback sweep
  clawback sweep --since 2w --limit 50`,
  options: {
    since: SINCE_OPTION,
    host: {
      value: "NAME",
      summary: "Only this agent's history",
      choices: HOSTS.map(({ name }) => name),
    },
    limit: { value: "N", summary: `Show the newest N findings (default ${DEFAULT_LIMIT})` },
    json: { summary: "Print the totals and every finding as JSON" },
  },

  async run({ machine, flag, option }) {
    const since = parseSince(option("since"));
    const limit = parseCount("--limit", option("limit") ?? `${DEFAULT_LIMIT}`);
    const hosts = HOSTS.filter(({ name }) => name === (option("host") ?? name));
    // The history spans projects, so no one project's settings apply.
    const { config: { checks }, problems } = await loadConfig(machine, machine.home);
    for (const problem of problems) complain(describeProblem(problem));

    // Loaded here, since help and completions load every command.
    const { sweepHistory } = await import("./sweep/history.ts");
    const { describeSweep, sweepAsJson } = await import("./sweep/report.ts");
    const sweep = await sweepHistory({ hosts, machine, checks, since, onProgress: drawProgress });
    showProgress();
    if (flag("json")) printJson(sweepAsJson(sweep, checks));
    else print(describeSweep(sweep, checks, machine.home, limit));
    return 0;
  },
};
