// The switches of `install` that live in the user's config, where hooks read them.
import { type JsonNode, membersOf } from "../src/platform/jsonc.ts";
import { lineEndOf } from "./files/encoding.ts";
import { append, expectType, parseObject, replace } from "./files/json_edit.ts";

export const SCHEMA_FILE = "config.schema.json";

const SETTINGS = {
  readGuard: { path: ["hooks", "read-guard"], on: "block", off: "off" },
  uiGuard: { path: ["hooks", "ui-guard"], on: "warn", off: "off" },
  strictInfra: { path: ["strictInfra"], on: true, off: false },
} as const;

export type GuardName = keyof typeof SETTINGS;
export const GUARD_NAMES = Object.keys(SETTINGS) as GuardName[];

/** By the name of a guard or of an optional host, or `guidance`. Undefined leaves one as it was. */
export type Choices = Partial<Record<string, boolean>>;

/** Undefined when the config does not say. Throws a `TextMistake`. */
export function readGuard(text: string | undefined, name: GuardName): boolean | undefined {
  const { path, off } = SETTINGS[name];
  const node = nodeAt(parseObject(text ?? "", "jsonc"), path);
  return node && node.value !== off;
}

/** Each guard is off by default, so turning one off adds nothing, and creates no file. */
export function writeGuard(
  text: string | undefined,
  name: GuardName,
  on: boolean,
): string | undefined {
  if (!on && !readGuard(text, name)) return text;
  const setting = SETTINGS[name];
  const document = withRoot(text ?? "");
  const value = on ? setting.on : setting.off;
  return setValue(document, parseObject(document, "jsonc")!, setting.path, value);
}

/** Each guard as the config has it, and none if the config cannot be read. */
export function readGuards(text: string | undefined): Choices {
  try {
    return Object.fromEntries(GUARD_NAMES.map((name) => [name, readGuard(text, name) ?? false]));
  } catch {
    return {};
  }
}

export function describeGuard(name: GuardName, on: boolean): string {
  return `turn ${SETTINGS[name].path.at(-1)} ${on ? "on" : "off"}`;
}

function nodeAt(root: JsonNode | undefined, path: readonly string[]): JsonNode | undefined {
  return path.reduce((node, name) => membersOf(node).get(name), root);
}

function withRoot(text: string): string {
  if (parseObject(text, "jsonc")) return text;
  const eol = lineEndOf(text);
  const fresh = JSON.stringify({ $schema: `./${SCHEMA_FILE}`, version: 1 }, null, 2);
  return (text.trim() && text.trimEnd() + eol) + `${fresh}\n`.replaceAll("\n", eol);
}

function setValue(
  text: string,
  object: JsonNode,
  [name, ...rest]: readonly string[],
  value: unknown,
): string {
  const node = membersOf(object).get(name);
  if (!node) {
    return append(text, object, rest.reduceRight((inner, key) => ({ [key]: inner }), value), name);
  }
  if (rest.length === 0) return replace(text, node, value);
  return setValue(text, expectType(text, node, "object", `"${name}"`)!, rest, value);
}
