// One value of a config file, checked against its field. A bad item of a list costs only itself.
import type { JsonNode } from "../platform/jsonc.ts";
import { didYouMean } from "../platform/suggest.ts";
import { SECONDS, type Shape } from "./fields.ts";
import type { ExtraCheck } from "./model.ts";

/** `need` completes a sentence that starts with the setting's name. */
type Complain = (node: JsonNode, need: string) => void;

const CHECK_KEYS = ["name", "command", "timeout"];
const CHECK_EXAMPLE = `{ "name": "unit", "command": ["npm", "test"] }`;

export function membersOf(node: JsonNode | undefined): [name: string, value: JsonNode][] {
  if (node?.type !== "object") return [];
  return (node.children ?? []).flatMap(({ children: [name, value] = [] }) =>
    value ? [[String(name.value), value]] : []
  );
}

/** Undefined, after a complaint, when the value cannot be used. */
export function readValue(
  node: JsonNode,
  shape: Exclude<Shape, { type: "group" }>,
  complain: Complain,
): unknown {
  const { value } = node;
  const refuse = (need: string): undefined => void complain(node, `must be ${need}`);
  switch (shape.type) {
    case "choice": {
      if (shape.choices.includes(value)) return value;
      const choices = shape.choices.map((choice) => `"${choice}"`).join(", ");
      return refuse(`one of ${choices}.${didYouMean(String(value), shape.choices)}`);
    }
    case "boolean":
      return node.type === "boolean" ? value : refuse("true or false, without quotes.");
    case "number":
      if (node.type === "number" && value >= shape.min && value <= shape.max) return value;
      return refuse(`a number from ${shape.min} to ${shape.max}, without quotes.`);
    case "url":
      if (value === "" || (/^https?:\/\//.test(value) && URL.canParse(value))) return value;
      return refuse("an address that starts with https:// or http://.");
    case "headers": {
      const headers = membersOf(node).map(([name, member]) => [name, member.value]);
      const isValid = node.type === "object" &&
        headers.every(([name, text]) =>
          /^[\w-]+$/.test(name) && typeof text === "string" && /^[ -~]*$/.test(text)
        );
      return isValid ? Object.fromEntries(headers) : refuse(`like { "Authorization": "…" }.`);
    }
    case "texts":
    case "paths":
      return itemsOf(node, complain).flatMap((item) => {
        const text = item.type === "string" ? item.value.trim() : "";
        if (!text) complain(item, "takes only strings that are not empty.");
        else if (shape.type === "paths" && text.startsWith("!")) {
          complain(
            item,
            `takes no "!". An exception goes under "allowedPaths" in your own config.`,
          );
        } else return [text];
        return [];
      });
    case "checks":
      return itemsOf(node, complain).flatMap((item) => readCheck(item, complain) ?? []);
  }
}

function itemsOf(node: JsonNode, complain: Complain): JsonNode[] {
  if (node.type === "array") return node.children ?? [];
  complain(node, "must be a list: put the value in [ ].");
  return [];
}

function readCheck(node: JsonNode, complain: Complain): ExtraCheck | undefined {
  const members = new Map(membersOf(node));
  for (const [name, member] of members) {
    if (CHECK_KEYS.includes(name)) continue;
    complain(member, `has no "${name}".${didYouMean(name, CHECK_KEYS)}`);
  }
  const command = wordsOf(members.get("command"));
  if (!command) {
    complain(node, `takes items like ${CHECK_EXAMPLE}. No shell runs them, so list each argument.`);
    return undefined;
  }
  const [name, limit] = [members.get("name")?.value, members.get("timeout")];
  const timeout = limit && readValue(limit, SECONDS, (at, need) => complain(at, `timeout ${need}`));
  return {
    name: typeof name === "string" && name ? name : command.join(" "),
    command,
    ...typeof timeout === "number" && { timeout },
  };
}

/** A list of arguments, or a string of plain words that needs no shell. */
function wordsOf(node: JsonNode | undefined): string[] | undefined {
  if (node?.type === "string") {
    return /["'`$&|;<>*]/.test(node.value) ? undefined : node.value.match(/\S+/g) ?? undefined;
  }
  const items = node?.type === "array" ? node.children ?? [] : [];
  const isValid = items[0]?.value && items.every(({ type }) => type === "string");
  return isValid ? items.map(({ value }) => value) : undefined;
}
