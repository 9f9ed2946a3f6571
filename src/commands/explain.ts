import { type Command, UsageError } from "../cli/command.ts";
import { complain, print, printJson } from "../cli/terminal.ts";
import { loadConfig } from "../config/load.ts";
import { describeProblem } from "../config/model.ts";
import { readStandardInput } from "../platform/streams.ts";
import { projectOf } from "../protection/scope.ts";
import { explainChecks } from "./explain/checks.ts";
import { explainCommand } from "./explain/command.ts";
import { explainMessage } from "./explain/message.ts";
import { explainPath } from "./explain/path.ts";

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
    for (const problem of problems) complain(describeProblem(problem));
    const scope = { machine, config, project: projectOf(cwd) };
    const given = option(subject) ?? "";
    const input = given === "-" && subject !== "path" ? readStandardInput(MAX_INPUT_BYTES) : given;
    const shell = flag("powershell") ? "powershell" : "posix";
    const explainers = {
      command: () => explainCommand(input, shell, cwd, scope),
      path: () => explainPath(input, cwd, scope),
      message: () => explainMessage(input, config),
    };
    const { json, text } = subject ? await explainers[subject]() : explainChecks(config);
    if (flag("json")) printJson({ v: 1, ...json });
    else print(text);
    return 0;
  },
};
