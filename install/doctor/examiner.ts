import type { JsonObject } from "../../src/platform/json.ts";
import type { Machine } from "../../src/platform/machine.ts";
import { findProgram } from "../../src/platform/process.ts";
import type { Entry } from "../hooks_file.ts";
import type { Profile, Target } from "../hosts/target.ts";
import type { Finding } from "./finding.ts";

/** Where the question is asked. */
export interface Place {
  readonly machine: Machine;
  readonly cwd: string;
}

export interface Shell {
  readonly name: "sh" | "bash" | "zsh" | "pwsh" | "powershell" | "cmd";
  readonly path: string;
}

/** What the host starts for a handler. With `args`, it uses no shell. */
export interface Launch {
  readonly command: string;
  readonly args?: readonly string[];
}

/** What `doctor` knows about one host. */
export interface Examiner {
  readonly target: Target;
  /** The first version with all that these entries rely on. */
  oldestVersion(ours: readonly Entry[]): string;
  /** Why the host would ignore the whole hooks file, though it is JSON. */
  dropReason(settings: JsonObject, bytes: Uint8Array): string | undefined;
  /** Whatever else keeps the host from running our entries. */
  obstacles(profile: Profile, ours: readonly Entry[], place: Place): Promise<Finding[]>;
  /** Variables that the host's settings add to a hook's environment. */
  variables(profile: Profile, place: Place): JsonObject;
  launch(handler: JsonObject, machine: Machine): Launch;
  /** Each shell that is present, and that the host might hand this command to. */
  shells(command: string, machine: Machine): Shell[];
  /** The fields of a tool event that creates a file. */
  writeCall(path: string): JsonObject;
}

export function presentShells(names: readonly Shell["name"][], machine: Machine): Shell[] {
  return names.flatMap((name) => {
    const path = (name === "sh" && findProgram(name, machine, ["/bin"])) ||
      findProgram(name, machine);
    return path ? [{ name, path }] : [];
  });
}
