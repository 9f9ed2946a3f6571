// What `install` and `doctor` know about a host.
import type { JsonObject } from "../../platform/json.ts";
import type { Machine } from "../../platform/machine.ts";
import { findProgram } from "../../platform/process.ts";
import type { Diagnosis } from "./diagnosis.ts";
import type { Dialect } from "./quoting.ts";
import type { FAIL_OPEN, Registration } from "./registration.ts";

/** Where the question is asked. */
export interface Surroundings {
  readonly machine: Machine;
  readonly cwd: string;
}

export interface HookShell {
  readonly name: "sh" | "bash" | "zsh" | "pwsh" | "powershell" | "cmd";
  readonly path: string;
}

/** What the host starts for a handler. With `args`, it uses no shell. */
export interface Launch {
  readonly command: string;
  readonly args?: readonly string[];
}

/** `folder` is always one of the host's settings folders. */
export interface Setup {
  /** Whether it is guarded only after `install --with-<name>`. */
  readonly isOptional: boolean;
  /** The variable that moves its settings folder. */
  readonly folderVariable: string;
  readonly hooksFile: string;
  readonly allowsComments?: boolean;
  readonly guidanceFile: string;
  /** A file that the host reads instead of `guidanceFile`, unless it is blank. */
  readonly guidanceOverride?: string;
  /** Each event, with its timeout in the host's unit. Changing one can cost users the host's trust. */
  readonly events: Readonly<Record<string, number>>;
  /** What each of our entries has besides its type, command and timeout. */
  readonly handlerFields?: JsonObject;
  /** For a host that refuses to work when a hook's program is missing: what follows the command in sh. */
  readonly failOpen?: typeof FAIL_OPEN[number];
  /** What to tell a user whose own hooks have changed position, if the host minds. */
  readonly whenHooksMove?: string;
  dialect(machine: Machine): Dialect;

  /** The first version with all that these entries rely on. */
  oldestVersion(ours: readonly Registration[]): string;
  /** Why the host would ignore the whole hooks file, though it is JSON. */
  dropReason(settings: JsonObject, text: string, isPlainUtf8: boolean): string | undefined;
  /** Whatever else keeps the host from running our entries, the user's or the managed ones. */
  obstacles(
    folder: string,
    ours: readonly Registration[],
    here: Surroundings,
    isManaged?: boolean,
  ): Diagnosis[] | Promise<Diagnosis[]>;
  /** Variables that the host's settings add to a hook's environment. */
  variables?(folder: string, here: Surroundings): { values: JsonObject; where: string };
  launch(handler: JsonObject, machine: Machine): Launch;
  /** Each shell that is present, and that the host might hand this command to. */
  shells(command: string, machine: Machine): HookShell[];
  /** What `doctor` needs to make up the host's payloads. */
  readonly samples: typeof SHARED_SAMPLES & {
    /** The fields of a tool event that creates a file. */
    write(path: string): JsonObject;
  };
}

export const SHARED_SAMPLES = { callEvent: "PreToolUse", stopEvent: "Stop", shellTool: "Bash" };

/** For a host that runs its hooks in bash, and on Windows in PowerShell. */
export const BASH_OR_POWERSHELL: Pick<Setup, "dialect" | "launch" | "shells"> = {
  dialect: ({ os }) => os === "windows" ? "powershell" : "posix",
  launch: ({ command }) => ({ command: String(command) }),
  shells: (_command, machine) =>
    presentShells(machine.os === "windows" ? ["pwsh", "powershell"] : ["bash"], machine),
};

export const SHARED_EVENTS = {
  SessionStart: 30,
  UserPromptSubmit: 30,
  PreToolUse: 30,
  PostToolUse: 120,
  Stop: 600,
  SubagentStop: 30,
  PreCompact: 30,
} as const;

export function presentShells(names: readonly HookShell["name"][], machine: Machine): HookShell[] {
  return names.flatMap((name) => {
    const path = (name === "sh" && findProgram(name, machine, ["/bin"])) ||
      findProgram(name, machine);
    return path ? [{ name, path }] : [];
  });
}
