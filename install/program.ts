// Which path to register, so that it outlives downloads, builds and upgrades.
import { exists, realPath } from "../src/platform/files.ts";
import type { Machine } from "../src/platform/machine.ts";
import { dirname, join } from "../src/platform/paths.ts";
import { findProgram } from "../src/platform/process.ts";
import { stateHome } from "../src/state/home.ts";
import { sameFile } from "./files/changes.ts";
import { quote } from "../src/hosts/setup/quoting.ts";

export interface Program {
  /** What hosts run, before `hook <host>`. */
  readonly words: readonly string[];
  /** The file to copy there, when no package manager looks after it. */
  readonly source?: string;
}

export function copyPath(machine: Machine): string {
  return join(stateHome(machine), "bin", machine.os === "windows" ? "clawback.exe" : "clawback");
}

export function lastingProgram(self: readonly string[], machine: Machine): Program {
  if (self.length > 1) return { words: self };
  const source = realPath(self[0]);
  const managed = homebrewPath(source) ?? scoopPath(source);
  return managed ? { words: [managed] } : { words: [copyPath(machine)], source };
}

/** An upgrade deletes the versioned folder. It repoints `opt` for a formula, and `bin` for a cask. */
function homebrewPath(path: string): string | undefined {
  const [, prefix, kind] =
    /^(.*)\/(Cellar|Caskroom)\/clawback\/[^/]+\/(?:bin\/)?clawback$/.exec(path) ?? [];
  const lasting = `${prefix}${kind === "Cellar" ? "/opt/clawback" : ""}/bin/clawback`;
  return prefix !== undefined && exists(lasting) ? lasting : undefined;
}

/** With `no_junction` set there is no `current`, and the shim is the only path that lasts. */
function scoopPath(path: string): string | undefined {
  const [, root, name] = /^(.*)\/apps\/clawback\/[^/]+\/(clawback(?:\.exe)?)$/i.exec(path) ?? [];
  if (root === undefined) return undefined;
  return [`${root}/apps/clawback/current/${name}`, `${root}/shims/${name}`].find(exists);
}

/** How to make `clawback` run the copy. Undefined when it runs the same build. */
export function pathAdvice(machine: Machine): string | undefined {
  const found = findProgram("clawback", machine);
  if (found && sameFile(found, copyPath(machine))) return undefined;
  if (found) {
    return `"clawback" on your PATH is ${found}, which is not this build. Remove it, or put ` +
      `${dirname(copyPath(machine))} before it.`;
  }
  const folder = dirname(copyPath(machine));
  const lead = `To get "clawback" on your PATH,`;
  if (machine.os === "windows") {
    const added = quote(`;${folder.replaceAll("/", "\\")}`, "powershell");
    const value = `[Environment]::GetEnvironmentVariable('Path', 'User') + ${added}`;
    return `${lead} run this in PowerShell:\n` +
      `  [Environment]::SetEnvironmentVariable('Path', ${value}, 'User')`;
  }
  const quoted = quote(folder, "posix");
  return machine.env("SHELL")?.endsWith("/fish")
    ? `${lead} run:\n  fish_add_path ${quoted}`
    : `${lead} add this to your shell's profile:\n  export PATH=${quoted}:"$PATH"`;
}
