import { dropReason as schemaFault } from "../../src/hosts/codex/schema.ts";
import { readText, realPath } from "../../src/platform/files.ts";
import { asObject, type JsonObject } from "../../src/platform/json.ts";
import { ancestors, isWithin, join, normalize } from "../../src/platform/paths.ts";
import { repositoryRoot } from "../../src/platform/repository.ts";
import { parseToml } from "../../src/platform/toml.ts";
import { decode, encodingOf, hasStrayBytes } from "../files/encoding.ts";
import { blocksOf } from "../guidance.ts";
import type { Entry } from "../hooks_file.ts";
import { codexTarget, hasPowerShellAccount } from "../hosts/codex.ts";
import { guidancePath, type Profile } from "../hosts/target.ts";
import { commandOf, type Trust, trustOf } from "./codex_trust.ts";
import { type Examiner, type Place, presentShells } from "./examiner.ts";
import { fault, type Finding, note, ok } from "./finding.ts";

const REVIEW = `start "codex" and trust them at "Hooks need review", or under /hooks`;
const DISTRUST: Readonly<Record<Exclude<Trust, "trusted">, [state: string, fix: string]>> = {
  untrusted: ["untrusted until you review them", REVIEW],
  modified: ["modified since you trusted them", REVIEW],
  disabled: ["disabled", `start "codex" and enable them under /hooks`],
};

function dropReason(settings: JsonObject, bytes: Uint8Array): string | undefined {
  if (encodingOf(bytes) !== "utf-8" || hasStrayBytes(decode(bytes))) {
    return "it must be saved as UTF-8 without a byte order mark (BOM)";
  }
  return schemaFault(settings, decode(bytes));
}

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

function featureSwitch(paths: readonly string[]): Finding[] {
  const last = paths.flatMap((path) => {
    const features = asObject(parseToml(readText(path))?.features);
    const key = ["hooks", "codex_hooks"].find((name) => name in features);
    return key ? [{ path, key, on: features[key] !== false }] : [];
  }).at(-1);
  if (!last || last.on) return [];
  const message = `"${last.key} = false" under [features] in ${last.path} switches every hook off`;
  return [fault(message, "remove that line")];
}

export function managedObstacles(folder: string): Finding[] {
  const path = join(folder, "requirements.toml");
  if (parseToml(readText(path))?.allow_managed_hooks_only !== true) return featureSwitch([path]);
  const message = `"allow_managed_hooks_only" in ${path} switches your hooks off`;
  return [fault(message, "ask your administrator to allow Clawback's hooks")];
}

function hiddenGuidance(profile: Profile): Finding[] {
  const path = join(profile.folder, "AGENTS.override.md");
  const override = readText(path)?.trim();
  const isHidden = override && blocksOf(override).length === 0 &&
    blocksOf(readText(guidancePath(profile))).length > 0;
  const message = `${path} replaces AGENTS.md, so Codex does not see Clawback's guidance`;
  return isHidden ? [note(message, "remove it, or copy the block into it")] : [];
}

async function obstacles(
  profile: Profile,
  ours: readonly Entry[],
  { machine, cwd }: Place,
): Promise<Finding[]> {
  const path = join(profile.folder, "config.toml");
  const config = parseToml(readText(path) ?? "");
  if (!config) {
    return [fault(`${path} is not valid TOML, so Codex loads no hook`, `run "codex" for the line`)];
  }
  const states = await Promise.all(ours.map((entry) => trustOf(entry, profile, config, machine)));
  const distrusted = Object.entries(DISTRUST).flatMap(([state, [words, fix]]) => {
    const events = ours.filter((_, i) => states[i] === state).map(({ event }) => event);
    const which = events.length === ours.length ? "" : ` for ${events.join(", ")}`;
    const message = `Codex skips Clawback's hooks${which}: they are ${words}`;
    return events.length > 0 ? [fault(message, fix)] : [];
  });
  const managed = machine.os === "windows"
    ? normalize(`${machine.env("ProgramData") ?? "C:/ProgramData"}/OpenAI/Codex`)
    : "/etc/codex";
  return [
    ...distrusted.length > 0 ? distrusted : [ok("you have trusted Clawback's hooks")],
    ...featureSwitch([join(managed, "config.toml"), path, ...projectConfigs(config, cwd)]),
    ...managedObstacles(managed),
    ...hiddenGuidance(profile),
  ];
}

export const codexExaminer: Examiner = {
  target: codexTarget,
  // The first with hooks on by default, and with patches shown to them.
  oldestVersion: () => "0.124.0",
  dropReason,
  obstacles,
  variables: () => ({}),
  launch: (handler, machine) => ({ command: commandOf(handler, machine) }),
  shells(command, machine) {
    const isBare = !/["']/.test(command);
    if (machine.os !== "windows") {
      const more = isBare || hasPowerShellAccount(machine) ? ["pwsh" as const] : [];
      return presentShells(["sh", "bash", "zsh", ...more], machine);
    }
    const powerShells = presentShells(["pwsh", "powershell"], machine);
    const usesCmd = isBare || codexTarget.dialect(machine) === "cmd";
    return [...powerShells, ...presentShells(usesCmd ? ["cmd"] : [], machine)];
  },
  writeCall: (path) => ({
    tool_name: "apply_patch",
    tool_input: { command: `*** Begin Patch\n*** Add File: ${path}\n+A=1\n*** End Patch` },
  }),
};
