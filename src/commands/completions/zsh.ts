import { singleQuoted as quote } from "../../platform/text.ts";
import type { Option, OptionValue, Outline, Subcommand } from "./outline.ts";

function action(value: OptionValue): string {
  if (value.kind === "choice") return `(${value.choices.join(" ")})`;
  return value.kind === "path" ? "_files" : " ";
}

function optionSpecs({ spellings, summary, value }: Option): string[] {
  const description = summary.replace(/[\\[\]:]/g, "\\$&");
  return spellings.map((spelling) => {
    const joiner = !value ? "" : spelling.startsWith("--") ? "=" : "+";
    const argument = value ? `:value:${action(value)}` : "";
    return quote(`(${spellings.join(" ")})${spelling}${joiner}[${description}]${argument}`);
  });
}

function commandCase({ name, options, operand }: Subcommand): string {
  const specs = options.flatMap(optionSpecs);
  if (operand) specs.push(quote(`1::operand:${action(operand)}`));
  return `    ${name})\n      _arguments ${specs.join(" \\\n        ")} ;;`;
}

/** It works both when evaluated and when saved as `_clawback` in a folder of `$fpath`. */
export function zshScript({ options, commands }: Outline): string {
  const described = commands.map(({ name, summary }) =>
    quote(`${name}:${summary.replaceAll("\\", "\\\\")}`)
  );
  return `#compdef clawback
_clawback() {
  if ((CURRENT == 2)); then
    local -a subcommands=(
      ${described.join("\n      ")}
    )
    if [[ $PREFIX == -* ]]; then
      _arguments ${options.flatMap(optionSpecs).join(" ")}
    else
      _describe command subcommands
    fi
    return
  fi
  shift words
  ((CURRENT--))
  case $words[1] in
${commands.map(commandCase).join("\n")}
  esac
}
if [[ $funcstack[1] == _clawback ]]; then _clawback "$@"; else compdef _clawback clawback; fi`;
}
