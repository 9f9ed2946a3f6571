// A word of the source to the arguments that it becomes.
import { dirname, join } from "../../platform/paths.ts";
import { UNKNOWN } from "../run.ts";
import { hasWildcard } from "../../platform/wildcard.ts";
import { expandBraces } from "./braces.ts";
import { lookUp, type Walk } from "./context.ts";
import { expandParameter } from "./parameters.ts";
import { forEachChild, parse, type SyntaxNode, type Word, type WordPart } from "./syntax.ts";

const MAX_SPLIT_LENGTH = 1 << 16;
const TILDES = new Map([["", "HOME"], ["+", "PWD"], ["-", "OLDPWD"]]);

/** With braces and field splitting. Patterns stay as they are, noted in the trace's `globs`. */
export function expandWord(word: Word, context: Walk): string[] {
  if (!word.parts?.some(({ type }) => type === "BraceExpansion")) return fieldsOf(word, context);
  const sources = expandBraces(word.text);
  context.tracer.budget.step(0, sources.length >> 2);
  const command = parse(`: ${sources.join(" ")}`).commands[0]?.command;
  if (command?.type !== "Command") return [UNKNOWN];
  return command.args.flatMap((arg) => arg.type === "Word" ? fieldsOf(arg, context) : [UNKNOWN]);
}

/** As one string, the way an assignment or a here-string takes it. */
export function expandText(word: Word, context: Walk): string {
  const text = word.parts ? joinParts(word.parts, context) : word.value;
  return withTilde(text, word, context);
}

export function joinParts(parts: readonly WordPart[], context: Walk): string {
  return parts.map((part) => valuesOf(part, context).join(" ")).join("");
}

function fieldsOf(word: Word, context: Walk): string[] {
  if (!word.parts) return [withTilde(word.value, word, context)];
  const fields: string[] = [];
  let isOpen = false;
  let isPattern = false;
  const add = (values: readonly string[], dropsEmpty: boolean) =>
    values.forEach((value, i) => {
      if (i > 0) isOpen = false;
      if (isOpen) fields[fields.length - 1] += value;
      else if (value || !dropsEmpty) isOpen = fields.push(value) > 0;
    });
  for (const part of word.parts) {
    if (part.type === "DoubleQuoted") {
      if (part.parts.length === 0) add([""], false);
      for (const inner of part.parts) add(valuesOf(inner, context), false);
    } else if (part.type.endsWith("Expansion")) {
      const text = valuesOf(part, context).join(" ");
      isPattern ||= hasWildcard(text);
      add(text.length > MAX_SPLIT_LENGTH ? [UNKNOWN] : text.split(/[ \t\n]+/), true);
    } else {
      isPattern ||= part.type === "Glob" || part.type === "ExtendedGlob";
      add(valuesOf(part, context), false);
    }
  }
  context.tracer.budget.step(0, fields.length >> 4);
  if (fields.length > 0) fields[0] = withTilde(fields[0], word, context);
  if (isPattern) { for (const field of fields) context.tracer.trace.globs.add(field); }
  return fields;
}

function valuesOf(part: WordPart, context: Walk): readonly string[] {
  const values = evaluate(part, context);
  for (const value of values) context.tracer.budget.text(value);
  return values;
}

function evaluate(part: WordPart, context: Walk): readonly string[] {
  switch (part.type) {
    case "DoubleQuoted":
    case "LocaleString":
      return [joinParts(part.parts, context)];
    case "SimpleExpansion": {
      const name = part.text.slice(1);
      const values = lookUp(name, context) ?? [UNKNOWN];
      return name === "@" || name === "*" ? values : [values[0] ?? ""];
    }
    case "ParameterExpansion": {
      const inner = deeper(context);
      return expandParameter(part, context, (word) => expandText(word, inner));
    }
    case "CommandExpansion":
      return [withoutLastLineEnds(context.substitute(part.script, context).output)];
    case "ProcessSubstitution": {
      const { files } = context.tracer.trace;
      const stdin = part.operator === ">" ? context.position.stdin ?? UNKNOWN : undefined;
      const { output } = context.substitute(part.script, context, stdin);
      const path = `/dev/fd/${63 + files.size}`;
      files.set(path, output);
      return [path];
    }
    case "ArithmeticExpansion":
      runSubstitutions(part, context);
      return [UNKNOWN];
    case "ExtendedGlob":
    case "BraceExpansion":
      return [part.text];
    default:
      return [part.value];
  }
}

/** For syntax whose value is of no interest, but which may hold commands. */
export function runSubstitutions(root: SyntaxNode, context: Walk): void {
  const pending = [root];
  for (let node = pending.pop(); node; node = pending.pop()) {
    if ("script" in node) context.substitute(node.script, context);
    else forEachChild(node, (child) => void pending.push(child));
  }
}

function deeper(context: Walk): Walk {
  const depth = context.position.depth + 1;
  context.tracer.budget.step(depth, 0);
  return { ...context, position: { ...context.position, depth } };
}

function withoutLastLineEnds(text: string): string {
  let end = text.length;
  while (text[end - 1] === "\n") end--;
  return text.slice(0, end);
}

/** Also after the `=` of a word such as `of=~/x`, as bash does. */
function withTilde(text: string, word: Word, context: Walk): string {
  const [prefix, key = "", user] = /^(\w{1,40}=)?~([\w.+-]{0,40})(?=\/|$)/.exec(word.text) ?? [];
  if (prefix === undefined) return text;
  const { home } = context.tracer.start;
  const variable = TILDES.get(user);
  const folder = variable
    ? lookUp(variable, context)?.[0] ?? UNKNOWN
    : (user === "root" ? "/root" : join(home === "/root" ? "/home" : dirname(home), user));
  return key + folder + text.slice(prefix.length);
}
