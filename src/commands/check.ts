import type { Command } from "../cli/command.ts";

export const command: Command = {
  summary: "Not built yet",
  run() {
    throw new Error("this command is not built yet");
  },
};
