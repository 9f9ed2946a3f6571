import { parseArgs } from "node:util";
import { type Machine, workingDirectory } from "../platform/machine.ts";
import { didYouMean } from "../platform/suggest.ts";
import { describeError, printableLines } from "../platform/text.ts";
import { type Command, type CommandTable, EXIT_USAGE, UsageError } from "./command.ts";
import { commandHelp, overview } from "./help.ts";
import { print, printError } from "./terminal.ts";

const ALIASES: Readonly<Record<string, string>> = {
  "--help": "help",
  "-h": "help",
  "--version": "version",
  "-v": "version",
  "-V": "version",
};

/** Runs what a person typed, and returns the exit code. */
export async function dispatch(
  args: readonly string[],
  table: CommandTable,
  machine: Machine,
): Promise<number> {
  const [first = "help", ...rest] = args;
  const name = Object.hasOwn(ALIASES, first) ? ALIASES[first] : first;
  const commands = async () => {
    const loaded = new Map<string, Command>();
    for (const key in table) loaded.set(key, await table[key]());
    return loaded;
  };
  try {
    if (name === "help") {
      const [topic] = rest.filter((word) => !word.startsWith("-") && word !== "help");
      print(topic ? commandHelp(topic, await find(table, topic)) : overview(await commands()));
      return 0;
    }
    const command = await find(table, name);
    const { values, operands } = readArguments(command, rest);
    if (values.has("help")) {
      print(commandHelp(name, command));
      return 0;
    }
    checkOperands(command, operands);
    return await command.run({
      machine,
      cwd: workingDirectory(),
      operands,
      flag: (key) => values.has(key),
      option: (key) => values.get(key),
      commands,
    });
  } catch (error) {
    if (error instanceof Deno.errors.BrokenPipe) return 0; // as in `clawback log | head`
    printError(`clawback: ${printableLines(describeError(error))}`);
    if (!(error instanceof UsageError)) return 1;
    printError(`See "clawback ${Object.hasOwn(table, name) ? `${name} ` : ""}--help".`);
    return EXIT_USAGE;
  }
}

function find(table: CommandTable, name: string): Promise<Command> {
  if (Object.hasOwn(table, name)) return table[name]();
  const suggestion = didYouMean(name.replace(/^-+/, ""), ["help", ...Object.keys(table)]);
  throw new UsageError(`there is no command "${name}".${suggestion}`);
}

function readArguments(
  command: Command,
  args: string[],
): { values: Map<string, string | undefined>; operands: string[] } {
  const specs = new Map(Object.entries(command.options ?? {}));
  specs.set("help", { summary: "", short: "h" });
  const options = Object.fromEntries([...specs].map(([key, { value, short }]) => [
    key,
    { type: value ? "string" as const : "boolean" as const, ...short && { short } },
  ]));
  // Not strict, so that the errors are ours and can suggest a fix.
  const { values: given, positionals } = parseArgs({ args, options, strict: false });
  const values = new Map<string, string | undefined>();
  for (const [name, raw] of Object.entries(given)) {
    const label = `${name.length > 1 ? "--" : "-"}${name}`;
    const value = typeof raw === "string" ? raw : undefined;
    const spec = specs.get(name);
    if (!spec) {
      const suggestion = didYouMean(label, [...specs.keys()].map((key) => `--${key}`));
      throw new UsageError(`there is no option "${label}".${suggestion}`);
    }
    const tookNextOption = value?.startsWith("--") && specs.has(value.slice(2));
    if (spec.value && (value === undefined || tookNextOption)) {
      throw new UsageError(`${label} needs a value: ${label} ${spec.value}.`);
    }
    if (!spec.value && value !== undefined) throw new UsageError(`${label} takes no value.`);
    if (value !== undefined) checkChoice(label, value, spec.choices);
    values.set(name, value);
  }
  return { values, operands: positionals };
}

function checkOperands({ operand }: Command, operands: readonly string[]): void {
  const extra = operand?.rest ? undefined : operands[operand ? 1 : 0];
  if (extra !== undefined) throw new UsageError(`"${extra}" was not expected.`);
  if (!operand) return;
  if (operands.length > 0) checkChoice(`<${operand.name}>`, operands[0], operand.choices);
  else if (operand.required) {
    const choices = operand.choices ? `: one of ${operand.choices.join(", ")}` : "";
    throw new UsageError(`<${operand.name}> is missing${choices}.`);
  }
}

function checkChoice(label: string, value: string, choices: readonly string[] | undefined): void {
  if (!choices || choices.includes(value)) return;
  throw new UsageError(
    `${label} is one of ${choices.join(", ")}, not "${value}".${didYouMean(value, choices)}`,
  );
}
