import { clip, printable } from "../src/platform/text.ts";
import type { EditFinding } from "../src/stacks/edit/review.ts";

const MAX_LISTED = 15;
const MAX_MESSAGE = 300;

/** A line for each of the first findings, errors first. */
export function listFindings(
  findings: readonly EditFinding[],
  show: (path: string) => string,
): string[] {
  const lines = findings
    .toSorted((a, b) =>
      a.severity.localeCompare(b.severity) || a.path.localeCompare(b.path) || a.line - b.line
    )
    .slice(0, MAX_LISTED)
    .map(({ path, line, severity, message, tool, code }) => {
      const place = line > 0 ? `${show(path)}:${line}` : show(path);
      const said = clip(message.replace(/\s+/g, " "), MAX_MESSAGE);
      return printable(`${place}: ${severity}: ${said} (${code ? `${tool} ${code}` : tool})`);
    });
  if (findings.length > MAX_LISTED) lines.push(`… and ${findings.length - MAX_LISTED} more.`);
  return lines;
}
