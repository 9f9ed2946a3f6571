// Install and uninstall in-process, with a small file standing in for the 140 MB program.
import { carryOut } from "../../install/plan.ts";
import { planInstall } from "../../install/plan_install.ts";
import { planUninstall } from "../../install/plan_uninstall.ts";
import { Sandbox } from "./sandbox.ts";
import { EXE } from "./systems.ts";

export const SETTINGS = "~/.claude/settings.json";
export const CODEX_HOOKS = "~/.codex/hooks.json";
export const CONFIG = "~/.clawback/config.jsonc";
export const DOWNLOAD = "~/Downloads/clawback";

export class Home extends Sandbox {
  constructor(files = {}) {
    super({ [DOWNLOAD]: "#!/bin/sh\n", ...files }, { git: false });
  }

  install(choices = {}, { os, env, from = DOWNLOAD, dryRun = false } = {}) {
    const machine = this.machine(os, env);
    return carryOut(() => planInstall(machine, [this.path(from)], choices), machine, dryRun);
  }

  uninstall({ purge = false, os, env } = {}) {
    const machine = this.machine(os, env);
    return carryOut(() => planUninstall(machine, purge), machine, false);
  }

  /** Where install puts the program. */
  program = `${this.state}/bin/clawback${EXE}`;
  json = (name) => JSON.parse(this.read(name).replace(/^\ufeff/, ""));
}

/** Everything below a folder: each file's mode and bytes, each link's target, each folder. */
export function snapshot(folder, prefix = "") {
  return Object.assign(
    {},
    ...[...Deno.readDirSync(folder)].map(({ name, isDirectory, isSymlink }) => {
      const [path, key] = [`${folder}/${name}`, prefix + name];
      if (isSymlink) return { [key]: `-> ${Deno.readLinkSync(path)}` };
      if (isDirectory) return { [key]: "folder", ...snapshot(path, `${key}/`) };
      const bytes = new TextDecoder("latin1").decode(Deno.readFileSync(path));
      return { [key]: `${Deno.statSync(path).mode?.toString(8)} ${bytes}` };
    }),
  );
}

export const group = (command, matcher) => ({ matcher, hooks: [{ type: "command", command }] });

export function commandsOf({ hooks }, event) {
  return (hooks?.[event] ?? []).flatMap((one) => one.hooks).map(({ command }) => command);
}
