import type { SessionRecord } from "../../hosts/record.ts";
import type { Machine } from "../../platform/machine.ts";

export interface GitAction {
  readonly kind: "commit" | "push" | "tag";
  readonly folder: string;
  readonly args: readonly string[];
  readonly outcome: "succeeded" | "failed" | "unknown";
  readonly output: string;
}

export interface TurnFacts {
  readonly startedAt: number;
  readonly git: readonly GitAction[];
  readonly editedFiles: readonly string[];
  readonly hadFailingRun: boolean;
  readonly complete: boolean;
}

// Not built yet.
export function readTurn(_record: SessionRecord, _machine: Machine): TurnFacts {
  return { startedAt: 0, git: [], editedFiles: [], hadFailingRun: false, complete: false };
}
