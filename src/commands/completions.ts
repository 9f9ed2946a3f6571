import type { Command } from "../cli/command.ts";
import { print } from "../cli/terminal.ts";
import { bashScript } from "./completions/bash.ts";
import { fishScript } from "./completions/fish.ts";
import { type Outline, outlineOf } from "./completions/outline.ts";
import { powershellScript } from "./completions/powershell.ts";
import { zshScript } from "./completions/zsh.ts";

export const SCRIPTS: Readonly<Record<string, (outline: Outline) => string>> = {
  bash: bashScript,
  zsh: zshScript,
  fish: fishScript,
  powershell: powershellScript,
};

export const command: Command = {
  summary: "Print the tab completions for a shell",
  details: `Add the line for your shell to its start-up file:
  bash        eval "$(clawback completions bash)"
  zsh         eval "$(clawback completions zsh)"    # after compinit
  fish        clawback completions fish | source
  powershell  clawback completions powershell | Out-String | Invoke-Expression`,
  operand: { name: "shell", required: true, choices: Object.keys(SCRIPTS) },
  async run({ operands: [shell], commands }) {
    print(SCRIPTS[shell](outlineOf(await commands())));
    return 0;
  },
};
