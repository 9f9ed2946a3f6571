import type { Command } from "../src/cli/command.ts";
import { exists, listDirectory } from "../src/platform/files.ts";
import { dirname, displayPath } from "../src/platform/paths.ts";
import { configFile, journalFolder, stateHome } from "../src/state/home.ts";
import { isLeftover } from "./files/apply.ts";
import { isForEveryUser, SHARED_OPTIONS, uninstallManaged } from "./managed/command.ts";
import { coveredTargets } from "./managed/examine.ts";
import { carryOut, printPlan } from "./plan.ts";
import { planUninstall } from "./plan_uninstall.ts";
import { copyPath } from "./program.ts";

export const command: Command = {
  summary: "Take the hooks and the guidance out again",
  details: "A file that nobody has touched since install is restored byte for byte.\n" +
    "From any other, only Clawback's entries are removed.",
  options: {
    "purge": { summary: "Also remove the config, the journal and the caches" },
    ...SHARED_OPTIONS,
  },
  async run(invocation) {
    if (isForEveryUser(invocation)) return uninstallManaged(invocation);
    const { machine, flag } = invocation;
    const dryRun = flag("dry-run");
    const plan = await carryOut(() => planUninstall(machine, flag("purge")), machine, dryRun);
    const home = displayPath(stateHome(machine), machine.home);
    const hasRecords = [configFile(machine), journalFolder(machine)].some(exists);
    const bin = dirname(copyPath(machine));
    const notes = [
      ...plan.notes,
      (await coveredTargets(machine)).length > 0 &&
      `The hooks that your administrator registered stay. Only "uninstall --managed" removes those.`,
      !flag("purge") && hasRecords &&
      `Your config and journal stay in ${home}. Delete them by hand, or run "uninstall --purge" ` +
        "from any copy of Clawback.",
      !dryRun && machine.os === "windows" &&
      listDirectory(bin).some(({ name }) => isLeftover(name)) &&
      `Windows cannot delete a running program. Delete what is left of it in ${bin}.`,
    ];
    printPlan(plan, invocation, {
      dryRun: "Dry run. The steps to uninstall:",
      done: "Uninstalled Clawback. The steps:",
      idle: "Clawback is not installed. Nothing to change.",
    }, notes);
    return 0;
  },
};
