import { lines, paint } from "../../cli/terminal.ts";
import type { Config, HookName } from "../../config/model.ts";
import { type Denial, denialVerdicts } from "../../protection/denial.ts";

export interface Explanation {
  readonly json: object;
  readonly text: string;
}

export interface GuardVerdict {
  readonly verdict: "allow" | "warn" | "ask" | "deny";
  readonly rules: readonly string[];
  /** What the agent, or for a warning the user, would be told. */
  readonly messages: readonly string[];
  /** Why the config keeps a denial from being enforced. */
  readonly note?: string;
}

/** What a guard would answer, at the level that the config gives it. */
export function verdictOf(
  denials: readonly Denial[],
  hook: HookName,
  config: Config,
): GuardVerdict {
  const verdicts = denialVerdicts(denials, config);
  const found = {
    rules: verdicts.map(({ rule }) => rule),
    messages: verdicts.map(({ text, instead }) => instead ? `${text} ${instead}` : text),
  };
  if (verdicts.length === 0) return { verdict: "allow", ...found };
  const level = config.hooks[hook];
  if (level === "off") return { verdict: "allow", ...found, note: `${hook} is off.` };
  if (config.mode === "audit") {
    return { verdict: "allow", ...found, note: "In audit mode this is only recorded." };
  }
  if (level === "warn") return { verdict: "warn", ...found, note: `${hook} is set to warn.` };
  const blocks = verdicts.some(({ kind, asQuestion }) =>
    kind === "block" && !(level === "ask" && asQuestion)
  );
  const asks = verdicts.some(({ kind }) => kind !== "warn");
  return { verdict: blocks ? "deny" : asks ? "ask" : "warn", ...found };
}

const COLORS = { allow: "green", warn: "yellow", ask: "yellow", deny: "red" } as const;

export function describeVerdict({ verdict, rules, messages, note }: GuardVerdict): string {
  return lines(
    paint(COLORS[verdict], verdict) + (rules.length > 0 ? ` (${rules.join(", ")})` : ""),
    note && `  ${note} Otherwise:`,
    ...messages.map((message) => `  ${message}`),
  );
}
