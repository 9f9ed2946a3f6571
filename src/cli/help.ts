import type { Command } from "./command.ts";
import { columns, paint, paragraphs } from "./terminal.ts";

export function overview(commands: ReadonlyMap<string, Command>): string {
  const rows = [...commands].filter(([, { hidden }]) => !hidden)
    .map(([name, { summary }]) => [name, summary]);
  return paragraphs(
    "Clawback guards coding agents' sessions: files, commands, broken code and false claims.",
    `${paint("bold", "Usage:")} clawback <command> [options]`,
    `${paint("bold", "Commands:")}\n${columns(rows, "  ")}`,
    `Start with "clawback install". For more on a command, run "clawback <command> --help".`,
  );
}

export function commandHelp(name: string, command: Command): string {
  const { summary, details, operand, options = {} } = command;
  const shown = Object.entries(options).filter(([, { hidden }]) => !hidden);
  const rows = shown.map(([key, { short, value, summary }]) => [
    `${short ? `-${short}, ` : ""}--${key}${value ? ` ${value}` : ""}`,
    summary,
  ]);
  const label = operand && (operand.choices?.join("|") ?? operand.name);
  const usage = [name, label && (operand?.required ? `<${label}>` : `[${label}]`)];
  if (operand?.rest) usage.push(`[${operand.rest}...]`);
  if (rows.length > 0) usage.push("[options]");
  return paragraphs(
    `${summary}.`,
    `${paint("bold", "Usage:")} clawback ${usage.filter(Boolean).join(" ")}`,
    rows.length > 0 && `${paint("bold", "Options:")}\n${columns(rows, "  ")}`,
    details,
  );
}
