// The output of a command that we know nothing about.
import { isFile } from "../../platform/files.ts";
import type { Exited } from "../../platform/process.ts";
import type { Diagnostic } from "../check.ts";
import { finding, linesOf, locate } from "../diagnostics.ts";

/** `file:line[:col]: message`, or `file(line,col): message`. */
const DIAGNOSTIC = /^((?:[A-Za-z]:)?[^:]+?)(?::(\d+)(?::(\d+))?|\((\d+),(\d+)\))(?::| -)\s*(\S.*)$/;
const LOOKS_LIKE_FILE = /^\S+\.[A-Za-z]\w*$/;
const WARNING = /^\[?(warn(ing)?\b|note\b|info\b|hint\b|W:)/i;

/** What a command printed on a successful exit is no more than a warning. */
export function readCommandOutput({ code, stdout, stderr }: Exited, cwd: string): Diagnostic[] {
  return linesOf(`${stdout}\n${stderr}`).flatMap((text): Diagnostic[] => {
    const match = DIAGNOSTIC.exec(text.trim());
    if (!match) return [];
    const file = locate(match[1], cwd);
    // Times and addresses have the same shape.
    if (!LOOKS_LIKE_FILE.test(match[1]) && !isFile(file)) return [];
    const [line, column, message] = [match[2] ?? match[4], match[3] ?? match[5], match[6]];
    const severity = code === 0 || WARNING.test(message) ? "warning" : "error";
    return [finding({ file, line, column, message, severity })];
  });
}
