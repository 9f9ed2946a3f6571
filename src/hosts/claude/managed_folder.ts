import type { Machine } from "../../platform/machine.ts";

const FOLDERS = {
  linux: "/etc/claude-code",
  darwin: "/Library/Application Support/ClaudeCode",
  windows: "C:/Program Files/ClaudeCode",
} as const;

export const managedFolder = ({ os }: Machine): string => FOLDERS[os];
