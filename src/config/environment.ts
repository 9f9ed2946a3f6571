import type { Machine } from "../platform/machine.ts";
import { didYouMean } from "../platform/suggest.ts";
import { DEFAULT_CHECKS, DEFAULT_HOOKS, DEFAULT_RULES, SKIP_VARIABLE, VARIABLES } from "./model.ts";
import { apply, type Draft } from "./setting.ts";

const MODES = { enforce: "enforce", block: "enforce", audit: "audit" };

function switchTo(on: unknown, off: unknown): Record<string, unknown> {
  return { 1: on, 0: off, true: on, false: off, yes: on, no: off, on, off };
}

const CHECK_SWITCH = { ...switchTo("block", "off"), warn: "warn", block: "block" };
const SWITCH = switchTo(true, false);

/** What each text that a variable may hold means for the key that it sets. */
const valuesFor = (key: string): Record<string, unknown> =>
  /mode$/i.test(key) ? MODES : key.startsWith("checks.") ? CHECK_SWITCH : SWITCH;

const SKIPPABLE = { hooks: DEFAULT_HOOKS, checks: DEFAULT_CHECKS, rules: DEFAULT_RULES };

export function applyEnvironment(draft: Draft, machine: Machine): void {
  for (const [source, key] of Object.entries(VARIABLES)) {
    const values = valuesFor(key);
    const text = machine.env(source)?.trim().toLowerCase();
    if (!text) continue;
    if (Object.hasOwn(values, text)) apply(draft, { key, value: values[text], source });
    else {
      const known = Object.keys(values);
      const message = `"${text}" is not one of ${known.join(", ")}.${didYouMean(text, known)}`;
      draft.problems.push({ source, message });
    }
  }
  const source = SKIP_VARIABLE;
  for (const name of machine.env(source)?.toLowerCase().match(/[^\s,]+/g) ?? []) {
    const group = Object.entries(SKIPPABLE).find(([, names]) => Object.hasOwn(names, name))?.[0];
    if (group) apply(draft, { key: `${group}.${name}`, value: "off", source });
    else {
      const suggestion = didYouMean(name, Object.values(SKIPPABLE).flatMap(Object.keys));
      draft.problems.push({ source, message: `"${name}" is no hook, check or rule.${suggestion}` });
    }
  }
}
