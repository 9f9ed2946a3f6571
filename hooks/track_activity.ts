import type { ToolCall } from "../src/hosts/event.ts";
import { holdsSecret } from "../src/secrets/redact.ts";
import { activityOf, markFile, recordActivity } from "../src/state/activity.ts";
import type { Session } from "../src/state/session.ts";
import type { Hook } from "./hook.ts";

const MAX_FILES = 200;
/** How far back the beginning of a call is looked for. */
const MAX_LOOKBACK = 100;

/** The files that a command names as its targets, left here by the shell guard, which parses it. */
export const commandTargets: WeakMap<ToolCall, readonly string[]> = new WeakMap();

export const hook: Hook<"before-tool" | "after-tool"> = (event, { session, blocked }) => {
  const { call, cwd } = event;
  const { action } = call;
  if (blocked || (action.kind !== "edit" && action.kind !== "command")) return [];
  // It is still running, and a call with no end counts as one that may yet write.
  if (event.kind === "after-tool" && event.outcome.status === "background") return [];
  const phase = event.kind === "before-tool" ? "begin" : "end";
  const paths = action.kind === "edit"
    ? action.changes.map(({ path }) => path)
    : (phase === "begin" ? commandTargets.get(call) : targetsAtBeginning(session, call.id));
  // A secret in a command may now be in the files that it wrote, so no copy of those is kept.
  const mayLeak = paths?.length && action.kind === "command" && holdsSecret(action.text);
  const files = (paths ?? []).slice(0, MAX_FILES)
    .map((path) => markFile(path, mayLeak ? undefined : session));
  recordActivity(session, { phase, tool: action.kind, call: call.id, at: Date.now(), cwd, files });
  return [];
};

function targetsAtBeginning(session: Session, call: string): string[] | undefined {
  let seen = 0;
  for (const activity of activityOf(session)) {
    if (activity.call === call) return activity.files.map(({ path }) => path);
    if (++seen === MAX_LOOKBACK) break;
  }
  return undefined;
}
