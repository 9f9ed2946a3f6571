import { CODE_HOURS, grant, GRANT_MINUTES } from "../asking/grants.ts";
import type { Command } from "../cli/command.ts";
import { paint, print } from "../cli/terminal.ts";
import { HOSTS } from "../hosts/mod.ts";
import { displayPath } from "../platform/paths.ts";
import { clip, printable, printableLines } from "../platform/text.ts";

export const command: Command = {
  summary: "Let a call that Clawback asked about go through once",
  details:
    `The code is in the message that stopped the call, and works for ${CODE_HOURS} hours. The same\n` +
    `call, in the same folder, then passes once within ${GRANT_MINUTES} minutes. Only you may run this:\n` +
    `in a terminal, or at the agent's prompt as "!clawback allow CODE".`,
  operand: { name: "code", required: true },
  run({ machine, operands: [code] }) {
    const isFromTerminal = Deno.stdin.isTerminal() &&
      !HOSTS.some(({ shellVariable }) => machine.env(shellVariable));
    const granted = grant(machine, code.trim().toLowerCase(), isFromTerminal);
    if (!granted) {
      throw new Error(
        `no call waits under the code "${printable(clip(code, 40))}". It is mistyped, used or ` +
          `expired. Have the agent try again for a new one.`,
      );
    }
    print(`Allowed once, in ${printable(displayPath(granted.cwd, machine.home))}:`);
    print(paint("bold", printableLines(granted.subject).replace(/^/gm, "  ")));
    for (const { rule, text } of granted.stakes) print(printableLines(`${rule}: ${text}`));
    print(`Tell the agent to make the same call again within ${GRANT_MINUTES} minutes.`);
    return 0;
  },
};
