import { managedFolder } from "./managed_folder.ts";
import { MANAGED } from "./managed.ts";
import { dropReason, NO_HOOK_MODES } from "./schema.ts";
import { readObject } from "../../platform/files.ts";
import { asObject, asStrings, type JsonObject } from "../../platform/json.ts";
import type { Machine } from "../../platform/machine.ts";
import { dirname, join } from "../../platform/paths.ts";
import { findProgram } from "../../platform/process.ts";
import { repositoryRoot } from "../../platform/repository.ts";
import {
  type HookShell,
  presentShells,
  type Setup,
  SHARED_EVENTS,
  SHARED_SAMPLES,
  type Surroundings,
} from "../setup/setup.ts";
import { type Diagnosis, fault, note } from "../setup/diagnosis.ts";

const SETTINGS_FILE = "settings.json";

interface Layer {
  readonly path: string;
  readonly settings: JsonObject;
}

const readLayer = (path: string): Layer => ({
  path,
  settings: readObject(path),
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

export function managedObstacles(folder: string, isManaged = false): Diagnosis[] {
  const layers = MANAGED.jsonFiles(folder).map(readLayer);
  const againstUsers = ["allowManagedHooksOnly", "strictPluginOnlyCustomization"];
  return ["disableAllHooks", ...isManaged ? [] : againstUsers]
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

function obstacles(
  folder: string,
  { machine, cwd }: Surroundings,
  isManaged?: boolean,
): Diagnosis[] {
  const user = readLayer(join(folder, SETTINGS_FILE));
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
    ...isManaged ? [] : switched,
    ...variableObstacles(user, machine),
    ...managedObstacles(managedFolder(machine), isManaged),
  ];
}

/** The user's settings can set these variables too. A project's cannot. */
function variableObstacles({ path, settings }: Layer, machine: Machine): Diagnosis[] {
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
function gitBash(machine: Machine): HookShell[] {
  const git = findProgram("git", machine);
  // Git Bash's own PATH leads to `mingw64/bin/git.exe`, and any other to `cmd/git.exe`.
  const folders = git ? ["../bin", "../../bin"].map((up) => join(dirname(git), up)) : [];
  const path = machine.env("CLAUDE_CODE_GIT_BASH_PATH") ?? findProgram("bash", machine, folders);
  return path ? [{ name: "bash", path }] : [];
}

export const SETUP: Setup = {
  isOptional: false,
  folderVariable: "CLAUDE_CONFIG_DIR",
  hooksFile: SETTINGS_FILE,
  guidanceFile: "CLAUDE.md",
  events: { ...SHARED_EVENTS, PostToolUseFailure: 30, Notification: 30, SessionEnd: 30 },
  // Never the exec form, whose `args` older versions drop without a word. On Windows the shell is
  // Git Bash if there is one and else PowerShell, which can change after we are installed.
  dialect: ({ os }) => os === "windows" ? "bash-or-powershell" : "posix",
  // The first to pass `args` on, and the first to hand over the final message at a stop.
  oldestVersion: (ours) => ours.some(({ handler }) => handler.args) ? "2.1.139" : "2.1.47",
  dropReason,
  obstacles: (folder, _ours, here, isManaged) => obstacles(folder, here, isManaged),
  variables: (folder, { cwd }) => ({
    values: Object.assign(
      {},
      ...[readLayer(join(folder, SETTINGS_FILE)), ...projectLayers(cwd)].map(({ settings }) =>
        asObject(settings.env)
      ),
    ),
    where: `under "env" in the settings of Claude Code`,
  }),
  launch: ({ command, args }) => ({
    command: String(command),
    args: Array.isArray(args) ? asStrings(args) : undefined,
  }),
  shells: (_command, machine) =>
    machine.os === "windows"
      ? [...gitBash(machine), ...presentShells(["pwsh", "powershell"], machine)]
      : presentShells(["sh", "bash"], machine),
  samples: {
    ...SHARED_SAMPLES,
    write: (file_path) => ({ tool_name: "Write", tool_input: { file_path, content: "A=1\n" } }),
  },
};
