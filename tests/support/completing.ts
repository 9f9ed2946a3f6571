// Asks each real shell what it offers for some lines. Every driver prints, for each line, the
// offers (with a tab and the description, where the shell has one), then a line of dashes.
import assert from "node:assert/strict";
import { CONDA_BIN } from "./sandbox.ts";

const END = "-----";

// Bash and zsh complete only on a terminal, so zsh's zpty types into one. A key puts every match on
// the line, and a stand-in for clawback writes down the words that it is then called with.
const TYPIST = `
zmodload zsh/zpty
zpty shell $SHELL_COMMAND
await() { zpty -r -m shell seen '*READY>*' || exit 1 }
zpty -w shell 'source ~/setup'
await
for line in "$@"; do
  : > ~/called
  zpty -w shell "$line"$'\\C-o'
  await
  words=(\${=line}) called=(\${(f)"$(<~/called)"})
  [[ $line == *' ' ]] || words[-1]=()
  print -rl -- \${called[$#words,-1]} ${END}
done
zpty -d shell`;

const STAND_IN = `clawback() { printf '%s\\n' "$@" > ~/called; }\nPS1='READY''>'\n`;

const SETUP = {
  bash: `source ~/completions\nbind '"\\C-o": insert-completions'\n${STAND_IN}`,
  zsh: `autoload -U compinit && compinit -u -D
source ~/completions
zle -C every complete-word _generic
zstyle ':completion:every::::' completer _all_matches _complete
zstyle ':completion:every:*' insert true
bindkey '^O' every
${STAND_IN}`,
};

function typeInto(shell, command) {
  return (box, lines) => {
    box.write({ "~/setup": `stty discard undef\n${SETUP[shell]}` });
    const env = { SHELL_COMMAND: command, TERM: "dumb" };
    return box.run(["zsh", "-fc", TYPIST, "typist", ...lines], { env, timeoutMs: 60_000 });
  };
}

const FISH = `source ~/completions; for line in $argv; complete -C $line; echo ${END}; end`;
const POWERSHELL = `Get-Content -Raw ~/completions | Invoke-Expression
foreach ($line in ConvertFrom-Json $env:LINES_TO_COMPLETE) {
  (TabExpansion2 $line $line.Length).CompletionMatches |
    ForEach-Object { "$($_.CompletionText -replace '^\\./')\`t$($_.ToolTip)" }
  '${END}'
}`;

const DRIVERS = {
  bash: typeInto("bash", "bash --norc -i"),
  zsh: typeInto("zsh", "zsh -f -i"),
  fish: (box, lines) => box.run(["fish", "--no-config", "-c", FISH, ...lines]),
  powershell: (box, lines) =>
    box.run(["pwsh", "-NoProfile", "-Command", POWERSHELL], {
      env: { LINES_TO_COMPLETE: JSON.stringify(lines) },
    }),
};

export const SHELLS = Object.keys(DRIVERS);

/** For each line, a map from each offered word to its description. */
export async function complete(box, shell, script, lines) {
  box.addToPath(CONDA_BIN);
  box.write({ "~/completions": script });
  const { code, stdout, stderr } = await DRIVERS[shell](box, lines);
  assert.deepEqual({ code, stderr }, { code: 0, stderr: "" });
  return stdout.split(`${END}\n`).slice(0, -1).map((block) =>
    new Map(block.split("\n").filter(Boolean).map((offer) => offer.split("\t")))
  );
}

/** What zsh shows on the screen when asked to list the matches of a line. */
export async function zshListing(box, line) {
  const script = `zmodload zsh/zpty
zpty shell 'zsh -f -i'
zpty -w shell 'stty columns 200; source ~/setup'
zpty -r -m shell seen '*READY>*'
zpty -w shell "$1"$'\\C-d\\C-u'"echo LIS''TED"
zpty -r -m shell seen '*LISTED*'
print -r -- $seen`;
  return (await box.run(["zsh", "-fc", script, "lister", line], { timeoutMs: 60_000 })).stdout;
}
