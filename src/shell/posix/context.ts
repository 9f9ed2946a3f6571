import { isKnown, type Run, UNKNOWN } from "../run.ts";
import {
  type Position,
  type ShellOutcome,
  type ShellState,
  startingValue,
  type Tracer,
} from "../state.ts";
import type { CompoundList, ParsedScript } from "./syntax.ts";

export interface ShellContext {
  readonly tracer: Tracer;
  readonly shell: ShellState;
  readonly position: Position;
}

/** With the walk itself, for the parts of a script that hold commands in turn. */
export interface Walk extends ShellContext {
  follow(list: CompoundList, context: Walk): ShellOutcome;
  substitute(script: ParsedScript | undefined, context: Walk, stdin?: string): ShellOutcome;
}

/** A program as the shell would start it now. Without `argv`, it is only redirects. */
export function callIn(
  { shell, position }: ShellContext,
  redirects: Run["redirects"] = [],
  argv: Run["argv"] = [],
) {
  return { argv, cwd: shell.cwd, assignments: shell.exported, redirects, position };
}

/** Undefined when neither the line nor the environment gives it a value. */
export function lookUp(name: string, context: ShellContext): readonly string[] | undefined {
  const { shell, position, tracer: { start } } = context;
  if (/^[1-9]\d*$/.test(name)) {
    const all = shell.variables.get("@");
    return all && [all[Number(name) - 1] ?? (all.every(isKnown) ? "" : UNKNOWN)];
  }
  const own = shell.variables.get(name === "*" ? "@" : name);
  if (own) return own;
  if (name === "PWD") return [shell.cwd];
  if (position.remote) return name === "HOME" ? ["~"] : undefined;
  const value = startingValue(name, start);
  return value === undefined ? undefined : [value];
}

export function setVariable(shell: ShellState, name: string, values: readonly string[]): void {
  shell.variables.set(name, values);
  if (shell.exported.has(name)) exportVariable(shell, name);
}

const MAX_EXPORTED = 500;

/** The map is replaced, never changed, since earlier runs hold it. */
export function exportVariable(shell: ShellState, name: string): void {
  if (shell.exported.size >= MAX_EXPORTED) return;
  shell.exported = new Map(shell.exported).set(name, shell.variables.get(name)?.[0] ?? UNKNOWN);
}
