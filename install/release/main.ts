// The steps of a release, in the order that the workflow runs them. See docs/releasing.md.
import { parseArgs } from "node:util";
import { BINARY, ROOT } from "./locations.ts";
import { print, printError } from "../../src/cli/terminal.ts";
import { thisMachine, workingDirectory } from "../../src/platform/machine.ts";
import { displayPath, join, resolve } from "../../src/platform/paths.ts";
import { VERSION } from "../../src/platform/self.ts";
import { describeError } from "../../src/platform/text.ts";
import { assembleRelease, indexFolder } from "./folder.ts";
import { packageTarget } from "./package.ts";
import { planRelease, stepOutputs } from "./plan.ts";
import { isPrerelease, publishListings, publishRelease } from "./publish.ts";
import { findRepository, requireRepository } from "./repository.ts";
import { runProgram, type Workbench } from "./runner.ts";
import { signWithSigstore, workflowIdentity } from "./sigstore.ts";
import { smokeTestArchive, smokeTestInstaller } from "./smoke.ts";
import { binaryName, type BuildTarget, targetNamed, targetOf } from "./targets.ts";

const USAGE = `Usage: deno run --allow-all install/release/main.ts <step> [options]

Steps:
  plan       Check the tag and the secrets, and print the workflow's outputs
  package    Build, then write the archive, the install scripts and the checksums
  smoke      Install from the folder into a scratch home, see an edit denied, uninstall
  smoke-pkg  The same through the macOS .pkg, which it installs for the whole system
  assemble   With every target in the folder, add the checksums, cask and manifest
  publish    Create the GitHub release
  list       Update the Homebrew tap and the scoop bucket

Options:
  --folder PATH  The release's folder (default: dist/release)
  --target NAME  Such as macos-arm64 (default: this machine)
  --built PATH   package: take the binary from this folder, and do not build
  --sign         package, assemble: sign, and fail where that cannot be done`;

interface StepOptions {
  readonly folder: string;
  readonly target: BuildTarget;
  readonly built: string | undefined;
  readonly sign: boolean;
}

const machine = thisMachine();
const bench: Workbench = { machine, run: runProgram };
const thisTarget = targetOf(machine.os, Deno.build.arch === "aarch64" ? "arm64" : "x64");

async function build(target: BuildTarget): Promise<string> {
  if (target !== thisTarget) throw new Error(`to package ${target.name} here, pass --built`);
  print((await runProgram(Deno.execPath(), ["task", "--quiet", "build"], { cwd: ROOT })).trim());
  return BINARY;
}

function report(paths: readonly string[]): void {
  for (const path of paths) print(`Wrote ${displayPath(path, machine.home, workingDirectory())}`);
}

const STEPS: Readonly<Record<string, (request: StepOptions) => void | Promise<void>>> = {
  plan: () => print(stepOutputs(planRelease(machine))),
  async package({ folder, target, built, sign }) {
    const binary = built ? join(built, binaryName(target)) : await build(target);
    await packageTarget(bench, { target, binary, folder, sign });
    report(indexFolder(folder, findRepository(machine)));
  },
  async smoke({ folder, target }) {
    await smokeTestArchive(bench, target, folder);
    print(`${target.name}: installed, denied an edit of .env, and uninstalled.`);
  },
  "smoke-pkg": ({ folder, target }) => smokeTestInstaller(bench, target, folder),
  async assemble({ folder, sign }) {
    const files = assembleRelease(folder, requireRepository(machine));
    if (sign) await signWithSigstore(runProgram, files, workflowIdentity(machine));
    report(files);
  },
  publish: ({ folder }) => publishRelease(bench, folder),
  list: ({ folder }) =>
    isPrerelease(VERSION) ? print("A prerelease is not listed.") : publishListings(bench, folder),
};

async function main(args: string[]): Promise<void> {
  const text = { type: "string" } as const;
  const flag = { type: "boolean" } as const;
  const options = { folder: text, target: text, built: text, sign: flag, help: flag };
  const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
  if (values.help) return print(USAGE);
  const step = positionals.join(" ");
  if (!Object.hasOwn(STEPS, step)) throw new Error(`there is no step "${step}".\n\n${USAGE}`);
  await STEPS[step]({
    folder: resolve(workingDirectory(), values.folder ?? join(ROOT, "dist/release")),
    target: values.target ? targetNamed(values.target) : thisTarget,
    built: values.built && resolve(workingDirectory(), values.built),
    sign: values.sign ?? false,
  });
}

try {
  await main(Deno.args);
} catch (error) {
  printError(`release: ${describeError(error)}`);
  Deno.exit(1);
}
