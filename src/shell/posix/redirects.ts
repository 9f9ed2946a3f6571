import { asSaved, isKnown, type Redirect, UNKNOWN } from "../run.ts";
import { locate, type Position, type ShellOutcome } from "../state.ts";
import type { Walk } from "./context.ts";
import type { HereDoc, Redirection } from "./syntax.ts";
import { expandText, expandWord, joinParts } from "./words.ts";

/** Runs `act` with its streams redirected, and notes what lands in files. */
export function withRedirects(
  nodes: readonly Redirection[],
  context: Walk,
  act: (redirects: Redirect[], position: Position) => ShellOutcome,
): ShellOutcome {
  if (nodes.length === 0) return act([], context.position);
  const { tracer: { trace, start }, shell: { cwd } } = context;
  const redirects: Redirect[] = [];
  let { stdin, upstream } = context.position;
  for (const node of nodes) {
    if (node.type === "HereDoc") stdin = hereDocument(node, context);
    else if (!node.target) continue;
    else if (node.type === "HereString") stdin = `${expandText(node.target, context)}\n`;
    else {
      const { operator } = node;
      const target = expandWord(node.target, context).join(" ");
      if (operator.endsWith("&") && /^(\d+-?|-)$/.test(target)) continue;
      const reads = operator === "<" || operator === "<&";
      const given = node.descriptor && ("value" in node.descriptor ? node.descriptor.value : 10);
      const descriptor = given ?? (operator[0] === "<" ? 0 : 1);
      const mode = reads ? "read" : /^(&?>>|<>)$/.test(operator) ? "append" : "write";
      redirects.push({ mode, descriptor, target });
      if (descriptor !== 0) continue;
      stdin = trace.files.get(locate(target, cwd, start)) ?? UNKNOWN;
    }
    upstream = undefined;
  }
  const sink = redirects.findLast(({ mode, descriptor }) => mode !== "read" && descriptor === 1);
  const stdout = sink ? "file" : context.position.stdout;
  const outcome = act(redirects, { ...context.position, stdin, upstream, stdout });
  if (!sink) return outcome;
  sink.text = outcome.output;
  const path = locate(sink.target, cwd, start);
  const before = sink.mode === "append" ? trace.files.get(path) ?? `${UNKNOWN}\n` : "";
  if (isKnown(path) && path !== "/dev/null") trace.files.set(path, before + asSaved(sink.text));
  return { ...outcome, output: "" };
}

function hereDocument({ body, delimiter, operator }: HereDoc, context: Walk): string {
  const text = delimiter?.quoted
    ? body.text
    : (body.parts ? joinParts(body.parts, context) : body.text.replace(/\\([$`\\])/g, "$1"));
  return context.tracer.budget.text(operator === "<<-" ? text.replace(/^\t+/gm, "") : text);
}
