import { type Command, UsageError } from "../cli/command.ts";
import { print, printError } from "../cli/terminal.ts";
import { loadConfig } from "../config/load.ts";
import { describeProblem } from "../config/model.ts";
import { readStandardInput } from "../platform/streams.ts";
import { printable } from "../platform/text.ts";
import { projectOf } from "../protection/scope.ts";
import { explainChecks } from "./explain_checks.ts";
import { explainCommand } from "./explain_command.ts";
import { explainMessage } from "./explain_message.ts";
import { explainPath } from "./explain_path.ts";
import { printExplanation } from "./explain_verdict.ts";

const SUBJECTS = ["command", "path", "message"] as const;
const MAX_INPUT_BYTES = 128 << 20;

export const command: Command = {
  summary: "Show the checks in force, or the verdict on a command, path or message",
  details: `Nothing is run and nothing is recorded. It exits with 0 whatever the verdict.

Examples:
  clawback explain --command "git reset --hard"
  clawback explain --path .env.local
  clawback explain --message "All tests pass, and I pushed the fix."`,
  options: {
    command: { summary: "Judge a shell command; - reads it from standard input", value: "TEXT" },
    powershell: { summary: "Read the command as PowerShell" },
    path: { summary: "Judge a write, a delete and a read of this path", value: "PATH" },
    message: { summary: "Show the claims in a message; - reads standard input", value: "TEXT" },
    json: { summary: "Print one JSON object" },
  },
  async run({ machine, cwd, flag, option }) {
    const [subject, second] = SUBJECTS.filter((name) => option(name) !== undefined);
    if (second) throw new UsageError(`give --${subject} or --${second}, not both.`);
    if (flag("powershell") && subject !== "command") {
      throw new UsageError("--powershell goes with --command.");
    }
    if (option("path") === "") throw new UsageError("--path is empty.");

    const { config, problems } = await loadConfig(machine, cwd);
    for (const problem of problems) printError(`clawback: ${printable(describeProblem(problem))}`);
    const scope = { machine, config, project: projectOf(cwd) };
    const json = flag("json");
    const given = option(subject) ?? "";
    const text = () => given === "-" ? readStandardInput(MAX_INPUT_BYTES) : given;

    if (subject === "path") return explainPath(given, cwd, scope, json);
    if (subject === "command") {
      return explainCommand(text(), flag("powershell") ? "powershell" : "posix", cwd, scope, json);
    }
    if (subject === "message") {
      const explanation = explainMessage(text(), config);
      if (json) printExplanation(explanation.json);
      else print(explanation.text);
    } else explainChecks(config, json);
    return 0;
  },
};
