import type { Command } from "../cli/command.ts";
import { columns, paint, print, printJson } from "../cli/terminal.ts";
import { FIELDS } from "../config/fields.ts";
import { loadConfig, projectFiles } from "../config/load.ts";
import { type Config, describeProblem } from "../config/model.ts";
import { configSchema } from "../config/schema.ts";
import { valueAt } from "../config/setting.ts";
import { exists } from "../platform/files.ts";
import { displayPath } from "../platform/paths.ts";
import { printable } from "../platform/text.ts";
import { configFile } from "../state/home.ts";

const KEYS = Object.entries(FIELDS).flatMap(([name, field]) =>
  field.type === "group" ? Object.keys(field.fields).map((member) => `${name}.${member}`) : [name]
);

/** This output ends up in bug reports and transcripts, and a webhook's address is often its key. */
function withoutSecrets(config: Config): Config {
  const { url, headers } = config.webhook;
  const hidden = Object.fromEntries(Object.keys(headers).map((name) => [name, "[redacted]"]));
  return { ...config, webhook: { url: url && `${new URL(url).origin}/…`, headers: hidden } };
}

export const command: Command = {
  summary: "Print the config in force here, and where each value came from",
  details: "Exits with 1 when a file or variable has a mistake.",
  options: {
    json: { summary: "Print one JSON object" },
    schema: { summary: "Print the JSON Schema of the config files" },
  },
  async run({ machine, cwd, flag }) {
    if (flag("schema")) {
      printJson(configSchema());
      return 0;
    }
    const { config: full, origins, problems, floor = [] } = await loadConfig(machine, cwd);
    const config = withoutSecrets(full);
    const files = [
      ...[machine.policyFile].filter(exists),
      configFile(machine),
      ...projectFiles(cwd),
    ];
    const sourcesOf = (key: string) => origins.get(key) ?? ["default"];
    if (flag("json")) {
      const sources = Object.fromEntries(KEYS.map((key) => [key, sourcesOf(key)]));
      printJson({
        files: files.filter(exists),
        config: { ...config, setRules: undefined, firm: undefined },
        sources,
        floor: floor.map(({ key }) => key),
        problems,
      });
    } else {
      const short = (path: string) => printable(displayPath(path, machine.home, cwd));
      const listed = files.map((path) => `${short(path)}${exists(path) ? "" : " (not there)"}`);
      print(`${paint("bold", "Files:")} ${listed.join(", ")}\n`);
      print(columns(KEYS.map((key) => {
        const value = valueAt(config, key);
        const text = typeof value === "string" && value ? value : JSON.stringify(value);
        const source = sourcesOf(key).map(short).join(", ") +
          (floor.some((setting) => setting.key === key) ? " (held by the administrator)" : "");
        // A long value would push the whole last column aside.
        const cells = text.length > 24
          ? [`${printable(text)}  ${source}`]
          : [printable(text), source];
        return [key, ...cells].map((cell) => origins.has(key) ? paint("cyan", cell) : cell);
      })));
      if (problems.length > 0) print(`\n${paint("red", "Mistakes")} (the rest stays in force):`);
      for (const problem of problems) print(`  ${printable(describeProblem(problem))}`);
    }
    return problems.length > 0 ? 1 : 0;
  },
};
