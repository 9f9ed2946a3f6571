// Runs a program with no network, and with sight of nothing but the system and what it is shown.
import { exists, makePrivateDirectory, realPath, remove } from "./files.ts";
import type { Machine, OS } from "./machine.ts";
import { isWithin } from "./paths.ts";
import { findProgram, run, type RunResult } from "./process.ts";
import { clip } from "./text.ts";

const PROBE_MS = 10_000;
const SYSTEM = {
  linux: [
    ..."/usr /bin /sbin /lib /lib32 /lib64 /nix/store".split(" "),
    // The rest of /etc may hold passwords.
    ...("alternatives fonts group hosts ld.so.cache localtime mime.types nsswitch.conf " +
      "os-release passwd protocols services ssl/certs timezone").split(" ")
      .map((name) => `/etc/${name}`),
  ],
  darwin: [
    ..."/usr /bin /sbin /nix/store /System/Library /System/Cryptexes /Library/Apple".split(" "),
    ..."/Library/Developer /Applications/Xcode.app /System/Volumes/Preboot/Cryptexes".split(" "),
    ..."dyld timezone xcode_select_link".split(" ").map((name) => `/private/var/db/${name}`),
    ..."hosts localtime protocols services ssl".split(" ").map((name) => `/private/etc/${name}`),
    ..."null zero random urandom fd dtracehelper".split(" ").map((name) => `/dev/${name}`),
    "/private/var/select",
  ],
};
/** Where locally installed services keep their data, settings and sockets. */
const SERVICE_FOLDERS = ["/usr/local/var", "/usr/local/etc"];

export interface Mount {
  readonly path: string;
  /** Where the program finds it, if the sandbox can move folders. */
  readonly at?: string;
  readonly isWritable?: boolean;
}

export interface Confinement {
  readonly mounts: readonly Mount[];
  readonly cwd: string;
  /** The whole environment. */
  readonly env: Readonly<Record<string, string>>;
}

export interface Sandbox {
  readonly name: string;
  /** Whether it can show a folder at another path. */
  readonly movesFolders: boolean;
  wrap(command: readonly string[], confinement: Confinement): string[];
}

/** For a project that the user trusts. The program may do all that the user may. */
export const NO_SANDBOX: Sandbox = { name: "none", movesFolders: false, wrap: (it) => [...it] };

const bubblewrap = (program: string): Sandbox => ({
  name: "bubblewrap",
  movesFolders: true,
  wrap: (command, { mounts, cwd, env }) => [
    program,
    ...["--unshare-all", "--die-with-parent", "--new-session", "--cap-drop", "ALL"],
    ...["--proc", "/proc", "--dev", "/dev", "--tmpfs", "/tmp"],
    ...SYSTEM.linux.flatMap((path) => ["--ro-bind-try", path, path]),
    ...SERVICE_FOLDERS.filter(exists).flatMap((path) => ["--tmpfs", path]),
    // A folder comes before what lies in it, or it would cover that.
    ...mounts.filter(({ path, isWritable, at }) =>
      at || isWritable || !SYSTEM.linux.some((it) => isWithin(it, path))
    )
      .map(({ path, at = path, isWritable }) => [isWritable ? "--bind" : "--ro-bind", path, at])
      .sort((a, b) => a[2].length - b[2].length).flat(),
    // Set only inside: one such as LD_PRELOAD would act on bubblewrap itself.
    ...Object.entries(env).flatMap((variable) => ["--setenv", ...variable]),
    ...["--chdir", cwd, "--", ...command],
  ],
});

/** Paths go in as parameters, so that none can be read as a part of the profile. */
const seatbelt = (program: string): Sandbox => ({
  name: "sandbox-exec",
  movesFolders: false,
  wrap(command, { mounts }) {
    const below = (paths: readonly string[]) => paths.map((it) => `(subpath "${it}")`).join(" ");
    const profile = [
      "(version 1)",
      // That includes the loopback, which is the machine's own here.
      "(deny default)",
      "(allow process-fork process-exec sysctl-read file-read-metadata ipc-posix-sem)",
      "(allow signal process-info* (target same-sandbox))",
      `(allow mach-lookup (global-name "com.apple.system.opendirectoryd.libinfo"))`,
      `(allow file-read* (literal "/") ${below(SYSTEM.darwin)})`,
      `(deny file-read* ${below(SERVICE_FOLDERS)})`,
      `(allow file-write-data ${below(["/dev/null", "/dev/fd"])})`,
      ...mounts.map(({ isWritable }, i) =>
        `(allow file-read*${isWritable ? " file-write*" : ""} (subpath (param "P${i}")))`
      ),
    ];
    const paths = mounts.flatMap(({ path }, i) => ["-D", `P${i}=${realPath(path)}`]);
    return [program, ...paths, "-p", profile.join("\n"), ...command];
  },
});

