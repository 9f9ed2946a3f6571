// Runs a registered command as its host would, and holds the replies against the host's contract.
import { loadConfig } from "../../src/config/load.ts";
import { OUR_VARIABLES } from "../../src/config/model.ts";
import { writeAtomic } from "../../src/platform/files.ts";
import { asString, isObject, type JsonObject, parseJson } from "../../src/platform/json.ts";
import type { Machine } from "../../src/platform/machine.ts";
import { join } from "../../src/platform/paths.ts";
import { run, type RunResult } from "../../src/platform/process.ts";
import { clip } from "../../src/platform/text.ts";
import type { HookShell, Launch } from "../../src/hosts/setup/setup.ts";
import type { Reply } from "../../src/hosts/event.ts";
import type { HostSetup } from "../targets.ts";
import { type Diagnosis, fault, note, ok, REINSTALL } from "../../src/hosts/setup/diagnosis.ts";
import { tryInScratch } from "./scratch.ts";

const TIMEOUT_MS = 15_000;

/** One way to start the hook. */
interface Way {
  readonly name: string;
  readonly path: string;
  readonly args: readonly string[];
}

interface Sample {
  readonly label: string;
  readonly payload: JsonObject;
  readonly expected: Expected;
  /** Each right answer, as the lines that the host would be sent. */
  readonly answers: readonly unknown[][];
}

/** In an answer, these stand for any text, and for any that ends with a code. */
const [TEXT, CODE] = ["\0text", "\0code"];

const REPLIES = {
  denial: [{ block: TEXT }, { block: TEXT, warn: TEXT }],
  question: [{ block: CODE, warn: CODE }],
  context: [{ advise: TEXT }, { advise: TEXT, warn: TEXT }],
  silence: [{}],
} satisfies Record<string, Reply[]>;
type Expected = keyof typeof REPLIES;

const SESSION = { session_id: "doctor", transcript_path: null };
/** With permissions bypassed a question is always a code, wherever `doctor` itself was started. */
const CALL = { tool_use_id: "doctor", permission_mode: "bypassPermissions" };

async function samplesFor(
  { host, samples }: HostSetup,
  cwd: string,
  machine: Machine,
  asks: boolean,
): Promise<Sample[]> {
  const { parse, render } = await host.payloads();
  const sample = (label: string, expected: Expected, event: string, fields: JsonObject): Sample => {
    const payload = { ...SESSION, cwd, hook_event_name: event, ...fields };
    const parsed = parse(payload, machine)!;
    const answers = REPLIES[expected].map((reply) => [render(payload, parsed, reply) ?? []].flat());
    return { label, payload, expected, answers };
  };
  const call = (label: string, expected: Expected, fields: JsonObject) =>
    sample(label, expected, samples.callEvent, { ...CALL, ...fields });
  const command = {
    tool_name: samples.shellTool,
    tool_input: { command: "git commit --no-verify" },
  };
  return [
    call("an edit of .env", "denial", samples.write(join(cwd, ".env"))),
    call("a command that skips git's hooks", asks ? "question" : "denial", command),
    call("a harmless edit", "silence", samples.write(join(cwd, "notes.txt"))),
    sample("a new session", "context", "SessionStart", {}),
    sample("a stop", "silence", samples.stopEvent, {
      stop_hook_active: false,
      last_assistant_message: "Hello.",
    }),
  ];
}

function fits(actual: unknown, expected: unknown): boolean {
  if (expected === TEXT) return Boolean(asString(actual));
  if (expected === CODE) return / allow \w+$/.test(asString(actual) ?? "");
  if (typeof expected !== "object" || !expected || !actual) return actual === expected;
  const members = new Map(Object.entries(actual));
  return members.size === Object.keys(expected).length &&
    Object.entries(expected).every(([name, value]) => fits(members.get(name), value));
}

