import { type Command, type Invocation, type OptionSpec, UsageError } from "../src/cli/command.ts";
import { paint, print } from "../src/cli/terminal.ts";
import { loadConfig } from "../src/config/load.ts";
import { describeProblem } from "../src/config/model.ts";
import { selfCommand, VERSION } from "../src/platform/self.ts";
import { printableLines } from "../src/platform/text.ts";
import type { Place } from "./doctor/examiner.ts";
import { EXAMINERS } from "./doctor/examiners.ts";
import { examineRegistration } from "./doctor/registration.ts";
import { currentProfile } from "./hosts/target.ts";
import type { Manifest } from "./manifest.ts";
import type { Choices } from "./options.ts";
import { carryOut, printSteps } from "./plan.ts";
import { planInstall } from "./plan_install.ts";
import { copyPath, pathAdvice } from "./program.ts";

interface Switch {
  readonly on: string;
  readonly off: readonly [string, ...string[]];
  readonly summary: string;
}

const SWITCHES: Readonly<Record<keyof Choices, Switch>> = {
  codex: { on: "with-codex", off: ["without-codex", "no-codex"], summary: "Guard Codex too" },
  readGuard: {
    on: "with-read-guard",
    off: ["without-read-guard", "no-read-guard"],
    summary: "Deny reading ~/.ssh, ~/.aws and other credential stores",
  },
  uiGuard: {
    on: "with-ui-guard",
    off: ["without-ui-guard", "no-ui-guard"],
    summary: "Warn the model about common UI mistakes in TSX",
  },
  strictInfra: {
    on: "strict-infra",
    off: ["no-strict-infra"],
    summary: "Also protect .husky/ and .github/workflows/",
  },
  guidance: {
    on: "guidance",
    off: ["no-guidance"],
    summary: "Add a block of guidance to CLAUDE.md and AGENTS.md (the default)",
  },
};

function optionsOf({ on, off: [off, ...spellings], summary }: Switch): [string, OptionSpec][] {
  return [
    [on, { summary }],
    [off, { summary: `Turn --${on} off` }],
    ...spellings.map((name): [string, OptionSpec] => [name, { summary: `Same as --${off}` }]),
  ];
}

function readChoices({ flag }: Invocation): Choices {
  return Object.fromEntries(
    Object.entries(SWITCHES).map(([name, { on, off }]) => {
      const opposite = off.find(flag);
      if (opposite && flag(on)) throw new UsageError(`--${on} and --${opposite} contradict.`);
      return [name, opposite ? false : flag(on) || undefined];
    }),
  );
}

const TRUST_AHEAD = "Codex would then run none of these hooks until you review and trust them.";
/** Only our own copy of the program can tell its state folder from where it lies. */
const KEEP_VARIABLE = "Keep CLAWBACK_HOME set wherever an agent starts, or hooks miss your config.";

/** What still stands between the files that we wrote and a hook that runs. */
async function remainingSteps(manifest: Manifest, place: Place): Promise<(string | undefined)[]> {
  const { machine } = place;
  const obstacles = await Promise.all(
    EXAMINERS.filter(({ target }) => manifest.profiles.some((one) => one.target === target))
      .map(async (examiner) => {
        const profile = currentProfile(examiner.target, machine);
        const { findings } = await examineRegistration(examiner, profile, manifest.program, place);
        return findings.filter(({ level }) => level !== "ok");
      }),
  );
  const { problems } = await loadConfig(machine, place.cwd);
  const isCopy = manifest.program[0] === copyPath(machine);
  return [
    ...obstacles.flat().map(({ message, fix }) => `${message}.\n  To do: ${fix}.`),
    problems.map((problem) => `Config mistake: ${describeProblem(problem)}`).join("\n"),
    isCopy ? pathAdvice(machine) : machine.env("CLAWBACK_HOME") && KEEP_VARIABLE,
    `Run "clawback doctor" at any time to see whether the hooks are live.`,
  ];
}

export const command: Command = {
  summary: "Register the hooks with Claude Code, and with Codex if asked",
  details: "Options are remembered, so run it again to upgrade, or to change just one.\n" +
    "CLAUDE_CONFIG_DIR, CODEX_HOME and CLAWBACK_HOME are honoured.",
  options: {
    ...Object.fromEntries(Object.values(SWITCHES).flatMap(optionsOf)),
    "dry-run": { summary: "Print the plan, and change nothing" },
  },
  async run(invocation) {
    const { machine, flag } = invocation;
    const choices = readChoices(invocation);
    const dryRun = flag("dry-run");
    const { changes: { steps }, notes, manifest } = await carryOut(
      () => planInstall(machine, selfCommand(), choices),
      machine,
      dryRun,
    );
    const name = `Clawback ${VERSION}`;
    if (steps.length === 0) print(`${name} is already installed. Nothing to change.`);
    else print(paint("bold", dryRun ? `Dry run. Installing ${name} would:` : `Installed ${name}:`));
    printSteps(steps, machine);
    const advice = [
      ...notes,
      ...dryRun ? [manifest.codex && TRUST_AHEAD] : await remainingSteps(manifest, invocation),
    ];
    for (const text of advice) if (text) print(`\n${printableLines(text)}`);
    return 0;
  },
};
