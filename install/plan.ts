import type { Invocation } from "../src/cli/command.ts";
import { columns, lines, paint, paragraphs, print } from "../src/cli/terminal.ts";
import { exists, remove } from "../src/platform/files.ts";
import { acquireLock } from "../src/platform/lock.ts";
import type { Machine } from "../src/platform/machine.ts";
import { displayPath, join } from "../src/platform/paths.ts";
import { describeError, printable, printableLines } from "../src/platform/text.ts";
import { stateHome } from "../src/state/home.ts";
import { applySteps, clearLeftovers, missingFolders, removeIfEmpty } from "./files/apply.ts";
import { type Changes, systemCause } from "./files/changes.ts";
import { manifestPath } from "./manifest.ts";

const LOCK_WAIT_MS = 30_000;

/** All that a run will do, worked out before anything is touched. */
export interface FilePlan {
  readonly changes: Changes;
  /** Removed afterwards if they are empty, in this order. */
  readonly spareFolders: readonly string[];
  /** What the user should know about it. */
  readonly notes: readonly string[];
}

/** Plans, and unless this is a dry run applies the plan, while no other install runs. */
export async function carryOut<T extends FilePlan>(
  makePlan: () => T,
  machine: Machine,
  dryRun: boolean,
): Promise<T> {
  // First without the lock, so that a refusal creates not even that.
  const preview = await orRefuse(makePlan);
  if (dryRun) return preview;
  const lock = join(stateHome(machine), "install.lock");
  const madeForLock = missingFolders(lock);
  const release = await acquireLock(lock, LOCK_WAIT_MS).catch((error) => {
    throw new Error(`cannot write in ${stateHome(machine)}: ${systemCause(error)}`);
  });
  if (!release) throw new Error("another install or uninstall is still running.");
  let plan: T | undefined;
  try {
    const fresh = await orRefuse(makePlan);
    applySteps(fresh.changes.steps, machine.os);
    for (const folder of fresh.changes.folders) clearLeftovers(folder);
    return plan = fresh;
  } finally {
    release();
    if (!exists(manifestPath(machine))) remove(lock);
    for (const folder of [...plan?.spareFolders ?? [], ...madeForLock]) removeIfEmpty(folder);
  }
}

export async function orRefuse<T>(makePlan: () => T | Promise<T>): Promise<T> {
  try {
    return await makePlan();
  } catch (error) {
    throw new Error(`${describeError(error)}\nNothing was changed.`);
  }
}

/** One line for each file, then the advice. A dry run and a real one differ only in the title. */
export function printPlan(
  { changes: { steps } }: FilePlan,
  { machine, flag }: Invocation,
  titles: Readonly<Record<"dryRun" | "done" | "idle", string>>,
  advice: readonly (string | false | undefined)[],
): void {
  const rows = [...Map.groupBy(steps, (step) => step.path)].map(([path, edits]) => {
    const summaries = [...new Set(edits.map(({ summary }) => summary))].join(", ");
    return [displayPath(path, machine.home), summaries].map(printable);
  });
  const title = paint("bold", flag("dry-run") ? titles.dryRun : titles.done);
  const work = rows.length > 0 ? lines(title, columns(rows, "  ")) : titles.idle;
  print(paragraphs(work, ...advice.map((text) => text && printableLines(text))));
}
