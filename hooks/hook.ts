import type { Event, EventOf, Verdict } from "../src/hosts/event.ts";
import type { Host } from "../src/hosts/host.ts";
import type { Scope } from "../src/protection/scope.ts";
import type { Session } from "../src/state/session.ts";
import type { Turn } from "../src/turn/mod.ts";

export interface HookContext extends Scope {
  readonly host: Host;
  readonly session: Session;
  /** Whether the host would put a question to a person. */
  readonly hasDialog?: boolean;
  /** The same instance for every hook of this event. */
  turn(): Promise<Turn>;
  /** False at level `warn` and in audit mode: a block or question will not be obeyed. */
  readonly canBlock: boolean;
  /** Whether an earlier hook has blocked this event, or has a question that cannot get a yes now. */
  readonly blocked: boolean;
}

/** A hook never reads stdin, prints or exits. */
export type Hook<Kind extends Event["kind"]> = (
  event: EventOf<Kind>,
  context: HookContext,
) => readonly Verdict[] | Promise<readonly Verdict[]>;
