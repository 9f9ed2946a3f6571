import type { Machine } from "../../platform/machine.ts";
import { normalize } from "../../platform/paths.ts";

export function managedFolder({ os, env }: Machine): string {
  if (os !== "windows") return "/etc/codex";
  return normalize(`${env("ProgramData") ?? "C:/ProgramData"}/OpenAI/Codex`);
}
