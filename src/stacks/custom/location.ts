import type { Machine } from "../../platform/machine.ts";
import { join } from "../../platform/paths.ts";
import { stateHome } from "../../state/home.ts";

export function customStackFile(machine: Machine): string {
  return join(stateHome(machine), "detect-stack.local.js");
}
