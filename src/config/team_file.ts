// A project's own file tightens at once. What loosens or runs something waits for the user's trust.
import type { Machine } from "../platform/machine.ts";
import { dirname } from "../platform/paths.ts";
import { configFile } from "../state/home.ts";
import type { ConfigFile } from "./file.ts";
import { anchorPattern } from "./patterns.ts";
import { apply, type Draft, loosens, type Setting, valueAt } from "./setting.ts";
import { hasTrustedChecks, isTrusted, isUserOnly, needsTrust } from "./trust.ts";

/** These run programs or store data, so a project cannot undo the user's "off". */
const STAYS_OFF = /^hooks\.(post-edit|stop-verify|test-gate|reinject|notification|journal)$/;

export async function applyTeamFile(
  draft: Draft,
  machine: Machine,
  file: ConfigFile,
): Promise<void> {
  const source = file.path;
  draft.problems.push(...file.problems);
  const usersOwn = [
    ...file.projects.slice(0, 1).map(({ line }) => ({ key: "projects", line })),
    ...file.settings.filter(isUserOnly),
  ];
  for (const { key, line } of usersOwn) {
    const message = `"${key}" is ignored in a project's file. It belongs in your own ${
      configFile(machine)
    }.`;
    draft.problems.push({ source, line, key, message });
  }

  let waiting = isTrusted(machine, file) ? [] : file.settings.filter(needsTrust);
  if (waiting.length > 0 && await hasTrustedChecks(machine, file)) {
    waiting = waiting.filter(({ key }) => key !== "extraChecks");
  }
  if (waiting.length > 0) {
    const [{ key, line }] = waiting;
    const keys = waiting.map(({ key }) => `"${key}"`).join(", ");
    const message = `ignored until you read the file and run "clawback trust": ${keys}.`;
    const hasChecks = waiting.some(({ key }) => key === "extraChecks" || key === "customStack");
    draft.problems.push({
      source,
      line,
      key,
      message,
      untrusted: hasChecks ? "checks" : "settings",
    });
  }
  for (const setting of file.settings) {
    if (isUserOnly(setting) || waiting.includes(setting) || isOutranked(setting, draft)) continue;
    apply(draft, anchored(setting, dirname(source)));
  }
}

/** What someone has set before this file, it can only tighten. */
function isOutranked(setting: Setting, { config, origins }: Draft): boolean {
  const { key, value } = setting;
  if (Array.isArray(value) || !origins.has(key)) return false;
  return loosens(setting, config) || (STAYS_OFF.test(key) && valueAt(config, key) === "off");
}

function anchored(setting: Setting, folder: string): Setting {
  const { key, value } = setting;
  if (key === "customStack") return { ...setting, value: { ...value as object, folder } };
  if (!key.endsWith("Paths")) return setting;
  return { ...setting, value: (value as string[]).map((each) => anchorPattern(each, folder)) };
}
