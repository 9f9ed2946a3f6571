import type { Command } from "../cli/command.ts";
import { print } from "../cli/terminal.ts";
import { VERSION } from "../platform/self.ts";

export const command: Command = {
  summary: "Print the version and the runtime",
  run() {
    print(`clawback ${VERSION} (deno ${Deno.version.deno}, ${Deno.build.target})`);
    return 0;
  },
};
