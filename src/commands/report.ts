import { type Command, UsageError } from "../cli/command.ts";
import { print, printError, printJson } from "../cli/terminal.ts";
import { parseSince, SINCE_OPTION } from "../cli/values.ts";
import { entriesFromEnd } from "../journal/read.ts";
import { displayPath, expandHome, resolve } from "../platform/paths.ts";
import { describeError, printable } from "../platform/text.ts";
import { journalFolder, stopsFolder } from "../state/home.ts";
import { PROJECT_OPTION, projectFilter } from "./project_filter.ts";
import { renderPage } from "./report/page.ts";
import { summarize } from "./report/summary.ts";
import { renderText } from "./report/text.ts";

export const command: Command = {
  summary: "Sum up what Clawback caught, asked and could not check, and how long it took",
  details:
    "Counts every recorded stop and call, the quiet ones too. After a trial in audit mode it\n" +
    "shows what would have happened. Calls come from the journal, and stops from\n" +
    "~/.clawback/stops, or where CLAIMCHECK_DATA points.",
  options: {
    since: SINCE_OPTION,
    project: PROJECT_OPTION,
    html: { value: "FILE", summary: "Write one self-contained page with charts" },
    json: { summary: "Print the figures as JSON" },
  },
  run({ machine, cwd, flag, option }) {
    const { home } = machine;
    const page = option("html");
    if (page === "") throw new UsageError("--html takes the name of a file.");
    const folder = stopsFolder(machine);
    const since = parseSince(option("since"));
    const summary = summarize({
      stops: entriesFromEnd(folder, since),
      journal: entriesFromEnd(journalFolder(machine), since),
      isInProject: projectFilter(option("project"), cwd, home),
      home,
    });
    if (page) {
      save(resolve(cwd, expandHome(page, home)), renderPage(summary, home));
      (flag("json") ? printError : print)(`Wrote ${printable(page)}.`);
    }
    if (flag("json")) printJson(summary);
    else if (!page) {
      if (summary.stops === 0) {
        const where = printable(displayPath(folder, home));
        const scope = option("project") ? "for that project" : since ? "for that period" : "yet";
        print(`No stops are recorded in ${where} ${scope}.`);
      }
      print(
        renderText(summary, home) ||
          '"clawback sweep" shows what would have been said about your past sessions.',
      );
    }
    return 0;
  },
};

function save(path: string, text: string): void {
  try {
    Deno.writeTextFileSync(path, text);
  } catch (error) {
    throw new Error(`${path} cannot be written: ${describeError(error).split(" (os error")[0]}.`);
  }
}
