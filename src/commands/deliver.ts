import type { Command } from "../cli/command.ts";
import { loadConfig } from "../config/load.ts";
import { entryFor } from "../journal/describe.ts";
import { deliver } from "../journal/webhook.ts";
import { appendEntry } from "../journal/write.ts";
import { resolve } from "../platform/paths.ts";
import { describeError } from "../platform/text.ts";
import { projectOf } from "../protection/scope.ts";
import { journalFolder } from "../state/home.ts";
import { isFirstTime, sessionOf } from "../state/session.ts";

export const command: Command = {
  summary: "Post queued journal entries to the webhook (hooks start this themselves)",
  hidden: true,
  operand: { name: "folder" },
  async run({ machine, cwd, operands: [given = "."] }) {
    const folder = resolve(cwd, given);
    const { config } = await loadConfig(machine, folder);
    if (!config.webhook.url) throw new Error("no webhook.url is configured.");
    try {
      await deliver(machine, config.webhook);
      return 0;
    } catch (error) {
      // Nobody reads a courier's output, so `doctor` hears of it through the journal, once an hour.
      const now = new Date().toISOString();
      if (isFirstTime(sessionOf(machine, "webhook", now.slice(0, 10)), now.slice(0, 13))) {
        const errors = [{ hook: "webhook", message: describeError(error) }];
        const occurrence = { host: "", project: projectOf(folder), event: undefined, rulings: [] };
        appendEntry(journalFolder(machine), entryFor({ ...occurrence, errors }), config.journal);
      }
      throw error;
    }
  },
};
