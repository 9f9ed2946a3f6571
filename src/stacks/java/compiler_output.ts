// The compilers' errors, as Maven and Gradle pass them on.
import type { Diagnostic } from "../check.ts";
import { finding, linesOf } from "../diagnostics.ts";

export const JVM_SOURCES = [".java", ".kt"];

const FORMS = [
  /^\[ERROR\] (?<file>\S.*?\.java):\[(?<line>\d+)(?:,\d+)?\] (?:error: )?(?<message>.*)$/,
  /^(?<file>\S.*?\.java):(?<line>\d+): error: (?<message>.*)$/,
  /^(?:e:|\[ERROR\]) (?<file>\S.*?\.kts?):(?: \()?(?<line>\d+)(?::\d+|, \d+\):?) (?<message>.*)$/,
  /^\[(?:FATAL|ERROR)\] Non-parseable POM (?<file>.*?\.xml): (?<message>.*?)(?: \(position.*)? @ .*line (?<line>\d+), column \d+ *$/,
];
const SYMBOL = /^(?:\[ERROR\])? +symbol: +(.*)$/;
/** After one of these, javac checks no types. */
const SYNTAX =
  /\bexpected$|^(illegal (start|character)|reached end of file|unclosed|not a statement)/;

export function readCompilerOutput(output: string): Diagnostic[] {
  const lines = linesOf(output);
  return lines.flatMap((text, i): Diagnostic[] => {
    const found = FORMS.map((form) => form.exec(text)?.groups).find(Boolean);
    if (!found) return [];
    const symbol = found.message === "cannot find symbol" &&
      lines.slice(i + 1, i + 4).map((each) => SYMBOL.exec(each)?.[1]).find(Boolean);
    const message = symbol ? `${found.message}: ${symbol}` : found.message;
    // On Windows, Maven writes `/C:/…`.
    const file = found.file.replace(/^\/(?=[A-Za-z]:)/, "");
    return [
      finding({ ...found, file, message }, SYNTAX.test(found.message) ? "project" : "dependents"),
    ];
  });
}
