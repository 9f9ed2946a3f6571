// The `hooks` table that the hosts use: event, then groups, then handlers.
import { isDeepStrictEqual } from "node:util";
import type { Registration } from "../src/hosts/setup/registration.ts";
import { asObject, type JsonObject } from "../src/platform/json.ts";
import {
  type JsonNode,
  membersOf,
  parseJsonWithComments,
  withoutComments,
} from "../src/platform/jsonc.ts";
import { lineEndOf } from "./files/encoding.ts";
import {
  append,
  childrenOf,
  endOf,
  expectType,
  parseObject,
  removeChild,
  replace,
  sourceOf,
  splice,
  TextMistake,
} from "./files/json_edit.ts";

export interface HookEntry extends Registration {
  readonly group: JsonNode;
  readonly node: JsonNode;
}

export type IsOurs = (handler: JsonObject) => boolean;

/**
 * The text of each object or list that was empty before we filled it, by its path. It is all that
 * uninstall needs to restore the file exactly, so no copy of anyone's settings is kept.
 */
export type Empties = Readonly<Record<string, string>>;

function readTable(text: string): { root?: JsonNode; table?: JsonNode } {
  const root = parseObject(withoutComments(text), "json");
  if (!root && text.trim()) throw new TextMistake(1, "it holds nothing but comments");
  return { root, table: expectType(text, membersOf(root).get("hooks"), "object", `"hooks"`) };
}

/** Every handler in the file, in order. Throws a `TextMistake`. */
export function entriesOf(text: string = ""): HookEntry[] {
  const itemsOf = (node?: JsonNode) => node?.type === "array" ? childrenOf(node) : [];
  const valueOf = (node?: JsonNode): unknown => node && parseJsonWithComments(sourceOf(text, node));
  return [...membersOf(readTable(text).table)].flatMap(([event, groups]) =>
    itemsOf(groups).flatMap((group, groupIndex) => {
      const matcher = valueOf(membersOf(group).get("matcher"));
      return itemsOf(membersOf(group).get("hooks")).map((node, handlerIndex) => {
        const handler = asObject(valueOf(node));
        return { event, groupIndex, handlerIndex, matcher, handler, group, node };
      });
    })
  );
}

export function matchesEverything({ matcher }: Registration): boolean {
  return matcher === undefined || matcher === "" || matcher === "*";
}

export function emptiesOf(text: string = ""): Empties {
  const { root, table } = readTable(text);
  const containers = [root, table, ...membersOf(table).values()]
    .flatMap((node) =>
      node?.children?.length === 0 && !sourceOf(text, node).includes("/") ? [node] : []
    );
  return Object.fromEntries(containers.map((node) => [pathOf(node), sourceOf(text, node)]));
}

/**
 * Leaves exactly one handler of ours under each wanted event. Codex trusts a hook by its position,
 * so an old entry is replaced where it stands, and a new one goes last.
 */
export function register(
  original: string,
  wanted: ReadonlyMap<string, object>,
  isOurs: IsOurs,
  empties: Empties,
): string {
  let text = readTable(original).root ? original : `{}${lineEndOf(original)}`;
  const canHold = (entry: HookEntry) =>
    isOurs(entry.handler) && (matchesEverything(entry) || isAlone(entry));
  const holderOf = (entries: HookEntry[], event: string) =>
    entries.find((entry) => entry.event === event && canHold(entry));

  for (const [event, handler] of wanted) {
    const holder = holderOf(entriesOf(text), event);
    const group = { hooks: [handler] };
    if (!holder) text = appendGroup(text, event, group);
    else if (!matchesEverything(holder)) text = replace(text, holder.group, group);
    else if (!isDeepStrictEqual(holder.handler, handler)) {
      text = replace(text, holder.node, handler);
    }
  }
  const isSpare = (entry: HookEntry, entries: HookEntry[]) =>
    isOurs(entry.handler) && !(wanted.has(entry.event) && holderOf(entries, entry.event) === entry);
  return removeEntries(text, isSpare, empties);
}

/** Undefined when nothing is left of a file that held no object before we wrote one. */
export function unregister(text: string, isOurs: IsOurs, empties: Empties): string | undefined {
  const rest = removeEntries(text, ({ handler }) => isOurs(handler), empties);
  return rest !== text && rest.trim() === "{}" && !("" in empties) ? undefined : rest;
}

/** How many handlers that are not ours have changed position. */
export function countMoved(before: HookEntry[], after: HookEntry[], isOurs: IsOurs): number {
  const positions = (entries: HookEntry[]) =>
    entries.filter(({ handler }) => !isOurs(handler))
      .map(({ event, groupIndex, handlerIndex }) => `${event}:${groupIndex}:${handlerIndex}`);
  const now = positions(after);
  return positions(before).filter((position, i) => position !== now[i]).length;
}

const isAlone = ({ node }: HookEntry): boolean => childrenOf(node.parent).length === 1;

function appendGroup(text: string, event: string, group: object): string {
  const { root, table } = readTable(text);
  if (!table) return append(text, root!, { [event]: [group] }, "hooks");
  const groups = expectType(text, membersOf(table).get(event), "array", `"hooks.${event}"`);
  return groups ? append(text, groups, group) : append(text, table, [group], event);
}

function removeEntries(
  text: string,
  select: (entry: HookEntry, all: HookEntry[]) => boolean,
  empties: Empties,
): string {
  for (;;) {
    const entries = entriesOf(text);
    const entry = entries.findLast((candidate) => select(candidate, entries));
    if (!entry) return text;
    text = removeWithHolders(text, isAlone(entry) ? entry.group : entry.node, empties);
  }
}

/** What held only this goes with it, unless it was there, empty, before us. */
function removeWithHolders(text: string, child: JsonNode, empties: Empties): string {
  const holder = child.parent!;
  if (childrenOf(holder).length > 1) return removeChild(text, child);
  const rest = splice(text, text.slice(0, child.offset).trimEnd().length, endOf(child));
  const holdsComments = rest.slice(holder.offset, endOf(holder) + rest.length - text.length)
    .includes("/");
  if (holdsComments) return rest;
  const empty = empties[pathOf(holder)];
  if (empty === undefined && holder.parent) return removeWithHolders(text, holder.parent, empties);
  return splice(text, holder.offset, endOf(holder), empty ?? "{}");
}

function pathOf({ parent: property }: JsonNode): string {
  return property ? `${pathOf(property.parent!)}/${childrenOf(property)[0].value}` : "";
}
