import type { Command } from "../../src/cli/command.ts";
import { columns, paint, print, printJson } from "../../src/cli/terminal.ts";
import { count, printable } from "../../src/platform/text.ts";
import { sentence, withTilde } from "../wording.ts";
import { diagnose } from "./diagnose.ts";

const STYLES = { ok: "green", note: "yellow", fault: "red" } as const;

export const command: Command = {
  summary: "Say whether you are protected right now, and if not, what to do",
  details: "Runs each registered hook with sample events, and leaves no mark in the journal.\n" +
    "Exits 1 on a fault, which is anything that stops a hook from working. Notes exit 0.",
  options: { json: { summary: "Print the findings as JSON" } },
  async run({ machine, cwd, flag }) {
    const findings = [...await diagnose({ machine, cwd })]
      .flatMap(([topic, list]) => list.map((finding) => ({ topic, ...finding })));
    const faults = findings.filter(({ level }) => level === "fault").length;
    if (flag("json")) printJson({ version: 1, ok: faults === 0, findings });
    else {
      print(columns(findings.map(({ level, topic, message, fix }) => {
        const said = printable(withTilde(message, machine.home));
        const line = fix ? `${sentence(said)} Fix: ${printable(fix)}.` : said;
        return [paint(STYLES[level], level), topic, line];
      })));
      const verdict = faults === 0
        ? "The hooks are live."
        : `You are not fully protected: ${count(faults, "fault")}.`;
      print(`\n${paint("bold", verdict)}`);
    }
    return faults === 0 ? 0 : 1;
  },
};
