// Puts every command and edit of real sessions to the guards, and lists what they would stop.
// Nothing from a transcript is run. Usage: main.ts HOME…, each a folder that holds hosts' folders.
import { DEFAULT_CONFIG as config } from "../../src/config/model.ts";
import type { Host } from "../../src/hosts/host.ts";
import { HOSTS } from "../../src/hosts/mod.ts";
import { isDirectory, remove } from "../../src/platform/files.ts";
import { machineFrom } from "../../src/platform/machine.ts";
import { basename, isWithin, join, resolve } from "../../src/platform/paths.ts";
import { clip, printable } from "../../src/platform/text.ts";
import { judgeEdit } from "../../src/protection/edits.ts";
import { isEnvFile } from "../../src/protection/write_rules.ts";
import { judgeCommand, purposeOf, type Run, startIn, trace } from "../../src/shell/mod.ts";
import { stopAmong } from "../commands/cases.ts";
import { type Call, callsIn } from "./calls.ts";
import { Ledger } from "./ledger.ts";
import { stage } from "./stage.ts";

const NEEDS_STATE = /^(commit|reset|checkout|restore|switch|clean|drop|clear|rm|remove|--abort)$/;
const machineAt = (home: string) =>
  machineFrom("linux", (name) => name === "HOME" ? home : undefined);

/** Most calls get the same verdict in any tree, and building one for each would take hours. */
function needsState({ action, shown }: Call, runs: readonly Run[]): boolean {
  if (action.kind === "edit") {
    return action.changes.some(({ path, operation, script }) =>
      isEnvFile(path) || operation === "delete" || (script === undefined && shown !== undefined)
    );
  }
  return runs.some(({ program, argv, effects }) =>
    (program === "git" && argv.some((word) => NEEDS_STATE.test(word))) ||
    effects.some(({ kind, word }) => /write|delete/.test(kind) && !/^\/(tmp|dev)\//.test(word))
  );
}

const totals = { sessions: 0, calls: 0, block: 0, ask: 0, "kept and told": 0 };

async function replay(path: string, host: Host, home: string): Promise<void> {
  const calls = await callsIn(path, host, home);
  if (calls.length === 0) return;
  totals.sessions++;
  const machine = machineAt(home);
  const project = isWithin(home, calls[0].cwd) ? calls[0].cwd : join(home, "project");
  const ledger = new Ledger(project);
  for (const call of calls) {
    const { action } = call;
    const cwd = isWithin(home, calls[0].cwd) ? call.cwd : project;
    const runs = action.kind === "command" ? (await trace(action, startIn(cwd, machine))).runs : [];
    const custody = needsState(call, runs) ? await stage(call, runs, ledger, home) : undefined;
    const scope = { machine, config, project, custody };
    const denials = action.kind === "command"
      ? (await judgeCommand(action, cwd, scope)).denials
      : await judgeEdit(action.changes, scope);
    if (custody) remove(home);
    if (action.kind === "edit") ledger.noteEdit(call);
    else ledger.noteCommand(call, runs, await purposeOf(action, cwd, machine) !== "looks");

    totals.calls++;
    const stop = stopAmong(denials, config);
    if (stop) {
      totals[stop.verdict]++;
      const what = action.kind === "command" ? action.text : `edit ${action.changes[0].path}`;
      const when = new Date(call.at).toISOString();
      console.log(`${stop.verdict} (${stop.rule}) ${basename(path)} ${when}`);
      for (const text of [what, stop.harm]) {
        console.log(`  ${printable(clip(text.replaceAll(home, "~"), 300))}`);
      }
    } else if (denials.length > 0) totals["kept and told"]++;
  }
}

const folders = Deno.args.map((folder) => resolve(Deno.cwd(), folder));
if (folders.length === 0 || !folders.every(isDirectory)) {
  console.error("Give one or more home folders that hold transcripts.");
  Deno.exit(2);
}
// Not under /tmp, which many sessions sweep.
const root = Deno.realPathSync(Deno.makeTempDirSync({ dir: "/var/tmp", prefix: "replay-" }));
try {
  for (const folder of folders) {
    for (const host of HOSTS) {
      for (const path of (await host.transcripts()).history(host.configFolder(machineAt(folder)))) {
        await replay(path, host, join(root, "home"));
      }
    }
  }
} finally {
  remove(root);
}
console.log(Object.entries(totals).map(([name, amount]) => `${name}: ${amount}`).join(", "));
