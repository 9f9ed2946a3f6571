// As a script: <n> runs `clawback undo`, and kills itself just before its nth change of the project.
import { dispatch } from "../../src/cli/dispatch.ts";
import { command } from "../../src/commands/undo.ts";
import { thisMachine } from "../../src/platform/machine.ts";

let left = Number(Deno.args[0]);
for (const name of ["renameSync", "removeSync", "chmodSync"]) {
  const original = Deno[name];
  Deno[name] = (...args) => {
    const isStep = args.some((path) =>
      String(path).startsWith(Deno.cwd()) || /point\.json$/.test(path)
    );
    if (isStep && Deno.lstatSync(args[0]) && --left === 0) Deno.kill(Deno.pid, "SIGKILL");
    return original(...args);
  };
}
Deno.exit(
  await dispatch(["undo", "--force"], { undo: () => Promise.resolve(command) }, thisMachine()),
);
