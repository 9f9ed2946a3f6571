// Restore points. Every tool call loads this file, so the rest is imported on use.
import type { EventOf } from "../hosts/event.ts";
import { exists } from "../platform/files.ts";
import type { Machine } from "../platform/machine.ts";
import type { TurnScope } from "../turn/mod.ts";
import type { AtRisk, Kept } from "./keep.ts";
import { watchFile } from "./places.ts";

export type { Unkept } from "./disk.ts";
export type { AtRisk, Kept } from "./keep.ts";
export type { FileStep, UndoPlan } from "./plan.ts";
export type { Point } from "./point.ts";
export type { ProjectHistory } from "./project.ts";
export type { UndoOutcome } from "./take_back.ts";

/** Keeps a copy before a call. It never throws, and a call that then changes nothing leaves no point. */
export async function keep(
  loss: AtRisk,
  event: EventOf<"before-tool">,
  scope: TurnScope,
): Promise<Kept> {
  const kept = scope.config.undo.retentionDays > 0 &&
    await (await import("./keep.ts")).watchCall(loss, event, scope).catch(() => undefined);
  const all = [...loss.paths ?? [], ...loss.repositories ?? []];
  return kept || { id: undefined, unkept: all.map((path) => ({ path, reason: "failed" })) };
}

/** Makes the restore point of a call for which a copy was kept. */
export async function finishKeeping(
  event: EventOf<"after-tool">,
  { machine, session }: TurnScope,
): Promise<void> {
  const file = watchFile(machine, session, event.call.id);
  if (event.outcome.status === "background" || !exists(file)) return;
  await (await import("./watches.ts")).endWatch(machine, file);
}

export async function pruneRestorePoints(machine: Machine): Promise<void> {
  await (await import("./retention.ts")).prune(machine);
}

export const loadTurnWatching = () => import("./turns.ts");
export const loadHistory = () => import("./project.ts");
export const loadTakingBack = () => import("./take_back.ts");
