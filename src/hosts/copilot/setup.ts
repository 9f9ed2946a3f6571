import { readText } from "../../platform/files.ts";
import { join } from "../../platform/paths.ts";
import { repositoryRoot } from "../../platform/repository.ts";
import { type Diagnosis, fault, note } from "../setup/diagnosis.ts";
import {
  BASH_OR_POWERSHELL,
  type Setup,
  SHARED_EVENTS,
  SHARED_SAMPLES,
  type Surroundings,
} from "../setup/setup.ts";
import { disablesHooks, dropReason, HOOKS_FILE } from "./settings.ts";

const PROJECT_SETTINGS = [".github/copilot", ".claude"].flatMap((
  folder,
) => [`${folder}/settings.json`, `${folder}/settings.local.json`]);

function obstacles(folder: string, { cwd }: Surroundings): Diagnosis[] {
  const roots = new Set([repositoryRoot(cwd) ?? cwd, cwd]);
  const decisive = [
    join(folder, HOOKS_FILE),
    ...[...roots].flatMap((root) => PROJECT_SETTINGS.map((name) => join(root, name))),
  ];
  const switched = (paths: string[]) =>
    paths.filter((path) => disablesHooks(readText(path))).map((path) =>
      `"disableAllHooks" in ${path}`
    );
  const fix = "remove that setting";
  return [
    ...switched(decisive).map((setting) => fault(`${setting} switches Clawback's hooks off`, fix)),
    // It is documented to, though it was seen to silence only the hooks in that file.
    ...switched([join(folder, "settings.json")]).map((setting) =>
      note(`${setting} may switch every hook off`, fix)
    ),
  ];
}

export const SETUP: Setup = {
  ...BASH_OR_POWERSHELL,
  isOptional: true,
  folderVariable: "COPILOT_HOME",
  hooksFile: HOOKS_FILE,
  guidanceFile: "copilot-instructions.md",
  // Spelled as in Claude Code, the events come with Claude's payloads.
  events: {
    ...SHARED_EVENTS,
    PostToolUseFailure: 30,
    SubagentStart: 30,
    Notification: 30,
    SessionEnd: 30,
  },
  failOpen: "|| true",
  // The first whose stop says that it is repeated.
  oldestVersion: () => "1.0.72",
  dropReason,
  obstacles: (folder, _ours, here) => obstacles(folder, here),
  samples: {
    ...SHARED_SAMPLES,
    write: (path) => ({ tool_name: "Write", tool_input: { path, file_text: "A=1\n" } }),
  },
};
