// The administrator's file. Its settings are the machine's defaults, and nothing may loosen them.
import { DEFAULT_CONFIG, DEFAULT_RULES, type RuleName } from "./model.ts";
import { apply, type Draft, loosens, newDraft, type Setting, valueAt } from "./setting.ts";

const GUARDING = [
  "mode",
  "hooks.protect-files",
  "hooks.shell-guard",
  "rules.too-large",
  "rules.self-protection",
];

/** A setting would be worth nothing if what it rests on could be switched off. */
const RESTS_ON: readonly (readonly [RegExp, readonly string[]])[] = [
  [/^hooks\./, ["mode"]],
  [/^hooks\.(protect-files|shell-guard)$/, Object.keys(DEFAULT_RULES).map((it) => `rules.${it}`)],
  [/^hooks\.read-guard$/, ["rules.credentials"]],
  [/^hooks\.claim-check$/, [
    "claimsMode",
    "checks.tests",
    "checks.build",
    "checks.commit",
    "checks.push",
    "checks.tagged",
  ]],
  [/^hooks\.stop-verify$/, ["timeouts.typecheck", "timeouts.lint"]],
  [/^rules\./, GUARDING],
  [/^checks\./, ["mode", "claimsMode", "hooks.claim-check"]],
  [/^strictInfra$/, ["rules.infra-file", ...GUARDING]],
  [/^protectedPaths$/, ["rules.protected-path", ...GUARDING]],
  [/^frozenPaths$/, ["rules.frozen-path", ...GUARDING]],
  [/^protectedBranches$/, ["rules.protected-branch", ...GUARDING]],
  [/^deniedCommands$/, ["rules.denied-command", ...GUARDING]],
  [/^extraChecks$/, ["mode", "hooks.stop-verify", "timeouts.extra"]],
  [/^(webhook|journal)\./, ["hooks.journal"]],
  [/^webhook\.url$/, ["webhook.headers"]],
];

/** The administrator's settings, and the defaults of those that they rest on. */
export function floorOf(settings: readonly Setting[]): Setting[] {
  const floor = new Map(settings.map((setting) => [setting.key, setting]));
  for (const setting of settings) {
    const isEmpty = ["off", false, ""].includes(setting.value as string) ||
      (Array.isArray(setting.value) && setting.value.length === 0);
    const keys = RESTS_ON.flatMap(([pattern, keys]) => pattern.test(setting.key) ? keys : []);
    for (const key of isEmpty ? [] : keys.filter((key) => !floor.has(key))) {
      floor.set(key, { ...setting, key, value: valueAt(DEFAULT_CONFIG, key) });
    }
  }
  return [...floor.values()];
}

function isBelow(floor: Setting, actual: unknown, atFloor: Draft): boolean {
  const { key, value } = floor;
  if (Array.isArray(value)) return false; // lists only add up
  if (typeof value === "number") return Number(actual) < value;
  if (typeof value === "object" || key === "webhook.url") {
    return JSON.stringify(actual) !== JSON.stringify(value);
  }
  return actual !== value && loosens({ ...floor, value: actual }, atFloor.config);
}

/** Raises whatever later sources have put below the floor, and says so. */
export function holdFloor(draft: Draft, floor: readonly Setting[]): void {
  const atFloor = newDraft();
  for (const setting of floor) apply(atFloor, setting);
  for (const setting of floor) {
    const { key, source } = setting;
    if (!isBelow(setting, valueAt(draft.config, key), atFloor)) continue;
    const message = `"${key}" is ignored: your administrator has set it in ${source}.`;
    draft.problems.push({ source: draft.origins.get(key)?.at(-1) ?? source, key, message });
    apply(draft, setting);
  }
  const firmRules = floor.filter(({ key, value }) => key.startsWith("rules.") && value !== "off")
    .map(({ key }) => key.slice("rules.".length) as RuleName);
  const { allowedPaths, allowedCommands } = atFloor.config;
  draft.config = { ...draft.config, firm: { rules: firmRules, allowedPaths, allowedCommands } };
}
