import type { Command } from "../cli/command.ts";
import { HOSTS } from "../hosts/mod.ts";

/** Only the help: `main.ts` answers hosts before any argument parser is loaded. */
export const command: Command = {
  summary: "Answer one event from an agent (this is what install registers)",
  details: "Reads the host's JSON on standard input, prints at most one JSON object, and exits 0.",
  operand: { name: "host", required: true, choices: HOSTS.map(({ name }) => name) },
  run: () => 0,
};
