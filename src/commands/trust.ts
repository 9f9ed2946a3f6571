import type { Command } from "../cli/command.ts";
import { print } from "../cli/terminal.ts";
import { readConfigFile } from "../config/file.ts";
import { projectFiles } from "../config/load.ts";
import { describeProblem, type ExtraCheck, PROJECT_FILE } from "../config/model.ts";
import { setTrust } from "../config/trust.ts";
import { displayPath, resolve } from "../platform/paths.ts";
import { printable } from "../platform/text.ts";

export const command: Command = {
  summary: `Let the gate run the checks in this project's ${PROJECT_FILE}`,
  details: "Trust is pinned to the file's contents: after any change to it, the checks stop\n" +
    "until you run this again.",
  operand: { name: "folder" },
  options: { revoke: { summary: "Withdraw the trust" } },
  async run({ machine, cwd, flag, operands: [given = "."] }) {
    const folder = resolve(cwd, given);
    const path = projectFiles(folder).at(-1);
    if (!path) throw new Error(`there is no ${PROJECT_FILE} in ${folder} or above it.`);
    const file = readConfigFile(path);
    const shown = printable(displayPath(path, machine.home));
    if (flag("revoke")) {
      await setTrust(machine, file, false);
      print(`${shown} is no longer trusted.`);
      return 0;
    }
    if (file.damaged) throw new Error(`nothing was trusted. ${describeProblem(file.problems[0])}`);
    await setTrust(machine, file, true);
    const checks = file.settings.filter(({ key }) => key === "extraChecks")
      .flatMap(({ value }) => value as ExtraCheck[]);
    print(`Trusted ${shown}. ${checks.length > 0 ? "The gate will run:" : "It has no checks."}`);
    for (const { name, command } of checks) {
      print(printable(`  ${name}: ${JSON.stringify(command)}`));
    }
    return 0;
  },
};
