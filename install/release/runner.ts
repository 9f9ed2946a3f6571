import type { Machine } from "../../src/platform/machine.ts";
import { basename } from "../../src/platform/paths.ts";
import { findProgram, run, type RunOptions } from "../../src/platform/process.ts";

/** Notarization is the slowest step. */
const TIMEOUT_MS = 45 * 60_000;

/** Resolves to what the program printed, and rejects unless it succeeded. */
export type Runner = (
  program: string,
  args: readonly string[],
  options?: Partial<RunOptions>,
) => Promise<string>;

/** Where a step runs. It is passed in, so that the steps of every system run in tests. */
export interface Workbench {
  readonly machine: Machine;
  readonly run: Runner;
}

export const runProgram: Runner = async (program, args, options) => {
  const result = await run(program, args, { timeoutMs: TIMEOUT_MS, ...options });
  // Later arguments can be secrets.
  const label = `${basename(program)} ${args[0] ?? ""}`.trim();
  if (result.kind !== "exited") throw new Error(`${label} ${result.problem}`);
  if (result.code === 0) return result.stdout;
  throw new Error(`${label} exited with ${result.code}:\n${result.stdout}${result.stderr}`.trim());
};

/** The first of `names` that is on PATH. */
export function requireProgram(machine: Machine, ...names: string[]): string {
  const found = names.map((name) => findProgram(name, machine)).find(Boolean);
  if (!found) throw new Error(`${names.join(" or ")} is needed, and is not on PATH`);
  return found;
}
