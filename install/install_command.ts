import { type Command, type Invocation, type OptionSpec, UsageError } from "../src/cli/command.ts";
import { loadConfig } from "../src/config/load.ts";
import { exists } from "../src/platform/files.ts";
import type { Machine } from "../src/platform/machine.ts";
import { selfCommand, VERSION } from "../src/platform/self.ts";
import { sessionsFolder } from "../src/state/home.ts";
import { removeStoredSecretsOnce } from "../src/upgrade/mod.ts";
import { configMistakes } from "./doctor/config.ts";
import type { Surroundings } from "../src/hosts/setup/setup.ts";
import { describeUnguarded, examineRegistration } from "./doctor/registration.ts";
import { currentProfile, type HostSetup, TARGETS } from "./targets.ts";
import { type Diagnosis, note } from "../src/hosts/setup/diagnosis.ts";
import { installManaged, isForEveryUser, SHARED_OPTIONS } from "./managed/command.ts";
import { coveredTargets } from "./managed/examine.ts";
import type { Choices } from "./options.ts";
import { carryOut, printPlan } from "./plan.ts";
import { type InstallPlan, planInstall } from "./plan_install.ts";
import { copyPath, pathAdvice } from "./program.ts";
import { sentence, withTilde } from "./wording.ts";

interface Switch {
  readonly label: string;
  /** The option that turns it on. */
  readonly on: string;
  readonly summary: string;
}

const SWITCHES: Readonly<Record<string, Switch>> = {
  ...Object.fromEntries(
    TARGETS.filter(({ isOptional }) => isOptional).map(({ host: { name, title } }) => [name, {
      label: title,
      on: `with-${name}`,
      summary: `Guard ${title} too`,
    }]),
  ),
  readGuard: {
    label: "read guard",
    on: "with-read-guard",
    summary: "Deny reading ~/.ssh, ~/.aws and other credential stores",
  },
  uiGuard: {
    label: "UI guard",
    on: "with-ui-guard",
    summary: "Warn the model about common UI mistakes in TSX",
  },
  strictInfra: {
    label: "strict infra",
    on: "strict-infra",
    summary: "Also protect .husky/ and .github/workflows/",
  },
  guidance: {
    label: "guidance",
    on: "guidance",
    summary: "Add a block of guidance to CLAUDE.md and its like (the default)",
  },
};

/** `--with-x` has two, of which help shows the first. */
const oppositesOf = (on: string): string[] =>
  on.startsWith("with-") ? ["without", "no"].map((word) => on.replace("with", word)) : [`no-${on}`];

function optionsOf({ on, summary }: Switch): [string, OptionSpec][] {
  const off = (i: number): OptionSpec => ({ summary: `Turn --${on} off`, hidden: i > 0 });
  return [
    [on, { summary }],
    ...oppositesOf(on).map((name, i): [string, OptionSpec] => [name, off(i)]),
  ];
}

function readChoices({ flag }: Invocation): Choices {
  return Object.fromEntries(
    Object.entries(SWITCHES).map(([name, { on }]) => {
      const opposite = oppositesOf(on).find(flag);
      if (opposite && flag(on)) throw new UsageError(`--${on} and --${opposite} contradict.`);
      return [name, opposite ? false : flag(on) || undefined];
    }),
  );
}

/** Only our own copy of the program can tell its state folder from where it lies. */
const KEEP_VARIABLE = "Keep CLAWBACK_HOME set wherever an agent starts, or hooks miss your config.";
const TRY_DOCTOR = `Run "clawback doctor" at any time to see whether the hooks are live.`;
const describeCovered = ({ host }: HostSetup): string =>
  `Your administrator has registered Clawback in ${host.title} for every user, so you need no hooks of your own there`;

/** Options are remembered, so the flags of one run do not tell how things stand. */
function describeOptions(options: Choices): string {
  const list = (title: string, value: boolean) => {
    const own = Object.keys(SWITCHES).filter((name) => options[name] === value);
    return own.length > 0 ? `${title}: ${own.map((name) => SWITCHES[name].label).join(", ")}.` : "";
  };
  return `${list("On", true)} ${list("Off", false)}`.trim();
}

/** What stands between the files as planned and a hook that runs. */
async function obstacles(
  { manifest, changes }: InstallPlan,
  covered: readonly HostSetup[],
  here: Surroundings,
): Promise<string[]> {
  const { machine, cwd } = here;
  const findings: Diagnosis[] = [];
  for (const target of TARGETS) {
    const profile = currentProfile(target, machine);
    if (covered.includes(target)) findings.push(note(describeCovered(target)));
    else if (manifest.targets.includes(target)) {
      findings.push(
        ...(await examineRegistration(profile, manifest.program, here, changes)).findings,
      );
    } else findings.push(...describeUnguarded(profile, machine));
  }
  findings.push(...configMistakes(await loadConfig(machine, cwd)));
  return findings.filter(({ level }) => level !== "ok").map(({ message, fix }) =>
    sentence(withTilde(message, machine.home)) + (fix ? `\n  To do: ${fix}.` : "")
  );
}

function programAdvice({ manifest }: InstallPlan, machine: Machine): string | undefined {
  if (manifest.program[0] !== copyPath(machine)) {
    return machine.env("CLAWBACK_HOME") && KEEP_VARIABLE;
  }
  return exists(copyPath(machine)) ? pathAdvice(machine) : undefined;
}

export const command: Command = {
  summary: "Register the hooks with Claude Code, and with other agents if asked",
  details: "Options are remembered, so run it again to upgrade, or to change just one.\n" +
    `${TARGETS.map((target) => target.folderVariable).join(", ")} and CLAWBACK_HOME are honoured.`,
  options: {
    ...Object.fromEntries(Object.values(SWITCHES).flatMap(optionsOf)),
    ...SHARED_OPTIONS,
    program: { value: "PATH", summary: "With --managed: the binary to register, if not this one" },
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
    const name = `Clawback ${VERSION}`;
    printPlan(plan, invocation, {
      dryRun: `Dry run. The steps to install ${name}:`,
      done: `Installed ${name}. The steps:`,
      idle: `${name} is already installed. Nothing to change.`,
    }, [
      describeOptions(plan.options),
      ...plan.notes.map((note) => withTilde(note, machine.home)),
      ...await obstacles(plan, covered, invocation),
      ...dryRun ? [] : [programAdvice(plan, machine), TRY_DOCTOR],
    ]);
    return 0;
  },
};
