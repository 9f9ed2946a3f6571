// Plays an agent's session against the product, with payloads shaped as each host sends them.
import assert from "node:assert/strict";
import { nativePath } from "./systems.ts";

/** What a reply means: `block` and `advise` reach the model, `warn` the user. */
export function readReply({ code, stdout, stderr }) {
  assert.equal(code, 0, stderr);
  assert.equal(stderr, "");
  const raw = stdout ? JSON.parse(stdout) : undefined;
  const specific = raw?.hookSpecificOutput;
  return {
    raw,
    block: specific?.permissionDecisionReason ?? raw?.reason,
    advise: specific?.additionalContext,
    warn: raw?.systemMessage,
  };
}

export class Agent {
  #calls = 0;
  #stopWasBlocked = false;

  /**
   * Without `background` no worker runs, which would race the stop and do its work twice. `hook`
   * gives the words that start an event's hook, if not the program itself.
   */
  constructor(box, options = {}) {
    const { host = "claude", session = crypto.randomUUID(), env, transcript, background } = options;
    Object.assign(this, { box, host, session, env, transcript, background, hook: options.hook });
  }

  async send(name, fields = {}) {
    const payload = {
      session_id: this.session,
      transcript_path: this.transcript ?? null,
      cwd: nativePath(this.box.project),
      hook_event_name: name,
      ...fields,
    };
    const env = { ...!this.background && { CLAWBACK_BACKGROUND: "0" }, ...this.env };
    const options = { stdin: JSON.stringify(payload), env };
    const answer = this.hook
      ? this.box.run(this.hook(name), options)
      : this.box.clawback(["hook", this.host], options);
    return readReply(await answer);
  }

  prompt(prompt = "Go.") {
    this.#stopWasBlocked = false;
    return this.send("UserPromptSubmit", { prompt });
  }

  async stop(message = "Done.", fields = {}) {
    const reply = await this.send("Stop", {
      stop_hook_active: this.#stopWasBlocked,
      last_assistant_message: message,
      ...fields,
    });
    this.#stopWasBlocked = reply.block !== undefined;
    return reply;
  }

  /** Only asks: nothing is run or written. */
  ask = (tool_name, tool_input, fields) =>
    this.send("PreToolUse", { tool_name, tool_input, tool_use_id: "asked", ...fields });

  /** A whole call. `act` does the work and returns the response. Resolves to the last reply. */
  async call(tool_name, tool_input, act) {
    const fields = { tool_name, tool_input, tool_use_id: `call_${++this.#calls}` };
    const before = await this.send("PreToolUse", fields);
    if (before.block) return before;
    return this.send("PostToolUse", { ...fields, tool_response: await act() });
  }

  /** Writes a file with the host's own file tool. */
  write(name, content) {
    const path = nativePath(this.box.path(name));
    const old = this.box.exists(name) ? this.box.read(name) : null;
    const act = (response) => () => (this.box.write({ [name]: content }), response);
    if (this.host === "claude") {
      const response = { type: old === null ? "create" : "update", originalFile: old };
      return this.call("Write", { file_path: path, content }, act(response));
    }
    const marked = (mark, text) => text.replace(/\n$/, "").split("\n").map((line) => mark + line);
    const body = old === null
      ? [`*** Add File: ${path}`, ...marked("+", content)]
      : [`*** Update File: ${path}`, "@@", ...marked("-", old), ...marked("+", content)];
    const command = ["*** Begin Patch", ...body, "*** End Patch"].join("\n");
    const listed = `Success. Updated the following files:\n${old === null ? "A" : "M"} ${path}\n`;
    return this.call("apply_patch", { command }, act(listed));
  }

  /** Really runs the command, in the scratch project, unless it is denied. */
  shell(command) {
    return this.call("Bash", { command }, async () => {
      const { stdout, stderr } = await this.box.run(["bash", "-c", command]);
      return this.host === "claude" ? { stdout: stdout + stderr, stderr: "" } : stdout + stderr;
    });
  }
}
