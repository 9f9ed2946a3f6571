// Runs a final artifact as a user would. Signing and notarization never start the program.
import { exists, readObject, readText } from "../../src/platform/files.ts";
import { asArray, asObject, asString } from "../../src/platform/json.ts";
import type { Machine } from "../../src/platform/machine.ts";
import { join } from "../../src/platform/paths.ts";
import { VERSION } from "../../src/platform/self.ts";
import { inScratchFolder } from "../files/scratch.ts";
import { INSTALLER_LOCATION } from "./macos.ts";
import { requireProgram, type Runner, type Workbench } from "./runner.ts";
import { binaryName, type BuildTarget, installerName, OLDEST_GLIBC } from "./targets.ts";

type CommandLine = [program: string, ...args: string[]];

/** What Windows programs need in order to start at all. */
const WINDOWS_VARIABLES = [
  "SystemRoot",
  "ComSpec",
  "PATHEXT",
  "OS",
  "PROCESSOR_ARCHITECTURE",
  // Git Bash on Arm says AMD64, so install.ps1 goes by this.
  "PROCESSOR_IDENTIFIER",
  "TEMP",
  "TMP",
];

/** Through the folder's own install script, so its choice of platform is tried too. */
export function smokeTestArchive(
  bench: Workbench,
  target: BuildTarget,
  folder: string,
): Promise<void> {
  if (target.os !== "windows") return smokeTest(bench, target, ["sh", join(folder, "install.sh")]);
  const shell = requireProgram(bench.machine, "powershell", "pwsh");
  const options = ["-NoProfile", "-NonInteractive", "-ExecutionPolicy", "Bypass", "-File"];
  return smokeTest(bench, target, [shell, ...options, join(folder, "install.ps1")]);
}

/** It installs the package for the whole system, so it is for a machine that is thrown away. */
export async function smokeTestInstaller(
  bench: Workbench,
  target: BuildTarget,
  folder: string,
): Promise<void> {
  const installer = join(folder, installerName(target));
  await bench.run("sudo", ["installer", "-pkg", installer, "-target", "/"]);
  await smokeTest(bench, target, [join(INSTALLER_LOCATION, "bin/clawback"), "install"]);
}

/** Install, a denied edit, an allowed one, and uninstall, all in a scratch home. */
function smokeTest(bench: Workbench, target: BuildTarget, install: CommandLine): Promise<void> {
  return inScratchFolder(async (home) => {
    const options = { cwd: home, env: bareEnvironment(bench.machine, home), clearEnv: true };
    const start = ([program, ...args]: CommandLine, stdin?: string) =>
      bench.run(program, args, { ...options, stdin });
    await start(install);

    const binary = join(home, ".clawback/bin", binaryName(target));
    const version = await start([binary, "version"]);
    const cpu = target.cpu === "x64" ? "x86_64" : "aarch64";
    if (!version.startsWith(`clawback ${VERSION} `) || !version.includes(cpu)) {
      throw new Error(`expected ${VERSION} for ${target.name}, but installed ${version}`);
    }
    if (target.os === "linux") await checkGlibc(bench.run, binary);

    const settings = join(home, ".claude/settings.json");
    const hook = registeredHook(bench.machine, settings);
    const denial = await start(hook, editOf(home, ".env"));
    if (!denial.includes(`"deny"`)) throw new Error(`an edit of .env was not denied: ${denial}`);
    const remark = await start(hook, editOf(home, "notes.txt"));
    if (remark !== "") throw new Error(`an ordinary edit was not let through: ${remark}`);

    await start([binary, "uninstall"]);
    if (exists(settings)) throw new Error(`uninstall left this behind: ${readText(settings)}`);
  });
}

/** Nothing of the real home, and only the system's own programs. */
function bareEnvironment({ os, env }: Machine, home: string): Record<string, string> {
  if (os !== "windows") return { HOME: home, PATH: "/usr/bin:/bin:/usr/sbin:/sbin" };
  const kept = Object.fromEntries(WINDOWS_VARIABLES.map((name) => [name, env(name) ?? ""]));
  return { ...kept, USERPROFILE: home, PATH: `${kept.SystemRoot}\\System32` };
}

/** The command that Claude Code would run before an edit, with Git's sh on Windows. */
function registeredHook(machine: Machine, settings: string): CommandLine {
  const [group] = asArray(asObject(readObject(settings).hooks).PreToolUse);
  const command = asString(asObject(asArray(asObject(group).hooks)[0]).command);
  if (command === undefined) throw new Error(`install registered no hook in ${settings}`);
  return [requireProgram(machine, "sh"), "-c", command];
}

export function editOf(cwd: string, name: string): string {
  return JSON.stringify({
    hook_event_name: "PreToolUse",
    session_id: "smoke-test",
    cwd,
    tool_name: "Write",
    tool_input: { file_path: join(cwd, name), content: "" },
  });
}

/** A newer Deno can raise the floor, and install.sh would go on accepting systems below it. */
export async function checkGlibc(run: Runner, binary: string): Promise<void> {
  const versions = await run("readelf", ["--version-info", "--wide", binary]);
  const needed = Math.max(...[...versions.matchAll(/GLIBC_2\.(\d+)/g)].map(([, n]) => Number(n)));
  if (needed > Number(OLDEST_GLIBC.split(".")[1])) {
    throw new Error(`the binary needs glibc 2.${needed}, but install.sh accepts ${OLDEST_GLIBC}`);
  }
}
