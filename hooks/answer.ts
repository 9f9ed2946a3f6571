// The edge of a hook: the host's JSON in, its answer out, and a line in the journal.
import { loadConfig } from "../src/config/load.ts";
import { type ConfigProblem, describeProblem } from "../src/config/model.ts";
import type { Event, Reply } from "../src/hosts/event.ts";
import type { Host } from "../src/hosts/host.ts";
import { callerOf, HOSTS } from "../src/hosts/mod.ts";
import { entryFor } from "../src/journal/describe.ts";
import type { Ruling } from "../src/journal/entry.ts";
import { record } from "../src/journal/record.ts";
import { exists } from "../src/platform/files.ts";
import { isObject, type JsonObject, parseJson } from "../src/platform/json.ts";
import { type Machine, workingDirectory } from "../src/platform/machine.ts";
import { readStandardInput, writeAll } from "../src/platform/streams.ts";
import { describeError, printable } from "../src/platform/text.ts";
import { projectOf } from "../src/protection/scope.ts";
import { isFirstTime, type Session, sessionOf } from "../src/state/session.ts";
import { removeStoredSecretsOnce } from "../src/upgrade/mod.ts";
import { BINDINGS } from "./bindings.ts";
import type { HookContext } from "./hook.ts";
import { mergeRulings, runHooks, settleQuestions } from "./run_hooks.ts";

const MAX_PAYLOAD_BYTES = 128 << 20;
/** The hooks that leave no mark, and so can answer `doctor`. */
const PROBED = ["protect-files", "shell-guard", "read-guard", "reinject"];
const SEEN_BY_USER = ["session-start", "prompt", "before-tool", "after-tool", "stop"];

/** Never throws. Whatever goes wrong, the host hears nothing and the journal hears why. */
export async function answerHost(
  name: string | undefined,
  machine: Machine,
  isManaged = false,
): Promise<void> {
  // Each look at an absent file throws, and only an error's message is ever used.
  Error.stackTraceLimit = 0;
  const isProbe = !isManaged && machine.env("CLAWBACK_PROBE") === "1";
  const host = HOSTS.find((known) => known.name === name);
  try {
    if (Deno.stdin.isTerminal()) {
      writeAll(Deno.stderr, `This command reads an agent's JSON. See "clawback hook --help".\n`);
      return;
    }
    const input = readStandardInput(MAX_PAYLOAD_BYTES);
    if (!host) throw new Error(`the hook was called for no known host: "${name ?? ""}"`);
    // Cursor on Windows is reported to send two byte order marks.
    const payload = parseJson(input.replace(/^\ufeff/, ""));
    if (!isObject(payload)) {
      throw new Error(`the input (${input.length} characters) is no JSON object`);
    }
    const output = await answerPayload(host, payload, machine, { isProbe, isManaged });
    for (const line of [output ?? []].flat()) writeAll(Deno.stdout, `${JSON.stringify(line)}\n`);
  } catch (error) {
    if (isProbe) return;
    const cwd = workingDirectory();
    const errors = [{ hook: "input", message: describeError(error) }];
    const entry = entryFor({
      host: host?.name ?? "",
      project: projectOf(cwd),
      event: undefined,
      rulings: [],
      errors,
    });
    await record(entry, machine, await loadConfig(machine, cwd), cwd);
  }
}

async function answerPayload(
  named: Host,
  payload: JsonObject,
  machine: Machine,
  { isProbe, isManaged }: { readonly isProbe: boolean; readonly isManaged: boolean },
): Promise<object | undefined> {
  const host = isManaged ? named : await callerOf(named, payload, machine);
  if (host === "unsupported") return {};
  if (!host) return undefined;
  const { parse, render, repairs } = await host.payloads();
  const parsed = parse(payload, machine);
  if (!parsed) return undefined;
  if (!isProbe && host.managed && (isManaged || exists(host.managed.folder(machine)))) {
    const { standsDown } = await import("./stand_down.ts");
    const call = { eventName: payload.hook_event_name, sessionId: parsed.sessionId, isManaged };
    if (await standsDown(host, call, machine)) return undefined;
  }
  if (!isProbe) await removeStoredSecretsOnce(machine);

  const places = {
    configFolder: host.configFolder(machine),
    sessionOf: (id: string) => sessionOf(machine, host.name, id),
  };
  const events = await repairs?.events(parsed, payload, places) ?? [parsed];
  let reply: Reply = {};
  for (const event of events) {
    reply = await judgeEvent(event, reply, {
      host,
      machine,
      hasDialog: host.hasDialog(payload, machine),
    }, isProbe);
    reply = repairs?.reply(event, payload, reply, places.sessionOf(event.sessionId)) ?? reply;
  }
  return render(payload, parsed, reply);
}

/** Runs the hooks and writes the journal. What they say is added to `earlier`. */
async function judgeEvent(
  event: Event,
  earlier: Reply,
  { host, machine, hasDialog }: Pick<HookContext, "host" | "machine" | "hasDialog">,
  isProbe: boolean,
): Promise<Reply> {
  const project = projectOf(event.cwd, event.startFolder);
  const loaded = await loadConfig(machine, event.cwd);
  const session = sessionOf(machine, host.name, event.sessionId);
  const bindings = isProbe ? BINDINGS.filter(({ name }) => PROBED.includes(name)) : BINDINGS;
  const context = { machine, config: loaded.config, project, host, session, hasDialog };
  const { rulings, errors } = await runHooks(bindings, event, context);
  const { reply, ...asking } = await settleQuestions(event, rulings, context);
  if (!isProbe) rulings.push(...configWarnings(loaded.problems, event, session));

  // Stored first: a host may end a hook as soon as it has the answer.
  const entry = entryFor({ host: host.name, project, event, rulings, errors, ...asking });
  if (!isProbe) await record(entry, machine, loaded, event.cwd);
  return mergeRulings(rulings, { ...earlier, ...reply });
}

function configWarnings(
  problems: readonly ConfigProblem[],
  event: Event,
  session: Session,
): Ruling[] {
  if (problems.length === 0 || !SEEN_BY_USER.includes(event.kind)) return [];
  const lines = problems.map(describeProblem).map(printable);
  if (!isFirstTime(session, lines.join("\n"))) return [];
  const more = lines.length > 3 ? [`Run "clawback config" for ${lines.length - 3} more.`] : [];
  const text = [...lines.slice(0, 3).map((line) => `Clawback config: ${line}`), ...more].join("\n");
  return [{ hook: "config", kind: "warn", rule: "config-mistake", text }];
}
