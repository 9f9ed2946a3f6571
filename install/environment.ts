// Refuses folders that install could write to, but that no hook or host would then read.
import type { Machine } from "../src/platform/machine.ts";
import { type HostSetup, relativeFolder } from "./targets.ts";

/** For the folder that `variable` names, and that lies in the home folder if it is not set. */
export function checkFolder({ os, env }: Machine, variable: string): void {
  const homes = os === "windows" ? ["USERPROFILE", "HOME"] : ["HOME"];
  const name = [variable, ...homes].find((one) => env(one));
  if (!name) throw new Error(`neither ${homes[0]} nor ${variable} is set.`);
  if (os === "windows" || !env(name)?.includes("\\")) return;
  throw new Error(
    `${name} holds a backslash, which Clawback would take for a separator. ` +
      `Set ${variable} to a path with none, such as a link.`,
  );
}

export function checkHostFolder(machine: Machine, target: HostSetup): void {
  const { folderVariable, host } = target;
  checkFolder(machine, folderVariable);
  if (!relativeFolder(target, machine)?.startsWith("~")) return;
  throw new Error(
    `${folderVariable} starts with ~, which ${host.title} does not expand. Set it to a full path.`,
  );
}
