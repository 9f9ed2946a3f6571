import { writeAll } from "../platform/streams.ts";
import { clip, printable, stripAnsi } from "../platform/text.ts";

const CODES = { bold: 1, dim: 2, red: 31, green: 32, yellow: 33, cyan: 36 } as const;
export type Style = keyof typeof CODES;

export const print = (text: string = ""): void => writeAll(Deno.stdout, `${text}\n`);
export const printError = (text: string): void => writeAll(Deno.stderr, `${text}\n`);
/** Something that is amiss, beside a command's own output. */
export const complain = (text: string): void => printError(`clawback: ${printable(text)}`);
export const printJson = (value: unknown): void => print(JSON.stringify(value, null, 2));

type Part = string | false | undefined;

/** These two leave out the parts that are absent or empty. */
export const lines = (...parts: Part[]): string => parts.filter(Boolean).join("\n");
export const paragraphs = (...parts: Part[]): string => parts.filter(Boolean).join("\n\n");

function isCapable(stream: { isTerminal(): boolean }): boolean {
  return stream.isTerminal() && Deno.env.get("TERM") !== "dumb";
}

let usesColor: boolean | undefined;

/** Plain text in a pipe and under `NO_COLOR`. */
export function paint(style: Style, text: string): string {
  usesColor ??= isCapable(Deno.stdout) && !Deno.env.get("NO_COLOR");
  return usesColor ? `\x1b[${CODES[style]}m${text}\x1b[0m` : text;
}

/** Rows with their cells lined up. A row's last cell may run over without widening its column. */
export function columns(rows: readonly (readonly string[])[], indent: string = ""): string {
  const widths: number[] = [];
  const widthOf = (cell: string) => stripAnsi(cell).length;
  for (const row of rows) {
    row.slice(0, -1).forEach((cell, i) => widths[i] = Math.max(widths[i] ?? 0, widthOf(cell)));
  }
  const pad = (cell: string, i: number) =>
    cell + " ".repeat(Math.max(0, (widths[i] ?? 0) - widthOf(cell)));
  return rows.map((row) => indent + row.map(pad).join("  ").trimEnd()).join("\n");
}

/** Redraws one line of progress on a terminal, and clears it when given no text. */
export function showProgress(text: string = ""): void {
  if (!isCapable(Deno.stderr)) return;
  const width = Deno.consoleSize().columns || 80;
  writeAll(Deno.stderr, `\r\x1b[K${clip(printable(text), width - 1)}`);
}
