// What can keep Codex from running hooks that are registered.
import { readText, realPath } from "../../platform/files.ts";
import { asObject, type JsonObject } from "../../platform/json.ts";
import { ancestors, isWithin, join, normalize } from "../../platform/paths.ts";
import { repositoryRoot } from "../../platform/repository.ts";
import { parseToml } from "../../platform/toml.ts";
import { managedFolder } from "./managed_folder.ts";
import { featureTableOf } from "./requirements.ts";
import { type Trust, trustOf } from "./trust.ts";
import type { Registration } from "../setup/registration.ts";
import type { Surroundings } from "../setup/setup.ts";
import { type Diagnosis, fault, ok } from "../setup/diagnosis.ts";

const REVIEW = `start "codex" and trust them at "Hooks need review", or under /hooks`;
const DISTRUST: Readonly<Record<Exclude<Trust, "trusted">, [state: string, fix: string]>> = {
  untrusted: ["untrusted until you review them", REVIEW],
  modified: ["modified since you trusted them", REVIEW],
  disabled: ["disabled", `start "codex" and enable them under /hooks`],
};

/** The project's own config files, outermost first. They load only once the project is trusted. */
function projectConfigs(config: JsonObject, cwd: string): string[] {
  const root = repositoryRoot(cwd) ?? cwd;
  const isTrusted = Object.entries(asObject(config.projects)).some(([path, project]) =>
    asObject(project).trust_level === "trusted" &&
    [root, cwd].some((folder) => realPath(folder) === realPath(normalize(path)))
  );
  const folders = isTrusted ? [...ancestors(cwd)].filter((folder) => isWithin(root, folder)) : [];
  return folders.reverse().map((folder) => join(folder, ".codex/config.toml"));
}

function featureSwitch(paths: readonly string[]): Diagnosis[] {
  const last = paths.flatMap((path) => {
    const settings = parseToml(readText(path)) ?? {};
    const features = asObject(settings[featureTableOf(settings)]);
    const key = ["hooks", "codex_hooks"].find((name) => name in features);
    return key ? [{ path, key, on: features[key] !== false }] : [];
  }).at(-1);
  if (!last || last.on) return [];
  const message = `"${last.key} = false" under [features] in ${last.path} switches every hook off`;
  return [fault(message, "remove that line")];
}

export function managedObstacles(folder: string): Diagnosis[] {
  const path = join(folder, "requirements.toml");
  if (parseToml(readText(path))?.allow_managed_hooks_only !== true) return featureSwitch([path]);
  const message = `"allow_managed_hooks_only" in ${path} switches your hooks off`;
  return [fault(message, "ask your administrator to allow Clawback's hooks")];
}

export async function obstacles(
  folder: string,
  ours: readonly Registration[],
  { machine, cwd }: Surroundings,
  isManaged?: boolean,
): Promise<Diagnosis[]> {
  const path = join(folder, "config.toml");
  const config = parseToml(readText(path) ?? "");
  if (!config) {
    return [fault(`${path} is not valid TOML, so Codex loads no hook`, `run "codex" for the line`)];
  }
  const states = await Promise.all(ours.map((entry) => trustOf(entry, folder, config, machine)));
  const distrusted = Object.entries(DISTRUST).flatMap(([state, [words, fix]]) => {
    const events = ours.filter((_, i) => states[i] === state).map(({ event }) => event);
    const which = events.length === ours.length ? "" : ` for ${events.join(", ")}`;
    const message = `Codex skips Clawback's hooks${which}: they are ${words}`;
    return events.length > 0 ? [fault(message, fix)] : [];
  });
  const managed = managedFolder(machine);
  const configs = [join(managed, "config.toml"), path, ...projectConfigs(config, cwd)];
  if (isManaged) return featureSwitch([...configs, join(managed, "requirements.toml")]);
  return [
    ...distrusted.length > 0 ? distrusted : [ok("you have trusted Clawback's hooks")],
    ...featureSwitch(configs),
    ...managedObstacles(managed),
  ];
}
