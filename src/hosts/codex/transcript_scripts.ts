// Codex's code mode, in rollouts that keep no item for a command: the model writes JavaScript that
// calls tools, and the record holds only what that script chose to print.
import { asArray, asNumber, asObject, asString, parseJson } from "../../platform/json.ts";
import { resolve } from "../../platform/paths.ts";
import type { CommandResult, StepDetail } from "../record.ts";
import type { RawRow } from "../transcript_file.ts";
import { textOf, UNKNOWN, Waiting } from "../transcript_parts.ts";
import { scriptOf } from "./transcript_calls.ts";

const STRING = /"(?:[^"\\\n]|\\.){0,8000}"|'(?:[^'\\\n]|\\.){0,8000}'|`(?:[^`\\]|\\[^]){0,8000}`/;
const FIELD = new RegExp(
  `\\b(cmd|command|workdir|session_id)["']?\\s{0,3}:\\s{0,3}(${STRING.source}|\\d+)`,
  "g",
);
const STARTS_COMMAND = /\btools\.(?:exec_command|shell_command)\(/g;
const HEADER = /^Script (?:completed|failed|terminated|running)[^]*?^Output:\n?/m;
const ESCAPES: Readonly<Record<string, string>> = { n: "\n", t: "\t", r: "\r", "\n": "" };

function valueOf(literal: string): string {
  if (/^\d/.test(literal)) return literal;
  return asString(parseJson(literal)) ??
    literal.slice(1, -1).replace(/\\([^])/g, (_, escaped) => ESCAPES[escaped] ?? escaped);
}

interface Call {
  cmd?: string;
  workdir?: string;
  /** The process that it polls. */
  session_id?: string;
}

function callsIn(script: string): Call[] {
  const calls: Call[] = [];
  let end = -1;
  for (const match of script.matchAll(FIELD)) {
    const field = match[1].replace("command", "cmd") as keyof Call;
    if (end < 0 || script.slice(end, match.index).includes("}")) calls.push({});
    calls[calls.length - 1][field] = valueOf(match[2]);
    end = match.index + match[0].length;
  }
  return calls.filter(({ cmd, session_id }) => cmd ?? session_id);
}

function partsOf(answer: RawRow | undefined): string[] {
  const { output } = asObject(answer?.parsed().payload);
  return typeof output === "string" ? [output] : asArray(output).map((part) => textOf([part]));
}

/** `process` is set for a command that goes on. */
type Printed = CommandResult & { readonly process?: string };

function resultIn(text: string): Printed {
  const { exit_code, output, session_id } = asObject(text.startsWith("{") && parseJson(text));
  if (typeof output === "string") {
    return { ending: asNumber(exit_code) ?? "unknown", output, process: session_id?.toString() };
  }
  const code = /^exit[ _]?(?:code)?[:=] ?(\d+)$/im.exec(text)?.[1];
  const process = /^session[ _]?id[:=] ?(\d+)$/im.exec(text)?.[1];
  return { ending: code ? Number(code) : "unknown", output: text, process };
}

/** Is given the rows from the last to the first, so a poll comes before the call that it follows. */
export class Scripts {
  readonly #waits = new Waiting<RawRow[]>();
  readonly #polls = new Waiting<() => CommandResult>();

  /** The rest of what a script printed, after it had yielded. */
  noteWait(cell: string, answer: RawRow | undefined): void {
    if (answer) this.#waits.put(cell, [answer, ...this.#waits.take(cell) ?? []]);
  }

  /** The newest first. */
  stepsOf(script: string, answer: RawRow | undefined, cwd: string): StepDetail[] {
    const calls = callsIn(script);
    const results = calls.length > 0 ? this.#resultsOf(answer, calls.length) : [];
    const steps = calls.map((call, i) => ({ ...call, printed: results[i] ?? UNKNOWN })).reverse()
      .flatMap(({ cmd, workdir = ".", session_id, printed }): StepDetail[] => {
        const rest = this.#polls.take(session_id ?? (printed as Printed).process ?? "");
        const result = (): CommandResult => {
          const { ending, output } = rest?.() ?? { ending: printed.ending, output: "" };
          return { ending, output: printed.output + output };
        };
        if (session_id) this.#polls.put(session_id, result);
        const folder = resolve(cwd, workdir);
        return cmd ? [{ kind: "command", ...scriptOf(cmd, folder), cwd: folder, result }] : [];
      });
    // A command that the script puts together as it runs may be anything.
    const isComputed = (script.match(STARTS_COMMAND)?.length ?? 0) > steps.length;
    return isComputed ? [{ kind: "gap" }, ...steps] : steps;
  }

  /** Empty unless each call's result can be told from the others'. */
  #resultsOf(answer: RawRow | undefined, calls: number): Printed[] {
    const cell = /Script running with cell ID (\w+)/.exec(answer?.head ?? "")?.[1];
    const parts = [answer, ...cell && this.#waits.take(cell) || []].flatMap(partsOf)
      .map((part) => part.replace(HEADER, "")).filter(Boolean);
    const isWhole = (part: string) => /^\{.*"output":/.test(part);
    const list = parts.length === 1 ? asArray(parts[0][0] === "[" && parseJson(parts[0])) : [];
    const whole = [...parts, ...list.map((each) => JSON.stringify(each))].filter(isWhole);
    if (whole.length === calls) return whole.map(resultIn);
    if (calls === 1) return [resultIn(parts.join("\n"))];
    return parts.length === calls ? parts.map(resultIn) : [];
  }
}
