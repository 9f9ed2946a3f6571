import { normalize } from "./paths.ts";

export type OS = "linux" | "darwin" | "windows";

/** What differs between machines. It is passed in, so that every system's logic runs in tests. */
export interface Machine {
  readonly os: OS;
  readonly home: string;
  /** The administrator's config. No variable moves it, and only an administrator can write there. */
  readonly policyFile: string;
  /** The running executable. */
  readonly program?: string;
  /** An empty variable counts as unset. */
  env(name: string): string | undefined;
}

const POLICY_FILES: Readonly<Record<OS, string>> = {
  linux: "/etc/clawback/config.jsonc",
  darwin: "/Library/Application Support/Clawback/config.jsonc",
  windows: "C:/Program Files/Clawback/config.jsonc",
};

function readVariable(name: string): string | undefined {
  try {
    return Deno.env.get(name) || undefined;
  } catch {
    return undefined; // not valid Unicode
  }
}

export function thisMachine(): Machine {
  const { os } = Deno.build;
  const machine = machineFrom(os === "windows" || os === "darwin" ? os : "linux", readVariable);
  try {
    return { ...machine, program: normalize(Deno.execPath()) };
  } catch {
    return machine; // an upgrade replaced the file a moment ago
  }
}

export function machineFrom(os: OS, env: Machine["env"]): Machine {
  const home = (os === "windows" ? env("USERPROFILE") : undefined) ?? env("HOME");
  // With no home, state lands where nothing can be written, and the guards carry on without it.
  return {
    os,
    env,
    policyFile: POLICY_FILES[os],
    home: normalize(home ?? (os === "windows" ? "NUL:/" : "/dev/null")),
  };
}

/** The process's folder, or the root when that folder has been deleted. */
export function workingDirectory(): string {
  try {
    return normalize(Deno.cwd());
  } catch {
    return "/";
  }
}
