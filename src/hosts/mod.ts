import { claude } from "./claude/host.ts";
import { codex } from "./codex/host.ts";
import type { Host } from "./host.ts";

export const HOSTS: readonly Host[] = [claude, codex];

/** The words of a script that would switch some host's hooks off. */
export function hookSwitchIn(script: string): string | undefined {
  return HOSTS.map(({ hookSwitch }) => hookSwitch.exec(script)?.[0]).find(Boolean);
}
