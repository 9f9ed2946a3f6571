import type { Command } from "../cli/command.ts";
import { print } from "../cli/terminal.ts";
import { readConfigFile } from "../config/file.ts";
import { projectFiles } from "../config/load.ts";
import { DEFAULT_CONFIG, describeProblem, type ExtraCheck, PROJECT_FILE } from "../config/model.ts";
import { type Setting, valueAt } from "../config/setting.ts";
import { needsTrust, setTrust, setTrustInTests } from "../config/trust.ts";
import { displayPath, resolve } from "../platform/paths.ts";
import { printable } from "../platform/text.ts";

const json = (value: unknown): string => JSON.stringify(value);

function describe({ key, value }: Setting): string[] {
  switch (key) {
    case "extraChecks":
      return (value as ExtraCheck[]).map(({ name, command, background }) =>
        `run ${name}${background ? ", also in the background" : ""}: ${json(command)}`
      );
    case "customStack":
      return [`check and format with ${json(value)}`];
    case "allowedPaths":
      return (value as string[]).map((pattern) => `let the agent change ${pattern}`);
    case "allowedCommands":
      return (value as string[]).map((pattern) => `let the agent run ${pattern}`);
    default:
      return [`set ${key} to ${value}, from ${valueAt(DEFAULT_CONFIG, key)}`];
  }
}

export const command: Command = {
  summary: `Let this project's ${PROJECT_FILE} loosen rules and run its checks`,
  details: "Trust is pinned to the parts that are shown, and holds in every worktree.\n" +
    "A change that tightens keeps it. A new command or exception ends it.",
  operand: { name: "folder" },
  options: {
    tests: { summary: "Instead, let the project's tests run where there is no sandbox" },
    revoke: { summary: "Withdraw the trust" },
    "dry-run": { summary: "Show what would be allowed, and change nothing" },
  },
  run({ machine, cwd, flag, operands: [given = "."] }) {
    const folder = resolve(cwd, given);
    const [grants, isDryRun] = [!flag("revoke"), flag("dry-run")];
    const lead = isDryRun ? "Dry run: " : "";
    if (flag("tests")) {
      if (!isDryRun) setTrustInTests(machine, folder, grants);
      const effect = grants
        ? "may now run at a stop with no sandbox, and so with all your rights"
        : "now run only in a sandbox";
      print(`${lead}This project's tests ${effect}.`);
      return 0;
    }
    const path = projectFiles(folder).at(-1);
    if (!path) throw new Error(`there is no ${PROJECT_FILE} in ${folder} or above it.`);
    const file = readConfigFile(path);
    const shown = printable(displayPath(path, machine.home));
    if (grants && file.damaged) {
      throw new Error(`nothing was trusted. ${describeProblem(file.problems[0])}`);
    }
    if (!isDryRun) setTrust(machine, file, grants);
    if (!grants) {
      print(`${lead}${shown} is no longer trusted.`);
      return 0;
    }
    const allowed = file.settings.filter(needsTrust).flatMap(describe);
    const state = isDryRun ? `Dry run: ${shown} is left as it was.` : `Trusted ${shown}.`;
    print(`${state} ${allowed.length > 0 ? "With trust, it will:" : "It only tightens."}`);
    for (const line of allowed) print(`  ${printable(line)}`);
    return 0;
  },
};
