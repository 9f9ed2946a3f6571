// Interferes with the calls that change the disk, so that a test can stop a run at each of them.
// As a script: <home> <install|uninstall> <n> kills itself just before the nth such call.
import { carryOut } from "../../install/plan.ts";
import { planInstall } from "../../install/plan_install.ts";
import { planUninstall } from "../../install/plan_uninstall.ts";
import { machineFrom } from "../../src/platform/machine.ts";

const CALLS = [
  [Deno, ["mkdirSync", "renameSync", "linkSync", "copyFileSync", "chmodSync", "removeSync"]],
  [Deno.FsFile.prototype, ["writeSync"]],
];

/** Calls `interfere` before the nth change, and returns what puts things back. */
export function atChange(n, interfere) {
  const originals = CALLS.flatMap(([owner, names]) =>
    names.map((name) => [owner, name, owner[name]])
  );
  for (const [owner, name, original] of originals) {
    owner[name] = function (...args) {
      if (name === "removeSync") Deno.lstatSync(args[0]); // removing nothing is no change
      if (--n === 0) interfere();
      return original.apply(this, args);
    };
  }
  return () => originals.forEach(([owner, name, original]) => owner[name] = original);
}

if (import.meta.main) {
  const [home, action, n] = Deno.args;
  const machine = machineFrom("linux", (name) => name === "HOME" ? home : undefined);
  atChange(Number(n), () => Deno.kill(Deno.pid, "SIGKILL"));
  const plan = action === "install"
    ? () => planInstall(machine, [`${home}/Downloads/clawback`], { codex: true })
    : () => planUninstall(machine, false);
  await carryOut(plan, machine, false);
}
