import { type Config, DEFAULT_RULES, type Level, LEVELS, type RuleName } from "../config/model.ts";
import type { Verdict } from "../hosts/event.ts";
import { clip, printable } from "../platform/text.ts";

const MAX_SHOWN = 5;

export interface Denial {
  readonly rule: RuleName;
  /** A sentence: what would be lost. */
  readonly harm: string;
  /** A sentence or two: the safer way. */
  readonly instead: string;
  /** For a finding that is milder than its rule's default. It holds until someone sets the rule. */
  readonly level?: Exclude<Level, "block">;
  /** Whether `clawback undo` could bring back what is lost. Unset where nothing is lost. */
  readonly undoable?: boolean;
}

export function levelOf({ rule, level }: Pick<Denial, "rule" | "level">, config: Config): Level {
  const isSet = config.setRules.includes(rule) || config.rules[rule] !== DEFAULT_RULES[rule];
  const inForce = isSet ? config.rules[rule] : level ?? config.rules[rule];
  // One careless yes would switch off every other rule.
  return rule === "self-protection" && inForce === "ask" ? "block" : inForce;
}

/** The first of the findings at the highest level, unless that is `off`. */
export function strictest(denials: readonly Denial[], config: Config): Denial | undefined {
  const at = (level: Level) => denials.find((denial) => levelOf(denial, config) === level);
  return LEVELS.slice(1).map(at).findLast(Boolean);
}

/** One verdict a rule, on its strictest findings. */
export function denialVerdicts(
  denials: readonly Denial[],
  config: Config,
  byHand: string = "run it",
): Verdict[] {
  return [...new Set(denials.map(({ rule }) => rule))].flatMap((rule): Verdict[] => {
    const all = denials.filter((denial) => denial.rule === rule);
    const worst = strictest(all, config);
    if (!worst) return [];
    const level = levelOf(worst, config);
    const own = all.filter((denial) => levelOf(denial, config) === level);
    const harms = sentences(own.map(({ harm }) => harm));
    if (level === "warn") {
      return [{ kind: "warn", rule, text: `Clawback let this through (${rule}): ${harms}` }];
    }
    const instead = sentences(own.map((denial) => denial.instead));
    const question = { text: harms + prospectOfUndo(own), instead };
    if (level === "ask") return [{ kind: "ask", rule, ...question }];
    const text = `Clawback denied this (${rule}): ${harms} ${instead} ` +
      `If it is really needed, ask the user, who can ${byHand} or allow it in Clawback's config.`;
    const isFirm = rule === "self-protection" || config.setRules.includes(rule);
    return [{ kind: "block", rule, text, asQuestion: isFirm ? undefined : question }];
  });
}

function prospectOfUndo(denials: readonly Denial[]): string {
  if (denials.some(({ undoable }) => undoable === false)) return " Undo could not bring this back.";
  return denials.some(({ undoable }) => undoable) ? " `clawback undo` could bring this back." : "";
}

function sentences(all: readonly string[]): string {
  const distinct = [...new Set(all)];
  const shown = distinct.slice(0, MAX_SHOWN).map((text) => printable(clip(text, 600)));
  const rest = distinct.length - shown.length;
  return [...shown, ...rest > 0 ? [`(${rest} more.)`] : []].join(" ");
}
