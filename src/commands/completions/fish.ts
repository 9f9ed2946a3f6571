import type { Option, OptionValue, Outline, Subcommand } from "./outline.ts";

const quote = (text: string): string => `'${text.replace(/['\\]/g, "\\$&")}'`;
const rule = (condition: string, rest: string): string =>
  `complete -c clawback -n ${quote(condition)} ${rest}`;

function offer(value: OptionValue): string {
  if (value.kind === "choice") return `-f -a '${value.choices.join(" ")}'`;
  return value.kind === "path" ? "-F" : "-f";
}

function optionRule(condition: string, { spellings, summary, value }: Option): string {
  const names = spellings.map((word) =>
    word.replace(/^--?/, (dashes) => dashes[1] ? "-l " : "-s ")
  );
  const argument = value ? ["-r", offer(value)] : [];
  return rule(condition, [...names, ...argument, "-d", quote(summary)].join(" "));
}

function commandRules({ name, summary, options, operand }: Subcommand): string[] {
  const valued = options.flatMap(({ spellings, value }) => value ? spellings : []);
  const within = `__clawback_within ${name}`;
  const wantsOperand = [`${within}; and __clawback_lacks_operand`, ...valued].join(" ");
  return [
    rule("__clawback_at_start", `-a ${name} -d ${quote(summary)}`),
    ...options.map((option) => optionRule(within, option)),
    ...operand ? [rule(wantsOperand, offer(operand))] : [],
  ];
}

export function fishScript({ options, commands }: Outline): string {
  return `function __clawback_at_start
    test (count (commandline -opc)) -eq 1
end

function __clawback_within -a name
    set -l words (commandline -opc)
    test "$words[2]" = $name
end

# The arguments are the options that take a value.
function __clawback_lacks_operand
    set -l previous ''
    for word in (commandline -opc)[3..]
        string match -q -- '-*' $word; or contains -- $previous $argv; or return 1
        set previous $word
    end
    not contains -- $previous $argv
end

complete -c clawback -e
complete -c clawback -f
${options.map((option) => optionRule("__clawback_at_start", option)).join("\n")}
${commands.flatMap(commandRules).join("\n")}`;
}
