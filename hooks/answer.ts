import { loadConfig } from "../src/config/load.ts";
import { HOSTS } from "../src/hosts/mod.ts";
import { asObject, parseJson } from "../src/platform/json.ts";
import type { Machine } from "../src/platform/machine.ts";
import { readStandardInput, writeAll } from "../src/platform/streams.ts";
import { projectOf } from "../src/protection/scope.ts";
import { sessionOf } from "../src/state/session.ts";
import { BINDINGS } from "./bindings.ts";
import { mergeRulings, runHooks } from "./run_hooks.ts";

export async function answerHost(name: string | undefined, machine: Machine): Promise<void> {
  const host = HOSTS.find((known) => known.name === name);
  if (!host) return;
  const payload = asObject(parseJson(readStandardInput(128 << 20)));
  const event = host.parse(payload, machine);
  if (!event) return;
  const project = projectOf(event.cwd, event.startFolder);
  const { config } = await loadConfig(machine, event.cwd);
  const session = sessionOf(machine, host.name, event.sessionId);
  const outcome = await runHooks(BINDINGS, event, { machine, config, project, host, session });
  const output = host.render(payload, event, mergeRulings(outcome.rulings));
  if (output) writeAll(Deno.stdout, `${JSON.stringify(output)}\n`);
  if (outcome.errors.length > 0) console.error(outcome.errors);
}