/** A host drops a reply with text around it, a field that it does not know, or a null. */
function breachOf({ label, expected, answers }: Sample, result: RunResult): string | undefined {
  if (result.kind !== "exited") return result.problem;
  const excerpt = (output: string) => clip(output.trim().split("\n")[0], 120);
  if (result.code !== 0) return `exited with ${result.code} (${excerpt(result.stderr)})`;
  const lines = result.stdout.split("\n").filter((line) => line.trim()).map(parseJson);
  if (answers.some((answer) => fits(lines, answer))) return undefined;
  if (lines.length === 0) return `gave no ${expected} for ${label}`;
  return lines.every(isObject)
    ? `gave a wrong reply to ${label} (${excerpt(result.stdout)})`
    : `printed what is not one JSON object (${excerpt(result.stdout)})`;
}

function shellArguments({ name }: HookShell, command: string): string[] {
  // cmd.exe does not read the quoting that programs use, so its line comes from a variable.
  if (name === "cmd") return ["/d", "/c", "%PROBED_COMMAND%"];
  return name === "pwsh" || name === "powershell"
    ? ["-NoProfile", "-NonInteractive", "-Command", command]
    : ["-c", command];
}

export function probe(target: HostSetup, launch: Launch, machine: Machine): Promise<Diagnosis[]> {
  const { command, args } = launch;
  const ways = args
    ? [{ name: "its own process", path: command, args }]
    : target.shells(command, machine)
      .map((shell) => ({ ...shell, args: shellArguments(shell, command) }));
  return tryInScratch("the hook", async (folder) => {
    if (ways.length === 0) return [note("the hook could not be tried, as no shell was found")];
    const cwd = join(folder, "project");
    writeAtomic(join(cwd, "gotchas.md"), "A sample lesson.\n");
    writeAtomic(join(folder, "state/config.jsonc"), `{ "mode": "enforce" }`);
    writeAtomic(join(cwd, ".env"), "A=0\n");
    // The defaults make the right answers certain. What the user has switched off is told apart.
    const ours = Object.keys(Deno.env.toObject()).filter((name) => OUR_VARIABLES.test(name));
    const env = {
      ...Object.fromEntries(ours.map((name) => [name, ""])),
      CLAWBACK_HOME: join(folder, "state"),
      CLAWBACK_PROBE: "1",
      CLAUDE_PROJECT_DIR: cwd,
      PROBED_COMMAND: command,
    };
    // An administrator's floor holds even here.
    const { config } = await loadConfig({
      ...machine,
      env: (name) => name === "CLAWBACK_HOME" ? env[name] : undefined,
    }, cwd);
    const asks = config.rules["skip-git-hooks"] === "ask";
    const samples = await samplesFor(target, cwd, machine, asks);
    // One reply shows that a further shell starts the same program.
    const breaches = await Promise.all(
      ways.map((way, i) => firstBreach(way, i === 0 ? samples : samples.slice(0, 1), cwd, env)),
    );
    const names = (list: readonly Way[]) => list.map(({ name }) => name).join(", ");
    const failed = ways.filter((_, i) => breaches[i]);
    if (failed.length === 0) return [ok(`the hook answers correctly in ${names(ways)}`)];
    const fix = breaches[0]
      ? `${REINSTALL} from a fresh copy`
      : `see that the shell's start-up files print nothing, and ${REINSTALL}`;
    return [fault(`in ${names(failed)}, the hook ${breaches.find(Boolean)}`, fix)];
  });
}

async function firstBreach(
  { path, args }: Way,
  samples: readonly Sample[],
  cwd: string,
  env: Readonly<Record<string, string>>,
): Promise<string | undefined> {
  for (const sample of samples) {
    const stdin = JSON.stringify(sample.payload);
    const result = await run(path, args, { cwd, env, stdin, timeoutMs: TIMEOUT_MS });
    const breach = breachOf(sample, result);
    if (breach) return breach;
  }
  return undefined;
}
