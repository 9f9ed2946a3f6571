import { isFile, readText, realPath } from "../../platform/files.ts";
import { asObject } from "../../platform/json.ts";
import { ancestors, dirname, isWithin, join, normalize } from "../../platform/paths.ts";
import { type Diagnosis, fault, note } from "../setup/diagnosis.ts";
import {
  BASH_OR_POWERSHELL,
  type Setup,
  SHARED_EVENTS,
  type Surroundings,
} from "../setup/setup.ts";
import { disablesUs, settingsIn, variablesIn } from "./settings.ts";

const SETTINGS_FILE = "settings.json";
const SYSTEM_FOLDERS = {
  linux: "/etc/gemini-cli",
  darwin: "/Library/Application Support/GeminiCli",
  windows: "C:/ProgramData/gemini-cli",
} as const;

function obstacles(folder: string, here: Surroundings): Diagnosis[] {
  const { machine, cwd } = here;
  const system = normalize(
    machine.env("GEMINI_CLI_SYSTEM_SETTINGS_PATH") ??
      join(SYSTEM_FOLDERS[machine.os], SETTINGS_FILE),
  );
  // Weakest first.
  const paths = [
    join(dirname(system), "system-defaults.json"),
    join(folder, SETTINGS_FILE),
    join(cwd, ".gemini", SETTINGS_FILE),
    system,
  ];
  const layers = [...new Set(paths)].map((path) => ({
    path,
    settings: settingsIn(readText(path)),
  }));
  const deciding = (...keys: string[]) =>
    layers.map(({ path, settings }) => ({
      path,
      value: keys.reduce<unknown>((value, key) => asObject(value)[key], settings),
    }))
      .findLast(({ value }) => value !== undefined);
  const enabled = deciding("hooksConfig", "enabled");
  const asksForTrust = deciding("security", "folderTrust", "enabled")?.value !== false;
  return [
    ...enabled?.value === false
      ? [
        fault(
          `"hooksConfig.enabled" in ${enabled.path} switches every hook off`,
          "remove that setting",
        ),
      ]
      : [],
    ...layers.filter(({ settings }) => disablesUs(settings)).map(({ path }) =>
      fault(`"hooksConfig.disabled" in ${path} names Clawback's hooks`, "take them off that list")
    ),
    ...distrust(folder, asksForTrust, here),
  ];
}

function distrust(
  folder: string,
  asksForTrust: boolean,
  { machine, cwd }: Surroundings,
): Diagnosis[] {
  const effect = "so Gemini CLI runs no hook here";
  const switches = { GEMINI_RESTRICTED_MODE: "true", GEMINI_CLI_TRUST_WORKSPACE: "false" };
  const [name] = Object.entries(switches).find(([name, value]) => machine.env(name) === value) ??
    [];
  if (name) return [fault(`${name} makes every folder untrusted, ${effect}`, "unset it")];
  if (!asksForTrust || machine.env("GEMINI_CLI_TRUST_WORKSPACE") === "true") return [];

  const path = machine.env("GEMINI_CLI_TRUSTED_FOLDERS_PATH") ??
    join(folder, "trustedFolders.json");
  const [, level] = Object.entries(settingsIn(readText(path)))
    .filter(([rule, level]) =>
      isWithin(
        realPath(level === "TRUST_PARENT" ? dirname(normalize(rule)) : normalize(rule)),
        realPath(cwd),
      )
    )
    .sort(([a], [b]) => b.length - a.length)[0] ?? [];
  const fix = `start "gemini" here, and trust the folder`;
  if (level === "DO_NOT_TRUST") {
    return [fault(`${path} distrusts this folder, ${effect}`, `${fix} under /permissions`)];
  }
  return level ? [] : [note(`this folder is not trusted yet, ${effect}`, fix)];
}

function variables(folder: string, { cwd }: Surroundings) {
  const path = [...ancestors(cwd), dirname(folder)].flatMap((
    each,
  ) => [join(each, ".gemini/.env"), join(each, ".env")]).find(isFile);
  return {
    values: variablesIn(path && readText(path)),
    where: `in ${path}, which Gemini CLI reads`,
  };
}

const inMilliseconds = (seconds: Record<string, number>) =>
  Object.fromEntries(Object.entries(seconds).map(([event, timeout]) => [event, timeout * 1000]));

export const SETUP: Setup = {
  ...BASH_OR_POWERSHELL,
  isOptional: true,
  folderVariable: "GEMINI_CLI_HOME",
  hooksFile: SETTINGS_FILE,
  allowsComments: true,
  guidanceFile: "GEMINI.md",
  // Not PreCompress, which fires before every request to the model.
  events: inMilliseconds({
    SessionStart: SHARED_EVENTS.SessionStart,
    BeforeAgent: SHARED_EVENTS.UserPromptSubmit,
    BeforeTool: SHARED_EVENTS.PreToolUse,
    AfterTool: SHARED_EVENTS.PostToolUse,
    AfterAgent: SHARED_EVENTS.Stop,
    Notification: 30,
    SessionEnd: 30,
  }),
  handlerFields: { name: "clawback" },
  // At 1 it warns that the program is missing, and goes on.
  failOpen: "|| exit 1",
  // The first with hooks on by default.
  oldestVersion: () => "0.26.0",
  dropReason: (_settings, _text, isPlainUtf8) =>
    isPlainUtf8 ? undefined : "it must be saved as UTF-8 without a byte order mark (BOM)",
  obstacles: (folder, _ours, here) => obstacles(folder, here),
  variables,
  samples: {
    callEvent: "BeforeTool",
    stopEvent: "AfterAgent",
    shellTool: "run_shell_command",
    write: (file_path) => ({
      tool_name: "write_file",
      tool_input: { file_path, content: "A=1\n" },
    }),
  },
};
