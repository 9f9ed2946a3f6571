import { dialogAnswers } from "../src/asking/dialogs.ts";
import type { Settlement } from "../src/asking/questions.ts";
import { type Config, GUARDS, type Level } from "../src/config/model.ts";
import type { Event, Reply, Verdict } from "../src/hosts/event.ts";
import { once } from "../src/platform/once.ts";
import { count, describeError } from "../src/platform/text.ts";
import { OutOfTime, withinTime } from "../src/platform/time_limit.ts";
import { denialVerdicts } from "../src/protection/denial.ts";
import { type HookError, isBlocked, type Ruling } from "../src/journal/entry.ts";
import { openTurn } from "../src/turn/mod.ts";
import type { Binding } from "./bindings.ts";
import type { HookContext } from "./hook.ts";

/** The hosts wait 30. */
const GUARD_SECONDS = 10;

type Context = Omit<HookContext, "turn" | "canBlock" | "blocked">;

export interface HookResults {
  readonly rulings: Ruling[];
  readonly errors: HookError[];
}

/** Runs every hook that applies. One that crashes costs only its own verdicts. */
export async function runHooks(
  bindings: readonly Binding[],
  event: Event,
  context: Context,
): Promise<HookResults> {
  const { config } = context;
  const turn = once(() => openTurn(event, context));
  const outcome: HookResults = { rulings: [], errors: [] };
  for (const { name, events, wants, load } of bindings) {
    const level = levelOf(name, config);
    if (level === "off" || !events.includes(event.kind)) continue;
    if (wants && "call" in event && !wants(event.call.action, config)) continue;
    const audit = config.mode === "audit" ||
      (name === "claim-check" && config.claimsMode === "audit");
    const canBlock = level !== "warn" && !audit;
    try {
      const blocked = await isHeldUp(event, outcome.rulings, context);
      const run = async () => (await load()).hook(event, { ...context, turn, canBlock, blocked });
      for (const verdict of await (GUARDS.includes(name) ? runGuard(run, config) : run())) {
        outcome.rulings.push(ruleOn(verdict, name, level, audit));
      }
    } catch (error) {
      outcome.errors.push({ hook: name, message: describeError(error) });
    }
  }
  return outcome;
}

const asking = () => import("../src/asking/questions.ts");

const questionsIn = (rulings: readonly Ruling[]): Ruling[] =>
  rulings.filter(({ kind, audited }) => kind === "ask" && !audited);

async function isHeldUp(
  event: Event,
  rulings: readonly Ruling[],
  context: Context,
): Promise<boolean> {
  if (isBlocked(rulings)) return true;
  const questions = questionsIn(rulings);
  if (event.kind !== "before-tool" || questions.length === 0) return false;
  return !await (await asking()).mayGoAhead(event, questions, context);
}

/** Puts the hooks' questions to the user, unless a denial has made them moot. */
export async function settleQuestions(
  event: Event,
  rulings: readonly Ruling[],
  context: Context,
): Promise<Settlement> {
  if (event.kind !== "before-tool") return { answers: dialogAnswers(event, context.session) };
  const questions = questionsIn(rulings);
  if (isBlocked(rulings) || questions.length === 0) return {};
  return (await asking()).settle(event, questions, context);
}

/** A guard that runs out of time stops the call, which the host would otherwise let through. */
async function runGuard(
  run: () => Promise<readonly Verdict[]>,
  config: Config,
): Promise<readonly Verdict[]> {
  try {
    return await withinTime(GUARD_SECONDS * 1000, run);
  } catch (error) {
    if (!(error instanceof OutOfTime)) throw error;
    const patterns = config.protectedPaths.length + config.deniedCommands.length;
    const cause = patterns > 0 ? `, with ${count(patterns, "pattern")} in Clawback's config` : "";
    return denialVerdicts([{
      rule: "too-large",
      harm: `What this would do could not be checked within ${GUARD_SECONDS} seconds${cause}.`,
      instead: "Split it into smaller steps.",
    }], config);
  }
}

function levelOf(name: Binding["name"], config: Config): Level {
  return name === "tracking" || name === "housekeeping" ? "warn" : config.hooks[name];
}

function ruleOn(verdict: Verdict, hook: string, level: Level, audit: boolean): Ruling {
  const { kind, rule, asQuestion } = verdict;
  const stops = kind === "block" || kind === "ask";
  const ruling: Ruling = level === "ask" && asQuestion
    ? { hook, kind: "ask", rule, ...asQuestion }
    : { hook, ...verdict };
  if (audit && (stops || (kind === "warn" && hook === "claim-check"))) {
    return { ...ruling, audited: true };
  }
  if (!stops || level !== "warn") return ruling;
  const text = `${hook} is set to warn, so this was not enforced:\n${verdict.text}`;
  return { hook, kind: "warn", rule, text };
}

/** All that the model or the user is to hear, as one message each. */
export function mergeRulings(rulings: readonly Ruling[], settled: Reply = {}): Reply {
  const reply = { ...settled };
  for (const { kind, text, audited } of rulings) {
    if (kind === "note" || kind === "ask" || audited) continue;
    reply[kind] = reply[kind] === undefined ? text : `${reply[kind]}\n\n${text}`;
  }
  return reply;
}
