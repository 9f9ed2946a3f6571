// A config file's text to valid settings and located mistakes.
import { exists, readText } from "../platform/files.ts";
import { type JsonNode, lineAt, readDocument } from "../platform/jsonc.ts";
import { didYouMean } from "../platform/suggest.ts";
import { CONFIG_FORMAT, FIELDS, type Fields } from "./fields.ts";
import type { ConfigProblem } from "./model.ts";
import type { Setting } from "./setting.ts";
import { membersOf, readValue } from "./values.ts";

const MAX_BYTES = 256 << 10;
const MAX_PROBLEMS = 20;

export interface ConfigFile {
  readonly path: string;
  readonly text: string;
  readonly settings: readonly Setting[];
  readonly projects: readonly { path: string; line: number; settings: readonly Setting[] }[];
  readonly problems: readonly ConfigProblem[];
  /** It has a syntax error, so `settings` is what could be salvaged. */
  readonly damaged: boolean;
}

/** An absent file reads as an empty one. */
export function readConfigFile(path: string): ConfigFile {
  const text = readText(path, MAX_BYTES);
  const file = parseConfig(path, text ?? "");
  if (text !== undefined || !exists(path)) return file;
  const message = `it is ignored: it must be a readable file of at most ${MAX_BYTES >> 10} KB.`;
  return { ...file, problems: [{ source: path, message }] };
}

export function parseConfig(source: string, text: string): ConfigFile {
  const { root, mistakes } = readDocument(text);
  const problems: ConfigProblem[] = mistakes.slice(0, 1).map(({ line, message }) => ({
    source,
    line,
    message: `${message}. Until that is fixed, nothing in this file loosens a guard.`,
  }));
  const complain = (node: JsonNode, message: string): void => {
    if (problems.length >= MAX_PROBLEMS) return;
    problems.push({ source, line: lineAt(text, node.offset), message });
  };

  function readGroup(node: JsonNode, fields: Fields, prefix: string, also: string[]): Setting[] {
    const label = prefix ? `"${prefix.slice(0, -1)}"` : "the settings";
    if (node.type !== "object") complain(node, `${label} must be an object: { … }.`);
    return membersOf(node).flatMap(([name, member]): Setting[] => {
      const key = prefix + name;
      if (also.includes(name)) return [];
      if (!Object.hasOwn(fields, name)) {
        complain(member, `"${key}" is no setting.${hint(name, [...Object.keys(fields), ...also])}`);
        return [];
      }
      const field = fields[name];
      if (field.type === "group") return readGroup(member, field.fields, `${key}.`, []);
      const value = readValue(member, field, (at, need) => complain(at, `"${key}" ${need}`));
      return value === undefined ? [] : [{ key, value, source, line: lineAt(text, member.offset) }];
    });
  }

  const settings = root ? readGroup(root, FIELDS, "", ["$schema", "version", "projects"]) : [];
  const top = new Map(membersOf(root));
  const [version, projects] = [top.get("version"), top.get("projects")];
  if (version && version.value !== CONFIG_FORMAT) {
    complain(version, `"version" must be ${CONFIG_FORMAT}. A later format needs a later Clawback.`);
  }
  if (projects && projects.type !== "object") {
    complain(projects, `"projects" must be an object: { "~/work/app": { … } }.`);
  }
  return {
    path: source,
    text,
    settings,
    projects: membersOf(projects).map(([path, node]) => ({
      path,
      line: lineAt(text, node.offset),
      settings: readGroup(node, FIELDS, "", []),
    })),
    problems,
    damaged: mistakes.length > 0,
  };
}

/** The likely spelling, or the group in which the name does exist, or else all the choices. */
function hint(name: string, known: readonly string[]): string {
  const home = Object.entries(FIELDS)
    .find(([, field]) => field.type === "group" && Object.hasOwn(field.fields, name));
  if (home) return ` Did you mean "${home[0]}": { "${name}": … }?`;
  return didYouMean(name, known) || ` Known here: ${known.join(", ")}.`;
}
