// A session's latest request for each kind of job. An earlier one that has not begun is void.
import type { Config } from "../config/model.ts";
import type { EventBase } from "../hosts/event.ts";
import { join } from "../platform/paths.ts";
import { startDetached } from "../platform/detached.ts";
import { selfCommand } from "../platform/self.ts";
import { readState, type Session, writeState } from "../state/session.ts";

export type JobKind = "checks" | "tests" | "warm-up";

export interface JobRequest {
  readonly kind: JobKind;
  readonly token: string;
  readonly host: string;
  readonly event: EventBase;
  /** For the job alone to read. */
  readonly detail?: unknown;
}

const nameOf = (kind: string): string => `job-${kind}`;

export const requestFile = ({ folder }: Session, kind: JobKind): string =>
  join(folder, `${nameOf(kind)}.json`);

export function startJob(
  kind: JobKind,
  { sessionId, cwd, startFolder, transcript, agentId }: EventBase,
  { session, host, config }: { session: Session; host: { name: string }; config: Config },
  detail?: unknown,
): void {
  if (!config.background) return;
  const token = `${Deno.pid}-${Date.now()}`;
  const event = { sessionId, cwd, startFolder, transcript, agentId };
  const request: JobRequest = { kind, token, host: host.name, event, detail };
  const [program, ...args] = selfCommand();
  if (!writeState(session, nameOf(kind), request)) return;
  startDetached(program, [...args, "work", "--job", kind, "--token", token, session.folder]);
}

/** Voids a request whose run has not begun. */
export function cancelJob(kind: JobKind, session: Session): void {
  if (readState(session, nameOf(kind))?.token) writeState(session, nameOf(kind), {});
}

/** Undefined once the request is void. */
export function requestOf(session: Session, kind: string, token: string): JobRequest | undefined {
  const stored = readState(session, nameOf(kind));
  return stored?.token === token ? stored as unknown as JobRequest : undefined;
}
