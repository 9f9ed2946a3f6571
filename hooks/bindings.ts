import type { Config, HookName } from "../src/config/model.ts";
import type { Action, Event } from "../src/hosts/event.ts";
import { exists } from "../src/platform/files.ts";
import { isPlainlyHarmless, plainPurposeOf } from "../src/shell/mod.ts";
import type { Hook } from "./hook.ts";
import * as protectFiles from "./protect_files.ts";
import * as trackCalls from "./track_calls.ts";

export interface Binding {
  /** A hook that the config can turn off, or bookkeeping that other hooks rely on. */
  readonly name: HookName | "tracking" | "housekeeping";
  readonly events: readonly Event["kind"][];
  /** Narrows tool events. */
  wants?(action: Action, config: Config): boolean;
  load(): { hook: Hook<Event["kind"]> } | Promise<{ hook: Hook<Event["kind"]> }>;
}

function bind<Kind extends Event["kind"]>(
  name: Binding["name"],
  events: readonly NoInfer<Kind>[],
  load: () => { hook: Hook<Kind> } | Promise<{ hook: Hook<Kind> }>,
  wants?: Binding["wants"],
): Binding {
  // The runner hands a hook only the events listed, which the signature has checked.
  return { name, events, wants, load: load as unknown as Binding["load"] };
}

const only = (...kinds: Action["kind"][]) => (action: Action) => kinds.includes(action.kind);

const mayWrite = (action: Action): boolean =>
  action.kind === "command" ? plainPurposeOf(action) !== "looks" : action.kind !== "read";
const checkAhead = () => import("./check_ahead.ts");
/** Every call comes by here, and most sessions have no slow linter. */
const deliverLateFindings: Hook<"after-tool"> = async (event, context) =>
  exists(`${context.session.folder}/late`)
    ? (await import("./late_findings.ts")).hook(event, context)
    : [];

/** They run in this order. All but the most frequent are loaded only when their event comes. */
export const BINDINGS: readonly Binding[] = [
  bind("protect-files", ["before-tool"], () => protectFiles, only("edit")),
  bind(
    "shell-guard",
    ["before-tool"],
    () => import("./shell_guard.ts"),
    (action, config) => action.kind === "command" && !isPlainlyHarmless(action, config),
  ),
  bind("read-guard", ["before-tool"], () => import("./read_guard.ts"), only("read")),
  bind(
    "stop-verify",
    ["before-tool"],
    () => import("./before_push.ts"),
    (action) =>
      action.kind === "command" &&
      (plainPurposeOf(action) === "unknown" ||
        /\b(push|create)\b/.test(action.text) && mayWrite(action)),
  ),
  // After the guards, which may deny the call, and before the formatter, which may be interrupted.
  bind("tracking", ["before-tool", "after-tool"], () => trackCalls),
  bind("post-edit", ["after-tool"], () => import("./post_edit.ts"), only("edit")),
  bind("tracking", ["after-tool"], () => ({ hook: trackCalls.afterFormatter }), only("edit")),
  bind("tracking", ["after-tool"], () => ({ hook: trackCalls.afterKeptCall })),
  bind("ui-guard", ["after-tool"], () => import("./ui_guard.ts"), only("edit")),
  bind("post-edit", ["after-tool"], () => ({ hook: deliverLateFindings })),
  bind(
    "stop-verify",
    ["after-tool"],
    checkAhead,
    (action, config) => config.background && mayWrite(action),
  ),
  bind(
    "stop-verify",
    ["before-tool"],
    async () => ({ hook: (await checkAhead()).giveWay }),
    (action, config) =>
      config.extraChecks.some(({ background }) => background) && action.kind === "command" &&
      mayWrite(action),
  ),
  bind("claim-check", ["stop"], () => import("./claim_check.ts")),
  bind("stop-verify", ["stop"], () => import("./stop_verify.ts")),
  bind("test-gate", ["stop"], () => import("./test_gate.ts")),
  // After the judges of a stop, any of which may prolong the turn.
  bind(
    "tracking",
    ["session-start", "prompt", "interrupt", "subagent-start", "subagent-stop", "stop"],
    () => import("./track_turn.ts"),
  ),
  bind("tracking", ["session-start", "prompt", "stop"], () => import("./track_undo.ts")),
  bind("reinject", ["session-start"], () => import("./reinject.ts")),
  bind("notification", ["attention", "stop"], () => import("./notification.ts")),
  bind("housekeeping", ["session-start", "stop"], () => import("./housekeeping.ts")),
];
