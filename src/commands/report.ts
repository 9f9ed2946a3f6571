import type { Command } from "../cli/command.ts";
import { print, printJson } from "../cli/terminal.ts";
import { parseSince, SINCE_OPTION } from "../cli/values.ts";
import { entriesFromEnd } from "../journal/read.ts";
import { displayPath } from "../platform/paths.ts";
import { printable } from "../platform/text.ts";
import { stopsFolder } from "../state/home.ts";
import { renderSummary } from "./report_render.ts";
import { summarize } from "./report_summary.ts";

export const command: Command = {
  summary: "Show how often each check and the gate fired",
  details: "Counts every recorded stop, the quiet ones too, by check, over time and by project.\n" +
    "The record is in ~/.clawback/stops, or where CLAIMCHECK_DATA points.",
  options: { since: SINCE_OPTION, json: { summary: "Print the figures as JSON" } },
  run({ machine, flag, option }) {
    const folder = stopsFolder(machine);
    const since = parseSince(option("since"));
    const summary = summarize(entriesFromEnd(folder, since));
    if (flag("json")) printJson(summary);
    else if (summary.stops > 0) print(renderSummary(summary, machine.home));
    else {
      const where = printable(displayPath(folder, machine.home));
      print(`No stops are recorded in ${where}${since ? " for that period" : " yet"}.`);
      print('"clawback sweep" shows what would have been said about your past sessions.');
    }
    return 0;
  },
};
