import type { Option, OptionValue, Outline, Subcommand } from "./outline.ts";

const spellingsOf = (options: readonly Option[]): string =>
  options.flatMap(({ spellings }) => spellings).join(" ");

/** The words to offer, or `/` for paths. */
function offer(value: OptionValue | undefined): string {
  if (value?.kind === "choice") return `'${value.choices.join(" ")}'`;
  return value?.kind === "path" ? "/" : "''";
}

function commandCase({ name, options, operand }: Subcommand): string {
  return `    ${name}) options='${spellingsOf(options)}' operand=${offer(operand)} ;;`;
}

function valueCases({ name, options }: Subcommand): string[] {
  return options.filter(({ value }) => value).map(({ spellings, value }) => {
    const pattern = spellings.map((spelling) => `'${name} ${spelling}'`).join(" | ");
    return `      ${pattern}) value=${offer(value)} ;;`;
  });
}

/** It keeps to bash 3.2, which macOS ships, and needs no bash-completion package. */
export function bashScript({ options, commands }: Outline): string {
  return `_clawback() {
  local command=\${COMP_WORDS[1]} typed=\${2-} options='' operand='' value=- word i
  case $command in
${commands.map(commandCase).join("\n")}
  esac
  if ((COMP_CWORD == 1)); then
    options='${spellingsOf(options)}' operand='${commands.map(({ name }) => name).join(" ")}'
  fi

  # value is - unless an option is waiting for one. Bash makes a word of the = in --name=value.
  for ((i = 2; i < COMP_CWORD; i++)); do
    word=\${COMP_WORDS[i]}
    if [[ $value != - ]]; then
      [[ $word == = ]] || value=-
      continue
    fi
    case "$command $word" in
${commands.flatMap(valueCases).join("\n")}
      "$command -"*) ;;
      *) operand='' ;;
    esac
  done

  if [[ $value == - ]]; then
    if [[ $typed == -* || -z $operand ]]; then value=$options; else value=$operand; fi
  fi
  COMPREPLY=()
  [[ $value == / ]] && return
  compopt +o default 2>/dev/null
  while read -r word; do COMPREPLY+=("$word"); done < <(compgen -W "$value" -- "$typed")
}
complete -o default -F _clawback clawback`;
}
