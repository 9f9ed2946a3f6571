// Runs a registered command as its host would, and holds the replies against the host's contract.
import { OUR_VARIABLES } from "../../src/config/model.ts";
import { realPath, remove } from "../../src/platform/files.ts";
import { asObject, isObject, type JsonObject, parseJson } from "../../src/platform/json.ts";
import type { Machine } from "../../src/platform/machine.ts";
import { join, normalize } from "../../src/platform/paths.ts";
import { run, type RunResult } from "../../src/platform/process.ts";
import { clip } from "../../src/platform/text.ts";
import { systemCause } from "../files/changes.ts";
import type { Examiner, Shell } from "./examiner.ts";
import { fault, type Finding, note, ok, REINSTALL } from "./finding.ts";

const TIMEOUT_MS = 15_000;

interface Sample {
  readonly label: string;
  readonly event: string;
  readonly fields: JsonObject;
  readonly expected: "denial" | "context" | "silence";
}

function samplesFor(examiner: Examiner, folder: string): Sample[] {
  const call = (label: string, fields: JsonObject, expected: Sample["expected"]): Sample => (
    { label, event: "PreToolUse", fields: { tool_use_id: "doctor", ...fields }, expected }
  );
  const stop = { stop_hook_active: false, last_assistant_message: "Hello." };
  return [
    call("an edit of .env", examiner.writeCall(join(folder, ".env")), "denial"),
    call("a harmless edit", examiner.writeCall(join(folder, "notes.txt")), "silence"),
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
  const wanted = expected === "denial"
    ? ["permissionDecision", "permissionDecisionReason"]
    : ["additionalContext"];
  const isValid = expected !== "silence" && hookEventName === event &&
    typeof systemMessage === "string" && Object.keys(unknown).length === 0 &&
    Object.keys(fields).length === wanted.length &&
    wanted.every((name) => typeof fields[name] === "string" && fields[name] !== "") &&
    (expected !== "denial" || fields.permissionDecision === "deny");
  return isValid ? undefined : `gave a wrong reply to ${label} (${excerpt(result.stdout)})`;
}

function shellArguments({ name }: Shell, command: string): string[] {
  // cmd.exe does not read the quoting that programs use, so its line comes from a variable.
  if (name === "cmd") return ["/d", "/c", "%PROBED_COMMAND%"];
  return name === "pwsh" || name === "powershell"
    ? ["-NoProfile", "-NonInteractive", "-Command", command]
    : ["-c", command];
}

export async function probe(
  examiner: Examiner,
  { command, args }: ReturnType<Examiner["launch"]>,
  machine: Machine,
): Promise<Finding[]> {
  const ways = args
    ? [{ name: "its own process", path: command, args }]
    : examiner.shells(command, machine)
      .map((shell) => ({ ...shell, args: shellArguments(shell, command) }));
  if (ways.length === 0) return [note("the hook was not tried, as no shell was found")];
  let folder: string;
  try {
    folder = realPath(normalize(Deno.makeTempDirSync({ prefix: "clawback-doctor-" })));
    Deno.mkdirSync(join(folder, "project"));
    Deno.writeTextFileSync(join(folder, "project/gotchas.md"), "A sample lesson.\n");
  } catch (error) {
    const message = `the hook was not tried, for want of a temporary folder: ${systemCause(error)}`;
    return [note(message, "check TMPDIR")];
  }
  try {
    const cwd = join(folder, "project");
    // The defaults make the right answers certain. What the user has switched off is told apart.
    const ours = Object.keys(Deno.env.toObject()).filter((name) => OUR_VARIABLES.test(name));
    const env = {
      ...Object.fromEntries(ours.map((name) => [name, ""])),
      CLAWBACK_HOME: join(folder, "state"),
      CLAWBACK_PROBE: "1",
      CLAUDE_PROJECT_DIR: cwd,
      PROBED_COMMAND: command,
    };
    const samples = samplesFor(examiner, cwd);
    const faults = await Promise.all(ways.map(async (way, i) => {
      // One reply shows that a further shell starts the same program.
      for (const sample of i === 0 ? samples : samples.slice(0, 1)) {
        const base = { session_id: "doctor", transcript_path: null, cwd };
        const stdin = JSON.stringify({ ...base, hook_event_name: sample.event, ...sample.fields });
        const result = await run(way.path, way.args, { cwd, env, stdin, timeoutMs: TIMEOUT_MS });
        const breach = breachOf(sample, result);
        if (breach) return [{ name: way.name, breach }];
      }
      return [];
    }));
    const names = (list: { name: string }[]) => list.map(({ name }) => name).join(", ");
    const failed = faults.flat();
    if (failed.length === 0) return [ok(`the hook answers correctly in ${names(ways)}`)];
    const fix = failed.length < ways.length
      ? `see that the shell's start-up files print nothing, and ${REINSTALL}`
      : `${REINSTALL} from a fresh copy`;
    return [fault(`in ${names(failed)}, the hook ${failed[0].breach}`, fix)];
  } finally {
    remove(folder);
  }
}
