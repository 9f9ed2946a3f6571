import { CATALOGUE, CHECK_NAMES } from "../src/claims/catalogue.ts";
import { forgetChecks } from "../src/claims/memory.ts";
import { readClaims } from "../src/message/read.ts";
import { unmentionedSilencings } from "../src/claims/silencing/find.ts";
import { hasRunningSubagents } from "../src/turn/subagents.ts";
import { currentTurn, type TurnChanges, turnChanges } from "../src/turn/turn.ts";
import { activityOf } from "../src/state/activity.ts";
import type { Hook } from "./hook.ts";

export const hook: Hook<"stop"> = async (event, context) => {
  const { config, session, machine, project, canBlock } = context;
  const { message, repeated } = event;
  const kinds = CHECK_NAMES.filter((name) => config.checks[name] !== "off")
    .flatMap((name) => CATALOGUE[name].claim ?? []);
  const claims = readClaims(message, kinds);
  const current = currentTurn(context);
  const subagentsRunning = event.subagentsRunning ?? hasRunningSubagents(session);

  // A turn with subagents at work is not over. One with no tool call is not worth a survey of its
  // own, though the gate's is there to be used.
  const [lastCall] = activityOf(session);
  const hasDiff = !subagentsRunning &&
    (config.hooks["stop-verify"] !== "off" || lastCall?.at >= (current?.began ?? 0));
  let diffing: Promise<TurnChanges | undefined> | undefined;
  const changes = () =>
    diffing ??= hasDiff ? turnChanges(event, context) : Promise.resolve(undefined);

  const isSilencing = async () =>
    config.checks.silenced !== "off" &&
    unmentionedSilencings((await changes())?.diff ?? "", message).length > 0;
  if (claims.length === 0 && !await isSilencing()) {
    forgetChecks(session, { turn: 0, message, repeated });
    return [];
  }

  // Loaded only now: most stops need neither the record nor git.
  const { judgeClaims } = await import("../src/claims/verdicts.ts");
  const wasBlocked = repeated || current?.gateBlocked === true;
  return judgeClaims(
    claims,
    { event, host: context.host.name, machine, project, session, current, wasBlocked, changes },
    { levels: config.checks, canBlock, subagentsRunning },
  );
};
