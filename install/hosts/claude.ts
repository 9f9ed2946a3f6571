import { claude } from "../../src/hosts/claude/host.ts";
import { SHARED_EVENTS, type Target } from "./target.ts";

export const claudeTarget: Target = {
  host: claude,
  folderVariable: "CLAUDE_CONFIG_DIR",
  hooksFile: "settings.json",
  guidanceFile: "CLAUDE.md",
  events: { ...SHARED_EVENTS, PostToolUseFailure: 30, Notification: 30, SessionEnd: 30 },
  // Never the exec form, whose `args` older versions drop without a word. On Windows the shell is
  // Git Bash if there is one and else PowerShell, which can change after we are installed.
  dialect: ({ os }) => os === "windows" ? "bash-or-powershell" : "posix",
};
