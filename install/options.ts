// The switches of `install` that live in the user's config, where hooks read them.
import { configSchema } from "../src/config/schema.ts";
import { type JsonNode, membersOf } from "../src/platform/jsonc.ts";
import type { Machine } from "../src/platform/machine.ts";
import { join } from "../src/platform/paths.ts";
import { configFile, stateHome } from "../src/state/home.ts";
import type { Changes } from "./files/changes.ts";
import { lineEndOf } from "./files/encoding.ts";
import { append, expectType, parseObject, replace } from "./files/json_edit.ts";

export const SCHEMA_FILE = "config.schema.json";

const SETTINGS = {
  readGuard: { path: ["hooks", "read-guard"], on: "block", off: "off" },
  uiGuard: { path: ["hooks", "ui-guard"], on: "warn", off: "off" },
  strictInfra: { path: ["strictInfra"], on: true, off: false },
} as const;

type GuardName = keyof typeof SETTINGS;
const GUARD_NAMES = Object.keys(SETTINGS) as GuardName[];

/** By the name of a guard or of an optional host, or `guidance`. Undefined leaves one as it was. */
export type Choices = Partial<Record<string, boolean>>;

/** Sets the guards that were chosen, and those `carried` over on which the config has no word. */
export function planConfig(machine: Machine, changes: Changes, chosen: Choices, carried?: Choices) {
  const schemaFile = join(stateHome(machine), SCHEMA_FILE);
  const schema = `${JSON.stringify(configSchema(), null, 2)}\n`;
  changes.edit(schemaFile, "describe the config to editors", () => schema);
  for (const name of GUARD_NAMES) {
    const { path, on, off } = SETTINGS[name];
    const wanted = chosen[name] ?? (carried?.[name] || undefined);
    if (wanted === undefined) continue;
    changes.edit(configFile(machine), `turn ${path.at(-1)} ${wanted ? "on" : "off"}`, (text) => {
      const isOn = readGuard(text, name);
      // Each guard is off by default, so turning one off adds nothing, and creates no file.
      if ((!wanted && !isOn) || (chosen[name] === undefined && isOn !== undefined)) return text;
      const document = withRoot(text ?? "");
      return setValue(document, parseObject(document, "jsonc")!, path, wanted ? on : off);
    });
  }
}

/** Each guard as the config has it, and none if the config cannot be read. */
export function readGuards(text: string | undefined): Choices {
  try {
    return Object.fromEntries(GUARD_NAMES.map((name) => [name, readGuard(text, name) ?? false]));
  } catch {
    return {};
  }
}

/** Undefined when the config does not say. Throws a `TextMistake`. */
function readGuard(text: string | undefined, name: GuardName): boolean | undefined {
  const { path, off } = SETTINGS[name];
  const root = parseObject(text ?? "", "jsonc");
  const node = (path as readonly string[]).reduce((node, name) => membersOf(node).get(name), root);
  return node && node.value !== off;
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
