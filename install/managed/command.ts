// `install --managed` and `uninstall --managed`. Neither touches a home folder, not even for a lock.
import { type Invocation, type OptionSpec, UsageError } from "../../src/cli/command.ts";
import { quote } from "../../src/hosts/setup/quoting.ts";
import { machineFrom, type OS } from "../../src/platform/machine.ts";
import { dirname, expandHome, normalize, resolve } from "../../src/platform/paths.ts";
import { selfCommand, VERSION } from "../../src/platform/self.ts";
import { describeError } from "../../src/platform/text.ts";
import { applySteps, clearLeftovers, removeIfEmpty } from "../files/apply.ts";
import type { Choices } from "../options.ts";
import { type FilePlan, orRefuse, printPlan } from "../plan.ts";
import { currentProfile } from "../targets.ts";
import { sentence } from "../wording.ts";
import { MANAGED_TARGETS, type ManagedRequest, planManaged } from "./plan.ts";
import { flawOfPath, flawOfProgram, USUAL_PROGRAM } from "./program.ts";

const SYSTEMS: Readonly<Record<string, OS>> = {
  linux: "linux",
  macos: "darwin",
  windows: "windows",
};

/** Those that install and uninstall both take. */
export const SHARED_OPTIONS = {
  managed: { summary: "For every user of this machine, in the hosts' managed settings" },
  output: { value: "FOLDER", summary: "With --managed: write below FOLDER, for device management" },
  os: {
    value: "NAME",
    choices: Object.keys(SYSTEMS),
    summary: "With --output: the system that the files are for",
  },
  "dry-run": { summary: "Print the plan, and change nothing" },
} satisfies Record<string, OptionSpec>;

/** Also refuses the options that mean nothing without `--managed`. */
export function isForEveryUser({ flag, option }: Invocation): boolean {
  for (const name of ["output", "os", "program"].filter((name) => option(name) !== undefined)) {
    if (!flag("managed")) throw new UsageError(`--${name} goes with --managed.`);
    if (option(name) === "") throw new UsageError(`--${name} takes a value.`);
  }
  if (option("os") && !option("output")) throw new UsageError("--os goes with --output.");
  return flag("managed");
}

function destinationOf(
  { machine, cwd, option }: Invocation,
): Pick<ManagedRequest, "machine" | "output"> {
  const output = option("output");
  if (!output) return { machine };
  return {
    machine: machineFrom(SYSTEMS[option("os") ?? ""] ?? machine.os, () => undefined),
    output: resolve(cwd, expandHome(output, machine.home)),
  };
}

export async function installManaged(invocation: Invocation, choices: Choices): Promise<number> {
  const isHost = (name: string) => MANAGED_TARGETS.some(({ host }) => host.name === name);
  if (Object.entries(choices).some(([name, isOn]) => isOn && !isHost(name))) {
    const hosts = MANAGED_TARGETS.map(({ host }) => host.title).join(" and ");
    throw new UsageError(
      `--managed only registers hooks, for ${hosts}. Turn guards on in the administrator's config.`,
    );
  }
  const { machine, output } = destinationOf(invocation);
  const program = programFor(invocation, machine.os, output !== undefined);
  const targets = MANAGED_TARGETS.filter(({ host }) => choices[host.name] !== false);
  const plan = await carryOut({ machine, output, program, targets }, invocation);
  const obstacles = await Promise.all(
    (output ? [] : targets).map((target) =>
      target.obstacles(currentProfile(target, machine).folder, [], invocation, true)
    ),
  );
  printPlan(plan, invocation, {
    dryRun: `Dry run. The steps to install Clawback ${VERSION} for every user:`,
    done: output ? "Wrote the managed settings:" : `Installed Clawback ${VERSION} for every user:`,
    idle: "The managed hooks are already registered. Nothing to change.",
  }, [
    ...plan.notes,
    output &&
    `Deploy these files to the same paths below each machine's root folder, and the binary to ` +
      `${program}. Only administrators may be able to write to them.\n` +
      "A file replaces the one that is there: to keep yours, put it in this folder and run this again.",
    ...obstacles.flat().map(({ level, message }) => level === "fault" && sentence(message)),
    `Users can loosen every setting that ${machine.policyFile} does not hold.`,
  ]);
  return 0;
}

export async function uninstallManaged(invocation: Invocation): Promise<number> {
  if (invocation.flag("purge")) throw new UsageError("--purge does not go with --managed.");
  const plan = await carryOut(
    { ...destinationOf(invocation), program: "", targets: [] },
    invocation,
  );
  printPlan(plan, invocation, {
    dryRun: "Dry run. The steps to remove the managed hooks:",
    done: "Removed the managed hooks. The binary and users' own hooks stay:",
    idle: "Nothing to change: no managed hooks were found that Clawback can remove.",
  }, plan.notes);
  return 0;
}

function programFor({ option, cwd }: Invocation, os: OS, isElsewhere: boolean): string {
  const [given, usual] = [option("program"), USUAL_PROGRAM[os]];
  const [self, ...script] = selfCommand();
  if (!given && !isElsewhere && script.length > 0) {
    throw new UsageError(
      "A script cannot be registered for every user. Name a binary with --program.",
    );
  }
  const program = isElsewhere ? normalize(given ?? usual) : resolve(cwd, given ?? self);
  const flaw = (isElsewhere ? flawOfPath : flawOfProgram)(program, os);
  if (!flaw) return program;
  const copy = `sudo mkdir -p ${dirname(usual)} && sudo install -m 755 ${
    quote(self, "posix")
  } ${usual}`;
  const remedy = isElsewhere || os === "windows" || program === usual
    ? `Put it where only administrators can write and all can read, such as ${usual}.`
    : `Copy it to a place of root's, and install from there:\n  ${copy}`;
  throw new Error(
    `${program} cannot be registered for every user: ${flaw}. ${remedy}\nNothing was changed.`,
  );
}

async function carryOut(request: ManagedRequest, { machine, flag }: Invocation): Promise<FilePlan> {
  const plan = await orRefuse(() => planManaged(request));
  if (flag("dry-run")) return plan;
  try {
    applySteps(plan.changes.steps, machine.os, "everyone");
  } catch (error) {
    const isDenied = (error as Error).cause instanceof Deno.errors.PermissionDenied;
    throw isDenied ? new Error(`${describeError(error)} Run this as an administrator.`) : error;
  }
  plan.changes.folders.forEach(clearLeftovers);
  plan.spareFolders.forEach(removeIfEmpty);
  return plan;
}
