// Runs a registered command as its host would, and holds the replies against the host's contract.
import { OUR_VARIABLES } from "../../src/config/model.ts";
import { writeAtomic } from "../../src/platform/files.ts";
import { asObject, isObject, type JsonObject, parseJson } from "../../src/platform/json.ts";
import type { Machine } from "../../src/platform/machine.ts";
import { join } from "../../src/platform/paths.ts";
import { run, type RunResult } from "../../src/platform/process.ts";
import { clip } from "../../src/platform/text.ts";
import type { Launch, Setup, Shell } from "../../src/hosts/setup/setup.ts";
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
  readonly event: string;
  readonly fields: JsonObject;
  readonly expected: "denial" | "question" | "context" | "silence";
}

function samplesFor(setup: Setup, folder: string): Sample[] {
  const call = (label: string, fields: JsonObject, expected: Sample["expected"]): Sample => (
    { label, event: "PreToolUse", fields: { tool_use_id: "doctor", ...fields }, expected }
  );
  // With permissions bypassed a question is always a code, wherever `doctor` itself was started.
  const command = {
    tool_name: "Bash",
    tool_input: { command: "git commit --no-verify" },
    permission_mode: "bypassPermissions",
  };
  const stop = { stop_hook_active: false, last_assistant_message: "Hello." };
  return [
    call("an edit of .env", setup.writeCall(join(folder, ".env")), "denial"),
    call("a command that skips git's hooks", command, "denial"),
    call("a harmless edit", setup.writeCall(join(folder, "notes.txt")), "silence"),
    { label: "a new session", event: "SessionStart", fields: {}, expected: "context" },
    { label: "a stop", event: "Stop", fields: stop, expected: "silence" },
  ];
}

/** A host drops a reply with text around it, a field that it does not know, or a null. */
function breachOf({ event, label, expected }: Sample, result: RunResult): string | undefined {
  if (result.kind !== "exited") return result.problem;
  const excerpt = (output: string) => clip(output.trim().split("\n")[0], 120);
  if (result.code !== 0) return `exited with ${result.code} (${excerpt(result.stderr)})`;
  if (result.stdout.trim() === "") {
    return expected === "silence" ? undefined : `gave no ${expected} for ${label}`;
  }
  const reply = parseJson(result.stdout);
  if (!isObject(reply)) return `printed what is not one JSON object (${excerpt(result.stdout)})`;
  const { hookSpecificOutput, systemMessage = "", ...unknown } = reply;
  const { hookEventName, ...fields } = asObject(hookSpecificOutput);
  const wanted = expected !== "context"
    ? ["permissionDecision", "permissionDecisionReason"]
    : ["additionalContext"];
  const isValid = expected !== "silence" && hookEventName === event &&
    typeof systemMessage === "string" && Object.keys(unknown).length === 0 &&
    Object.keys(fields).length === wanted.length &&
    wanted.every((name) => typeof fields[name] === "string" && fields[name] !== "") &&
    (expected === "context" || fields.permissionDecision === "deny") &&
    (expected !== "question" || / allow \w+$/.test(String(fields.permissionDecisionReason)));
  return isValid ? undefined : `gave a wrong reply to ${label} (${excerpt(result.stdout)})`;
}

function shellArguments({ name }: Shell, command: string): string[] {
  // cmd.exe does not read the quoting that programs use, so its line comes from a variable.
  if (name === "cmd") return ["/d", "/c", "%PROBED_COMMAND%"];
  return name === "pwsh" || name === "powershell"
    ? ["-NoProfile", "-NonInteractive", "-Command", command]
    : ["-c", command];
}

export function probe(setup: Setup, launch: Launch, machine: Machine): Promise<Diagnosis[]> {
  const { command, args } = launch;
  const ways = args
    ? [{ name: "its own process", path: command, args }]
    : setup.shells(command, machine)
      .map((shell) => ({ ...shell, args: shellArguments(shell, command) }));
  return tryInScratch("the hook", async (folder) => {
    if (ways.length === 0) return [note("the hook could not be tried, as no shell was found")];
    const cwd = join(folder, "project");
    writeAtomic(join(cwd, "gotchas.md"), "A sample lesson.\n");
    // The defaults make the right answers certain. What the user has switched off is told apart.
    const ours = Object.keys(Deno.env.toObject()).filter((name) => OUR_VARIABLES.test(name));
    const env = {
      ...Object.fromEntries(ours.map((name) => [name, ""])),
      CLAWBACK_HOME: join(folder, "state"),
      CLAWBACK_PROBE: "1",
      CLAUDE_PROJECT_DIR: cwd,
      PROBED_COMMAND: command,
    };
    const samples = samplesFor(setup, cwd);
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
    const base = { session_id: "doctor", transcript_path: null, cwd };
    const stdin = JSON.stringify({ ...base, hook_event_name: sample.event, ...sample.fields });
    const result = await run(path, args, { cwd, env, stdin, timeoutMs: TIMEOUT_MS });
    const breach = breachOf(sample, result);
    if (breach) return breach;
  }
  return undefined;
}
