// What the claim check is told about a stop.
import type { Config } from "../config/model.ts";
import type { EventOf } from "../hosts/event.ts";
import type { Host } from "../hosts/host.ts";
import type { Machine } from "../platform/machine.ts";
import type { Session } from "../state/session.ts";

export interface StopFacts {
  readonly event: EventOf<"stop">;
  readonly host: Host;
  readonly machine: Machine;
  readonly project: string;
  readonly session: Session;
  /** Undefined when the turn's start was not seen. */
  readonly turn: OpenTurn | undefined;
  /** Whether the gate or a claim has refused a stop in this turn. */
  readonly wasBlocked: boolean;
  /** The agent's own changes, relative to the project, with their unified diff. */
  changes(): Promise<{ files: readonly { path: string }[]; diff: string } | undefined>;
}

interface OpenTurn {
  /** When the person spoke, in milliseconds since the epoch. */
  readonly began: number;
  /** HEAD of the project at that time. */
  readonly head?: string;
  /** Absolute: what its calls wrote. */
  editedFiles(): readonly string[];
}

export interface Policy {
  readonly levels: Config["checks"];
  /** False in audit mode and at level `warn`, where a block costs nothing and so is not counted. */
  readonly canBlock: boolean;
  readonly subagentsRunning: boolean;
}
