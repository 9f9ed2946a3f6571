import { answerHost } from "./hooks/answer.ts";
import type { Command, CommandTable } from "./src/cli/command.ts";
import { thisMachine } from "./src/platform/machine.ts";

const lazy = (load: () => Promise<{ command: Command }>) => async () => (await load()).command;

// Each is loaded on use, so that a hook pays for none of them.
const COMMANDS: CommandTable = {
  install: lazy(() => import("./install/install_command.ts")),
  uninstall: lazy(() => import("./install/uninstall_command.ts")),
  doctor: lazy(() => import("./install/doctor/command.ts")),
  allow: lazy(() => import("./src/commands/allow.ts")),
  check: lazy(() => import("./src/commands/check.ts")),
  undo: lazy(() => import("./src/commands/undo.ts")),
  explain: lazy(() => import("./src/commands/explain.ts")),
  log: lazy(() => import("./src/commands/log.ts")),
  report: lazy(() => import("./src/commands/report.ts")),
  sweep: lazy(() => import("./src/commands/sweep.ts")),
  config: lazy(() => import("./src/commands/config.ts")),
  init: lazy(() => import("./src/commands/init.ts")),
  trust: lazy(() => import("./src/commands/trust.ts")),
  completions: lazy(() => import("./src/commands/completions.ts")),
  version: lazy(() => import("./src/commands/version.ts")),
  hook: lazy(() => import("./src/commands/hook.ts")),
  work: lazy(() => import("./hooks/work.ts")),
  deliver: lazy(() => import("./src/commands/deliver.ts")),
};

async function main(args: readonly string[]): Promise<number> {
  const machine = thisMachine();
  // Whatever follows, a hook exits 0: a host takes other codes for a block or a fault.
  if (args[0] === "hook" && !args.includes("--help") && !args.includes("-h")) {
    await answerHost(args[1], machine, args[2] === "--managed");
    return 0;
  }
  const { dispatch } = await import("./src/cli/dispatch.ts");
  return dispatch(args, COMMANDS, machine);
}

// Not a top-level await: modules loaded on use may import from this one once bundled.
main(Deno.args).then(Deno.exit);
