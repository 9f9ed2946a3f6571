// What `clawback check` prints for a CI system, which puts each finding on its line.
import { VERSION } from "../../platform/self.ts";
import { printableLines } from "../../platform/text.ts";
import type { Report } from "./report.ts";

const isInRepository = (file: string): boolean => /^(?![~/]|\.\.\/|[A-Za-z]:\/)./.test(file);

/** SARIF 2.1.0. GitHub refuses a result with no place, so such a finding becomes a notification. */
export function asSarif({ status, findings, problems, caveats }: Report): object {
  const { placed = [], placeless = [] } = Object.groupBy(
    findings,
    ({ file }) => isInRepository(file) ? "placed" : "placeless",
  );
  const results = placed.map(({ file, line, code, message, tool }) => ({
    ruleId: code ? `${tool}/${code}` : tool,
    level: "error",
    message: { text: message },
    locations: [{
      physicalLocation: {
        artifactLocation: { uri: file.split("/").map(encodeURIComponent).join("/") },
        region: { startLine: line || 1 },
      },
    }],
  }));
  const rules = [...new Set(results.map(({ ruleId }) => ruleId))].map((id) => ({ id }));
  const notify = (level: string) => (text: string) => ({ level, message: { text } });
  return {
    $schema: "https://json.schemastore.org/sarif-2.1.0.json",
    version: "2.1.0",
    runs: [{
      tool: { driver: { name: "Clawback", version: VERSION, rules } },
      invocations: [{
        executionSuccessful: status !== "could-not-check",
        toolExecutionNotifications: [
          ...placeless.map(({ tool, message }) => `${tool}: ${message}`).map(notify("error")),
          ...problems.map(notify("warning")),
          ...caveats.map(notify("note")),
        ],
      }],
      results,
    }],
  };
}

const escapeData = (text: string): string =>
  printableLines(text).replace(/[%\r\n]/g, encodeURIComponent);
const escapeProperty = (text: string): string =>
  escapeData(text).replace(/[:,]/g, encodeURIComponent);

/** Workflow commands of GitHub Actions, one to a line. */
export function asAnnotations({ findings, problems, caveats }: Report): string[] {
  return [
    ...findings.map(({ file, line, code, message, tool }) => {
      const place = isInRepository(file) ? `file=${escapeProperty(file)},line=${line || 1},` : "";
      const title = escapeProperty(`${tool} ${code}`.trim());
      return `::error ${place}title=${title}::${escapeData(message)}`;
    }),
    ...problems.map((text) => `::warning title=Clawback could not check::${escapeData(text)}`),
    ...caveats.map((text) => `::notice title=Clawback::${escapeData(text)}`),
  ];
}