/** The system's sandbox, as yet unproven. */
export function sandboxOf(os: OS, program: string): Sandbox {
  return os === "darwin" ? seatbelt(program) : bubblewrap(program);
}

export function runConfined(
  sandbox: Sandbox,
  command: readonly string[],
  confinement: Confinement,
  timeoutMs: number,
): Promise<RunResult> {
  const [program, ...args] = sandbox.wrap(command, confinement);
  const { cwd, env } = confinement;
  return run(program, args, {
    ...sandbox.movesFolders ? { cwd: "/" } : { cwd, env },
    clearEnv: true,
    timeoutMs,
    // Bubblewrap's processes end with it.
    endLeftovers: !sandbox.movesFolders,
  });
}

export function sandboxProgram(machine: Machine): string | undefined {
  if (machine.os === "linux") return findProgram("bwrap", machine);
  return machine.os === "darwin" ? findProgram("sandbox-exec", machine, ["/usr/bin"]) : undefined;
}

/** A sandbox that has just been seen to hold, or why there is none. */
export async function findSandbox(machine: Machine): Promise<Sandbox | { problem: string }> {
  const { os } = machine;
  if (os === "windows") return { problem: "Windows has no sandbox that Clawback can use" };
  const program = sandboxProgram(machine);
  if (!program) {
    return { problem: `${os === "darwin" ? "sandbox-exec" : "bubblewrap"} is not installed` };
  }
  const sandbox = sandboxOf(os, program);
  const flaw = await probe(sandbox);
  return flaw ? { problem: `${sandbox.name} ${flaw}` } : sandbox;
}

const PROBE = `exec 2>/dev/null
echo > "$1/own/written" && test -r "$1/shown/file" && echo works
read line < "$1/hidden" && echo reads
(echo > "$1/shown/written")
(echo > "$1/written")
if command -v bash >/dev/null; then bash -c ": > /dev/tcp/127.0.0.1/$2"; else nc -z 127.0.0.1 "$2"; fi
case $? in 0 | 127) echo connects ;; esac`;

/** Tries each thing that must fail, on files and a port of its own. Undefined when all of them do. */
export async function probe(sandbox: Sandbox): Promise<string | undefined> {
  const folder = realPath(Deno.makeTempDirSync({ prefix: "clawback-" }));
  const listener = Deno.listen({ hostname: "127.0.0.1", port: 0 });
  try {
    for (const name of ["own", "shown"]) makePrivateDirectory(`${folder}/${name}`);
    for (const name of ["hidden", "shown/file"]) Deno.writeTextFileSync(`${folder}/${name}`, "\n");
    const { port } = listener.addr as Deno.NetAddr;
    const result = await runConfined(sandbox, ["/bin/sh", "-c", PROBE, "sh", folder, `${port}`], {
      mounts: [{ path: `${folder}/own`, isWritable: true }, { path: `${folder}/shown` }],
      cwd: `${folder}/own`,
      env: { PATH: "/usr/bin:/bin" },
    }, PROBE_MS);
    if (result.kind !== "exited") return result.problem;
    const { code, stdout, stderr } = result;
    if (code !== 0 || !stdout.includes("works") || !exists(`${folder}/own/written`)) {
      return `does not work here (${clip(stderr.trim(), 200) || `exit code ${code}`})`;
    }
    const leaks = [
      stdout.includes("reads") && "read a hidden file",
      ["written", "shown/written"].some((name) => exists(`${folder}/${name}`)) &&
      "write outside it",
      stdout.includes("connects") && "reach the network",
    ].filter(Boolean);
    return leaks.length > 0 ? `does not hold: a program could ${leaks.join(", and ")}` : undefined;
  } finally {
    listener.close();
    remove(folder);
  }
}
