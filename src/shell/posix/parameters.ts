// `${name…}` with its operators.
import { isKnown, UNKNOWN } from "../run.ts";
import { hasWildcard, matchesWildcard } from "../../platform/wildcard.ts";
import { lookUp, setVariable, type Walk } from "./context.ts";
import type { ParameterExpansionPart, ParameterOperation, Word } from "./syntax.ts";

const MAX_EDITED_LENGTH = 1024;

type TextOf = (word: Word) => string;

export function expandParameter(
  part: ParameterExpansionPart,
  context: Walk,
  textOf: TextOf,
): readonly string[] {
  const { operation, parameter } = part;
  const index = part.index ? textOf(part.index) : /^[@*]$/.test(parameter) ? "@" : "0";
  const all = lookUp(parameter, context);
  const values = index === "@" || index === "*" ? all : all && [all.at(Number(index)) ?? ""];
  if (part.prefix || !/^(-?\d+|[@*])$/.test(index)) return [UNKNOWN];
  if (!operation) return values ?? [UNKNOWN];
  if (operation.type !== "Default") {
    return (values ?? [UNKNOWN]).map((value) => edit(value, operation, textOf));
  }
  const operand = textOf(operation.operand);
  const isSet = values !== undefined && (operation.operator[0] !== ":" || values.join("") !== "");
  if (operation.operator.endsWith("?")) return isSet ? values : [UNKNOWN];
  if (operation.operator.endsWith("+")) return [isSet ? operand : values ? "" : UNKNOWN];
  // `${name:-}` only keeps `set -u` quiet.
  if (values === undefined && operand === "") return [UNKNOWN];
  // An agent's shell starts afresh for each call, so a variable that nothing sets takes its default.
  if (!isSet && operation.operator.endsWith("=")) setVariable(context.shell, parameter, [operand]);
  return isSet ? values : [operand];
}

function edit(value: string, operation: ParameterOperation, textOf: TextOf): string {
  if (operation.type === "Remove") {
    const pattern = textOf(operation.operand);
    return isPlain(value + pattern) ? trim(value, pattern, operation.operator) : UNKNOWN;
  }
  if (operation.type === "Replace") {
    const [from, to] = [textOf(operation.pattern), textOf(operation.replacement)];
    if (!isPlain(value + from + to) || !from || hasWildcard(from)) return UNKNOWN;
    if (operation.operator === "/") return value.replace(from, () => to);
    if (operation.operator === "//") return value.split(from).join(to);
  }
  if (operation.type === "CaseModification" && isPlain(value) && !operation.operand?.text) {
    if (operation.operator === ",,") return value.toLowerCase();
    if (operation.operator === "^^") return value.toUpperCase();
  }
  return UNKNOWN;
}

const isPlain = (text: string): boolean => text.length <= MAX_EDITED_LENGTH && isKnown(text);

function trim(value: string, pattern: string, operator: string): string {
  for (let i = 0; i <= value.length; i++) {
    const length = operator.length === 1 ? i : value.length - i;
    const cut = operator[0] === "#" ? length : value.length - length;
    const [head, tail] = [value.slice(0, cut), value.slice(cut)];
    if (operator[0] === "#" && matchesWildcard(pattern, head)) return tail;
    if (operator[0] === "%" && matchesWildcard(pattern, tail)) return head;
  }
  return value;
}
