// The model's own calls in a Codex rollout. They tell of what has no finished item: a command that
// is still running, and every command in rollouts from before items were kept.
import {
  asNumber,
  asObject,
  asString,
  asStrings,
  type JsonObject,
  parseJson,
} from "../../platform/json.ts";
import { resolve } from "../../platform/paths.ts";
import { singleQuoted } from "../../platform/text.ts";
import type { Shell } from "../event.ts";
import { patchChanges } from "../patch.ts";
import type { CommandResult, StepDetail } from "../record.ts";
import type { RawRow } from "../transcript_file.ts";
import { DENIED, textOf, UNKNOWN } from "../transcript_parts.ts";

const SHELL_TOOLS = ["exec_command", "shell", "shell_command", "container.exec"];
const REFUSED = /^[^\n]{0,120}\b(?:rejected|blocked|denied|declined)\b/i;

const quoted = (word: string): string => /^[\w@%+=:,./-]+$/.test(word) ? word : singleQuoted(word);

/** The script that an argument list hands to a shell, or else the list as a command line. */
export function scriptOf(command: unknown, cwd: string): { shell: Shell; text: string } {
  const argv = asStrings([command].flat());
  if (argv.length === 1) {
    return { shell: /^[A-Za-z]:/.test(cwd) ? "powershell" : "posix", text: argv[0] };
  }
  if (
    !/^(?:-[a-z]*c|-command|\/c)$/i.test(argv.at(-2) ?? "") ||
    !/sh(?:ell)?(?:\.exe)?$|cmd(?:\.exe)?$/i.test(argv[0])
  ) {
    return { shell: "posix", text: argv.map(quoted).join(" ") };
  }
  const shell = /(?:pwsh|powershell|cmd)(?:\.exe)?$/i.test(argv[0]) ? "powershell" : "posix";
  return { shell, text: argv[argv.length - 1] };
}

export function outputOf(answer: RawRow | undefined): string {
  return textOf(asObject(answer?.parsed().payload).output);
}

/** The id of the process that an answer says is still running. */
export function runningProcess(answer: string): string | undefined {
  return /^Process running with session ID (\d+)|"session_id": ?(\d+)/m.exec(answer)
    ?.slice(1).find(Boolean);
}

function resultFrom(answer: string): CommandResult {
  const structured = asObject(answer.startsWith("{") && parseJson(answer));
  const code = asNumber(asObject(structured.metadata).exit_code);
  if (code !== undefined) return { ending: code, output: asString(structured.output) ?? "" };
  const cut = answer.search(/^Output:$/m);
  const header = answer.slice(0, Math.max(cut, 0));
  const stated = /^(?:Process exited with code|Exit code:) (\d+)/m.exec(header)?.[1];
  if (stated) return { ending: Number(stated), output: answer.slice(cut + "Output:\n".length) };
  return cut < 0 && REFUSED.test(answer) ? DENIED : UNKNOWN;
}

export function stepOfCall(
  call: JsonObject,
  cwd: string,
  answer: () => string,
): StepDetail | undefined {
  const name = asString(call.name) ?? "";
  const input = asString(call.arguments) ?? asString(call.input) ?? "";
  if (name === "apply_patch") {
    const patch = asString(asObject(parseJson(input)).input) ?? input;
    const paths = patchChanges(patch, cwd).map(({ path }) => path);
    return { kind: "edit", paths, tookEffect: () => answer().includes("Success. Updated") };
  }
  if (SHELL_TOOLS.includes(name) || call.type === "local_shell_call") {
    const { cmd, command, workdir } = asObject(call.action ?? parseJson(input));
    const folder = resolve(cwd, asString(workdir) ?? ".");
    const result = () => resultFrom(answer());
    return { kind: "command", ...scriptOf(cmd ?? command, folder), cwd: folder, result };
  }
  const fullName = `${asString(call.namespace) ?? ""}${name}`;
  return fullName.includes("__")
    ? { kind: "tool", name: fullName, input, result: answer }
    : undefined;
}
