import type { Config, RuleName } from "../config/model.ts";
import type { Verdict } from "../hosts/event.ts";
import { clip, printable } from "../platform/text.ts";

const MAX_SHOWN = 5;

export interface Denial {
  readonly rule: RuleName;
  /** A sentence: what would be lost. */
  readonly harm: string;
  /** A sentence or two: the safer way. */
  readonly instead: string;
}

/** One verdict a rule, at the level that the config gives that rule. */
export function denialVerdicts(
  denials: readonly Denial[],
  config: Config,
  byHand: string = "run it",
): Verdict[] {
  const rules = [...new Set(denials.map(({ rule }) => rule))];
  return rules.filter((rule) => config.rules[rule] !== "off").map((rule) => {
    const own = denials.filter((denial) => denial.rule === rule);
    const harms = sentences(own.map(({ harm }) => harm));
    if (config.rules[rule] === "warn") {
      return { kind: "warn", rule, text: `Clawback let this through (${rule}): ${harms}` };
    }
    const instead = sentences(own.map((denial) => denial.instead));
    const text = `Clawback denied this (${rule}): ${harms} ${instead} ` +
      `If it is really needed, ask the user, who can ${byHand} or allow it in Clawback's config.`;
    return { kind: "block", rule, text };
  });
}

function sentences(all: readonly string[]): string {
  const distinct = [...new Set(all)];
  const shown = distinct.slice(0, MAX_SHOWN).map((text) => printable(clip(text, 600)));
  const rest = distinct.length - shown.length;
  return [...shown, ...rest > 0 ? [`(${rest} more.)`] : []].join(" ");
}
