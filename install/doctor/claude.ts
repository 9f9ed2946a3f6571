import { dropReason, NO_HOOK_MODES } from "../../src/hosts/claude/schema.ts";
import { listDirectory, readText } from "../../src/platform/files.ts";
import { asObject, asStrings, type JsonObject, parseJson } from "../../src/platform/json.ts";
import type { Machine } from "../../src/platform/machine.ts";
import { dirname, join, normalize } from "../../src/platform/paths.ts";
import { findProgram } from "../../src/platform/process.ts";
import { repositoryRoot } from "../../src/platform/repository.ts";
import { claudeTarget } from "../hosts/claude.ts";
import { hooksPath, type Profile } from "../hosts/target.ts";
import { type Examiner, type Place, presentShells, type Shell } from "./examiner.ts";
import { fault, type Finding, note } from "./finding.ts";

const MANAGED_FOLDERS = {
  linux: "/etc/claude-code",
  darwin: "/Library/Application Support/ClaudeCode",
  windows: "C:/Program Files/ClaudeCode",
} as const;

interface Layer {
  readonly path: string;
  readonly settings: JsonObject;
}

const readLayer = (path: string): Layer => ({
  path,
  settings: asObject(parseJson(readText(path))),
});

/** The files that load for a session that starts in `folder`, weakest first. */
function projectLayers(folder: string): Layer[] {
  const paths = new Set([
    join(folder, ".claude/settings.json"),
    join(repositoryRoot(folder) ?? folder, ".claude/settings.local.json"),
    join(folder, ".claude/settings.local.json"),
  ]);
  return [...paths].map(readLayer).filter(({ settings }) => !dropReason(settings));
}

export function managedObstacles(folder: string): Finding[] {
  const parts = listDirectory(join(folder, "managed-settings.d")).map(({ name }) => name)
    .filter((name) => /^[^.].*\.json$/.test(name)).sort();
  const layers = ["managed-settings.json", ...parts.map((name) => `managed-settings.d/${name}`)]
    .map((name) => readLayer(join(folder, name)));
  return ["disableAllHooks", "allowManagedHooksOnly", "strictPluginOnlyCustomization"]
    .flatMap((key) => {
      const layer = layers.findLast(({ settings }) => key in settings);
      const value = layer?.settings[key];
      if (value !== true && !asStrings(value).includes("hooks")) return [];
      const message = `"${key}" in ${layer?.path} switches your hooks off`;
      return [fault(message, "ask your administrator to allow Clawback's hooks")];
    });
}

function disablingLayer(layers: readonly Layer[]): Layer | undefined {
  const layer = layers.findLast(({ settings }) => "disableAllHooks" in settings);
  return layer?.settings.disableAllHooks === true ? layer : undefined;
}

function obstacles(profile: Profile, { machine, cwd }: Place): Finding[] {
  const user = readLayer(hooksPath(profile));
  // A project cannot switch back on what the user has switched off.
  const here = [[user], projectLayers(cwd)].map(disablingLayer);
  const atRoot = disablingLayer(projectLayers(repositoryRoot(cwd) ?? cwd));
  const paths = new Set([...here, atRoot].flatMap((layer) => layer?.path ?? []));
  const switched = [...paths].map((path) => {
    const message = `"disableAllHooks" in ${path} switches every hook off`;
    return here.some((layer) => layer?.path === path)
      ? fault(message, "remove that setting")
      : note(`${message} in sessions that start in the repository's root`, "remove that setting");
  });
  return [
    ...switched,
    ...variableObstacles(user, machine),
    ...managedObstacles(MANAGED_FOLDERS[machine.os]),
  ];
}

/** The user's settings can set these variables too. A project's cannot. */
function variableObstacles({ path, settings }: Layer, machine: Machine): Finding[] {
  const lookUp = (name: string) => {
    const stored = asObject(settings.env)[name];
    const where = stored === undefined ? "" : ` under "env" in ${path}`;
    return { value: String(stored ?? machine.env(name) ?? ""), isSet: `${name} is set${where}` };
  };
  const modes = NO_HOOK_MODES.map(lookUp).filter(({ value }) => /^(1|true|yes|on)$/i.test(value))
    .map(({ isSet }) => fault(`${isSet}, which switches every hook off`, "unset it"));
  const prefix = lookUp("CLAUDE_CODE_SHELL_PREFIX");
  const wrapped = `${prefix.isSet}, so hooks start through that program, which was not tried`;
  return [...modes, ...prefix.value ? [note(wrapped)] : []];
}

/** Not the `bash` on PATH, which on Windows is often WSL's. */
function gitBash(machine: Machine): Shell[] {
  const git = findProgram("git", machine);
  const path = machine.env("CLAUDE_CODE_GIT_BASH_PATH") ??
    (git && findProgram("bash", machine, [normalize(join(dirname(git), "../bin"))]));
  return path ? [{ name: "bash", path }] : [];
}

export const claudeExaminer: Examiner = {
  target: claudeTarget,
  // The first to pass `args` on, and the first to hand over the final message at a stop.
  oldestVersion: (ours) => ours.some(({ handler }) => handler.args) ? "2.1.139" : "2.1.47",
  dropReason,
  obstacles: (profile, _ours, place) => Promise.resolve(obstacles(profile, place)),
  variables: (profile, { cwd }) =>
    Object.assign(
      {},
      ...[readLayer(hooksPath(profile)), ...projectLayers(cwd)]
        .map(({ settings }) => asObject(settings.env)),
    ),
  launch: ({ command, args }) => ({
    command: String(command),
    args: Array.isArray(args) ? asStrings(args) : undefined,
  }),
  shells: (_command, machine) =>
    machine.os === "windows"
      ? [...gitBash(machine), ...presentShells(["pwsh", "powershell"], machine)]
      : presentShells(["sh", "bash"], machine),
  writeCall: (path) => ({ tool_name: "Write", tool_input: { file_path: path, content: "A=1\n" } }),
};
