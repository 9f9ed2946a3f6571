// What the config gets wrong, and what it switches off.
import {
  DEFAULT_CONFIG,
  describeProblem,
  type LoadedConfig,
  OUR_VARIABLES,
} from "../../src/config/model.ts";
import { valueAt } from "../../src/config/setting.ts";
import { type Diagnosis, fault, note, ok } from "../../src/hosts/setup/diagnosis.ts";

export function configMistakes({ problems }: LoadedConfig): Diagnosis[] {
  return problems.map((problem) =>
    note(
      describeProblem(problem),
      problem.untrusted ? `read it, then run "clawback trust" in that folder` : "correct it",
    )
  );
}

export function examineConfig(loaded: LoadedConfig): Diagnosis[] {
  const mistakes = configMistakes(loaded);
  return [...mistakes.length > 0 ? mistakes : [ok("no mistakes")], ...silencers(loaded)];
}

/** A choice made in a file is a note. A variable is easily left set, and shows nowhere. */
export function silencers({ config, origins }: LoadedConfig): Diagnosis[] {
  return [...origins].flatMap(([key, sources]) => {
    const [value, usual] = [valueAt(config, key), valueAt(DEFAULT_CONFIG, key)];
    const isWeaker = value === "audit" || value === "off" || usual === "block" ||
      (usual === "ask" && value === "warn");
    if (value === usual || !isWeaker) return [];
    const source = sources.at(-1) ?? "";
    const effect = key === "mode" ? ", so nothing is blocked" : "";
    const message = `${source} sets ${key} to "${value}"${effect}`;
    const stopsHook = key === "mode" || key.startsWith("hooks.");
    if (OUR_VARIABLES.exec(source)?.[0] !== source) return [note(message)];
    return [(stopsHook ? fault : note)(message, `unset ${source}`)];
  });
}
