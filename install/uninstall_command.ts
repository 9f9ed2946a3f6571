import type { Command } from "../src/cli/command.ts";
import { paint, print } from "../src/cli/terminal.ts";
import { printableLines } from "../src/platform/text.ts";
import { carryOut, printSteps } from "./plan.ts";
import { planUninstall } from "./plan_uninstall.ts";

export const command: Command = {
  summary: "Take the hooks and the guidance out again",
  details: "A file that nobody has touched since install is restored byte for byte.\n" +
    "From any other, only Clawback's entries are removed.",
  options: {
    "purge": { summary: "Also remove the config, the journal and the caches" },
    "dry-run": { summary: "Print the plan, and change nothing" },
  },
  async run({ machine, flag }) {
    const dryRun = flag("dry-run");
    const plan = await carryOut(() => planUninstall(machine, flag("purge")), machine, dryRun);
    const { steps } = plan.changes;
    if (steps.length === 0) print("Clawback is not installed. Nothing to change.");
    else print(paint("bold", dryRun ? "Dry run. Uninstalling would:" : "Uninstalled Clawback:"));
    printSteps(steps, machine);
    for (const note of plan.notes) print(`\n${printableLines(note)}`);
    return 0;
  },
};
