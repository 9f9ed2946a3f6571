// A config file's text to valid settings and located mistakes.
import { readHead } from "../platform/file_ends.ts";
import { readText, stat } from "../platform/files.ts";
import { asArray } from "../platform/json.ts";
import {
  type JsonNode,
  lineFinder,
  membersOf,
  propertiesOf,
  readDocument,
} from "../platform/jsonc.ts";
import { didYouMean } from "../platform/suggest.ts";
import { clip } from "../platform/text.ts";
import { CONFIG_FORMAT, FIELDS, type Fields } from "./fields.ts";
import type { ConfigProblem } from "./model.ts";
import type { Setting } from "./setting.ts";
import { readValue } from "./values.ts";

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

/** An absent file reads as an empty one. Of one that is too large, the start still tightens. */
export function readConfigFile(path: string): ConfigFile {
  const info = stat(path);
  // A file of the system that never ends gives its size as 0.
  if (!info || (info.isFile && info.size === 0)) return parseConfig(path, "");
  const text = readText(path, MAX_BYTES);
  if (text !== undefined) return parseConfig(path, text);
  const start = readHead(path, MAX_BYTES) ?? "";
  const message = start
    ? `it is larger than ${
      MAX_BYTES >> 10
    } KB. The rest is ignored, and nothing in it loosens a guard.`
    : `it is ignored: it must be a readable file of at most ${MAX_BYTES >> 10} KB.`;
  const wholeItems = start.slice(0, start.lastIndexOf('",') + 1);
  return { ...parseConfig(path, wholeItems), damaged: true, problems: [{ source: path, message }] };
}

export function parseConfig(source: string, text: string): ConfigFile {
  const { root, mistakes } = readDocument(text);
  const lineOf = lineFinder(text);
  const problems: ConfigProblem[] = mistakes.slice(0, 1).map(({ line, message }) => ({
    source,
    line,
    message: `${message}. Until that is fixed, nothing in this file loosens a guard.`,
  }));
  const complain = (node: JsonNode, message: string, key?: string): void => {
    if (problems.length >= MAX_PROBLEMS) return;
    problems.push({
      source,
      line: lineOf(node.offset),
      message: clip(message, 1000),
      ...key && { key },
    });
  };

  function readGroup(node: JsonNode, fields: Fields, group: string, also: string[]): Setting[] {
    if (node.type !== "object") {
      complain(node, `${group ? `"${group}"` : "the settings"} must be an object: { … }.`, group);
    }
    return propertiesOf(node).flatMap(([name, member]): Setting[] => {
      const key = group ? `${group}.${name}` : name;
      if (also.includes(name)) return [];
      if (!Object.hasOwn(fields, name)) {
        const known = [...Object.keys(fields), ...also];
        complain(member, `"${key}" is no setting.${hint(name, known)}`, group);
        return [];
      }
      const field = fields[name];
      if (field.type === "group") return readGroup(member, field.fields, key, []);
      const value = readValue(member, field, (at, need) => complain(at, `"${key}" ${need}`, key));
      return value === undefined ? [] : [{ key, value, source, line: lineOf(member.offset) }];
    });
  }

  const settings = root ? readGroup(root, FIELDS, "", ["$schema", "version", "projects"]) : [];
  const top = membersOf(root);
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
    settings: oncePerKey(settings),
    projects: propertiesOf(projects).map(([path, node]) => ({
      path,
      line: lineOf(node.offset),
      settings: readGroup(node, FIELDS, "", []),
    })),
    problems,
    damaged: mistakes.length > 0,
  };
}

/** Of a key that is written twice, lists add up and any other value is the last. */
function oncePerKey(settings: readonly Setting[]): Setting[] {
  const merged = new Map<string, Setting>();
  for (const setting of settings) {
    const list = merged.get(setting.key)?.value;
    if (!Array.isArray(list)) merged.set(setting.key, setting);
    else for (const item of asArray(setting.value)) list.push(item);
  }
  return [...merged.values()];
}

/** The likely spelling, or the group in which the name does exist, or else all the choices. */
function hint(name: string, known: readonly string[]): string {
  const home = Object.entries(FIELDS)
    .find(([, field]) => field.type === "group" && Object.hasOwn(field.fields, name));
  if (home) return ` Did you mean "${home[0]}": { "${name}": … }?`;
  return didYouMean(name, known) || ` Known here: ${known.join(", ")}.`;
}
