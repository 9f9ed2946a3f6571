import { type Command, type Invocation, type OptionSpec, UsageError } from "../src/cli/command.ts";
import { paint, print } from "../src/cli/terminal.ts";
import { loadConfig } from "../src/config/load.ts";
import { exists } from "../src/platform/files.ts";
import type { Machine } from "../src/platform/machine.ts";
import { selfCommand, VERSION } from "../src/platform/self.ts";
import { printableLines } from "../src/platform/text.ts";
import { sessionsFolder } from "../src/state/home.ts";
import { removeStoredSecretsOnce } from "../src/upgrade/mod.ts";
import { configMistakes } from "./doctor/config.ts";
import type { Surroundings } from "../src/hosts/setup/setup.ts";
import { describeUnguarded, examineRegistration } from "./doctor/registration.ts";
import { currentProfile, type Target, TARGETS } from "./targets.ts";
import { note } from "../src/hosts/setup/diagnosis.ts";
import {
  installManaged,
  isForEveryUser,
  MANAGED_OPTIONS,
  PROGRAM_OPTION,
} from "./managed/command.ts";
import { coveredTargets } from "./managed/examine.ts";
import type { Choices } from "./options.ts";
import { carryOut, printSteps } from "./plan.ts";
import { type InstallPlan, planInstall } from "./plan_install.ts";
import { copyPath, pathAdvice } from "./program.ts";
import { sentence, withTilde } from "./wording.ts";

interface Switch {
  readonly label: string;
  readonly on: string;
  readonly off: readonly [string, ...string[]];
  readonly summary: string;
}

const SWITCHES: Readonly<Record<string, Switch>> = {
  ...Object.fromEntries(
    TARGETS.filter(({ isOptional }) => isOptional).map(({ host: { name, title } }) => [name, {
      label: title,
      on: `with-${name}`,
      off: [`without-${name}`, `no-${name}`],
      summary: `Guard ${title} too`,
    }]),
  ),
  readGuard: {
    label: "read guard",
    on: "with-read-guard",
    off: ["without-read-guard", "no-read-guard"],
    summary: "Deny reading ~/.ssh, ~/.aws and other credential stores",
  },
  uiGuard: {
    label: "UI guard",
    on: "with-ui-guard",
    off: ["without-ui-guard", "no-ui-guard"],
    summary: "Warn the model about common UI mistakes in TSX",
  },
  strictInfra: {
    label: "strict infra",
    on: "strict-infra",
    off: ["no-strict-infra"],
    summary: "Also protect .husky/ and .github/workflows/",
  },
  guidance: {
    label: "guidance",
    on: "guidance",
    off: ["no-guidance"],
    summary: "Add a block of guidance to CLAUDE.md and its like (the default)",
  },
};

function optionsOf({ on, off: [off, ...spellings], summary }: Switch): [string, OptionSpec][] {
  return [
    [on, { summary }],
    [off, { summary: `Turn --${on} off` }],
    ...spellings.map((
      name,
    ): [string, OptionSpec] => [name, { summary: `Same as --${off}`, hidden: true }]),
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

/** Only our own copy of the program can tell its state folder from where it lies. */
const KEEP_VARIABLE = "Keep CLAWBACK_HOME set wherever an agent starts, or hooks miss your config.";
const TRY_DOCTOR = `Run "clawback doctor" at any time to see whether the hooks are live.`;

/** Options are remembered, so the flags of one run do not tell how things stand. */
function describeOptions(options: Choices): string {
  const names = Object.keys(SWITCHES);
  const list = (title: string, value: boolean) => {
    const labels = names.filter((name) => options[name] === value)
      .map((name) => SWITCHES[name].label);
    return labels.length > 0 ? [`${title}: ${labels.join(", ")}.`] : [];
  };
  return [...list("On", true), ...list("Off", false)].join(" ");
}

/** What stands between the files as planned and a hook that runs. */
async function obstacles(
  { manifest, changes }: InstallPlan,
  covered: readonly Target[],
  here: Surroundings,
): Promise<string[]> {
  const { machine, cwd } = here;
  const registrations = await Promise.all(
    manifest.targets.filter((target) => !covered.includes(target)).map((target) =>
      examineRegistration(currentProfile(target, machine), manifest.program, here, changes)
    ),
  );
  const findings = [
    ...registrations.flatMap(({ findings }) => findings),
    ...TARGETS.filter((target) => ![...manifest.targets, ...covered].includes(target)).flatMap((
      target,
    ) => describeUnguarded(currentProfile(target, machine), machine)),
    ...covered.map(({ host }) =>
      note(
        `Your administrator has registered Clawback in ${host.title} for every user, so you need no hooks of your own there`,
      )
    ),
    ...configMistakes(await loadConfig(machine, cwd)),
  ];
  return findings.filter(({ level }) => level !== "ok").map(({ message, fix }) =>
    sentence(withTilde(message, machine.home)) + (fix ? `\n  To do: ${fix}.` : "")
  );
}

function nextSteps({ manifest }: InstallPlan, machine: Machine): (string | undefined)[] {
  const isCopy = manifest.program[0] === copyPath(machine);
  if (isCopy && !exists(copyPath(machine))) return [TRY_DOCTOR];
  return [isCopy ? pathAdvice(machine) : machine.env("CLAWBACK_HOME") && KEEP_VARIABLE, TRY_DOCTOR];
}

export const command: Command = {
  summary: "Register the hooks with Claude Code, and with other agents if asked",
  details: "Options are remembered, so run it again to upgrade, or to change just one.\n" +
    `${TARGETS.map((target) => target.folderVariable).join(", ")} and CLAWBACK_HOME are honoured.`,
  options: {
    ...Object.fromEntries(Object.values(SWITCHES).flatMap(optionsOf)),
    ...MANAGED_OPTIONS,
    program: PROGRAM_OPTION,
    "dry-run": { summary: "Print the plan, and change nothing" },
  },
  async run(invocation) {
    const { machine, flag } = invocation;
    const choices = readChoices(invocation);
    if (isForEveryUser(invocation)) return installManaged(invocation, choices);
    const covered = await coveredTargets(machine);
    const dryRun = flag("dry-run");
    const plan = await carryOut(
      () => planInstall(machine, selfCommand(), choices, covered),
      machine,
      dryRun,
    );
    if (!dryRun && exists(sessionsFolder(machine))) await removeStoredSecretsOnce(machine);
    const { steps } = plan.changes;
    const name = `Clawback ${VERSION}`;
    const title = dryRun
      ? `Dry run. The steps to install ${name}:`
      : `Installed ${name}. The steps:`;
    if (steps.length === 0) print(`${name} is already installed. Nothing to change.`);
    else print(paint("bold", title));
    printSteps(steps, machine);
    const advice = [
      describeOptions(plan.options),
      ...plan.notes.map((note) => withTilde(note, machine.home)),
      ...await obstacles(plan, covered, invocation),
      ...dryRun ? [] : nextSteps(plan, machine),
    ];
    for (const text of advice) if (text) print(`\n${printableLines(text)}`);
    return 0;
  },
};
