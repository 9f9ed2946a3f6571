// One value of a config file, checked against its field. A bad item of a list costs only itself.
import { alternativesOf, MAX_ALTERNATIVES } from "../platform/glob.ts";
import { type JsonNode, membersOf } from "../platform/jsonc.ts";
import { didYouMean } from "../platform/suggest.ts";
import {
  MAX_LIST_ITEMS,
  MAX_PATTERN_LENGTH,
  SECONDS,
  type Shape,
  STACK_COMMANDS,
  STACK_LISTS,
} from "./fields.ts";
import type { ExtraCheck } from "./model.ts";

/** `need` completes a sentence that starts with the setting's name. */
type Complain = (node: JsonNode, need: string) => void;

const CHECK_KEYS = ["name", "command", "timeout", "background"];
const STACK_EXAMPLE = `{ "sourceExtensions": [".lua"], "lintFile": ["luacheck"] }`;
const CHECK_EXAMPLE = `{ "name": "unit", "command": ["npm", "test"] }`;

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
      const headers = [...membersOf(node)].map(([name, member]) => [name, member.value]);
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
        else if (text.length > MAX_PATTERN_LENGTH) {
          complain(item, `takes no pattern of more than ${MAX_PATTERN_LENGTH} characters.`);
        } else if (shape.type === "paths" && !alternativesOf(text)) {
          complain(item, `takes no braces that make more than ${MAX_ALTERNATIVES} patterns.`);
        } else if (shape.type === "paths" && text.startsWith("!")) {
          complain(
            item,
            `takes no "!". An exception goes under "allowedPaths".`,
          );
        } else return [text];
        return [];
      });
    case "checks":
      return itemsOf(node, complain).flatMap((item) => readCheck(item, complain) ?? []);
    case "stack":
      return node.type === "object" ? readStack(node, complain) : refuse(`like ${STACK_EXAMPLE}.`);
  }
}

/** All or nothing: without its extensions, a formatter would be given every file. */
function readStack(node: JsonNode, complain: Complain): object | undefined {
  const members = [...membersOf(node)].map(([name, member]) => {
    const known = [...STACK_COMMANDS, ...STACK_LISTS];
    const words = known.includes(name) ? wordsOf(member) : undefined;
    if (!known.includes(name)) complain(member, `has no "${name}".${didYouMean(name, known)}`);
    else if (!words) complain(member, `takes a list of words as "${name}", like ${STACK_EXAMPLE}.`);
    return [name, words];
  });
  return members.every(([, words]) => words) ? Object.fromEntries(members) : undefined;
}

function itemsOf(node: JsonNode, complain: Complain): JsonNode[] {
  if (node.type !== "array") complain(node, "must be a list: put the value in [ ].");
  const items = node.type === "array" ? node.children ?? [] : [];
  // The rest still holds: to drop it would take protection away.
  if (items.length > MAX_LIST_ITEMS) {
    complain(
      items[MAX_LIST_ITEMS],
      `has ${items.length} items, and the limit is ${MAX_LIST_ITEMS}. A call that cannot be checked against them in time is denied.`,
    );
  }
  return items;
}

function readCheck(node: JsonNode, complain: Complain): ExtraCheck | undefined {
  const members = membersOf(node);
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
  const flag = members.get("background");
  const background = flag &&
    readValue(flag, { type: "boolean" }, (at, need) => complain(at, `background ${need}`));
  return {
    name: typeof name === "string" && name ? name : command.join(" "),
    command,
    ...typeof timeout === "number" && { timeout },
    ...background === true && { background },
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
