// An agent whose work goes into a transcript, as the claim check needs, and assertions on its stop.
import assert from "node:assert/strict";
import { Agent } from "./agent.ts";
import { writeTranscript } from "./transcripts.ts";

export const PASSING = { run: "pytest -q", output: "9 passed in 0.1s" };
export const FAILING = { run: "pytest -q | tail -1", output: "1 failed, 8 passed in 0.1s" };

export class RecordedAgent extends Agent {
  #steps = [];

  constructor(box, options = {}) {
    super(box, { transcript: box.path(`~/${crypto.randomUUID()}.jsonl`), ...options });
  }

  /** Puts steps on record, without doing them. */
  record(...steps) {
    this.#steps.push(...steps.map((step) => ({ second: Date.now() / 1000, ...step })));
    if (!this.transcript) return;
    writeTranscript(this.host, this.transcript, this.#steps, { cwd: this.box.project, start: 0 });
  }

  prompt(prompt = "Go.") {
    this.record({ prompt });
    return super.prompt(prompt);
  }

  write(name, content) {
    this.record({ edit: name });
    return super.write(name, content);
  }

  shell(run) {
    return this.call("Bash", { command: run }, async () => {
      const { code, stdout: output } = await this.box.run(["bash", "-c", `exec 2>&1\n${run}`]);
      this.record({ run, exit: code, output });
      return this.host === "claude" ? { stdout: output, stderr: "" } : output;
    });
  }

  /** A string is really run, `{ write, content }` really written, and all else only recorded. */
  async play(steps) {
    for (const step of steps) {
      if (typeof step === "string") assert.equal((await this.shell(step)).block, undefined);
      else if (step.write) await this.write(step.write, step.content ?? "changed\n");
      else if (step.prompt) await this.stop().then(() => this.prompt(step.prompt));
      else this.record(step);
    }
  }
}

/** An agent that has been prompted, and has taken these steps. */
export async function agentAfter(box, steps, options) {
  const agent = new RecordedAgent(box, options);
  await agent.prompt();
  await agent.play(steps);
  return agent;
}

/** The stops on record, oldest first. */
export function recordedStops(folder) {
  return [...Deno.readDirSync(folder)].map(({ name }) => name)
    .filter((name) => name.endsWith(".jsonl")).sort()
    .flatMap((name) => Deno.readTextFileSync(`${folder}/${name}`).trim().split("\n"))
    .map((line) => JSON.parse(line));
}

/** `expected` has a pattern for `block`, for `warn`, or for neither. A crash is no silence. */
export function assertReply(box, reply, expected = {}) {
  for (const part of ["block", "warn"]) {
    if (expected[part]) assert.match(reply[part] ?? `no ${part}`, expected[part]);
    else assert.equal(reply[part], undefined);
  }
  if (box.exists("~/.clawback/stops")) {
    assert.equal(recordedStops(`${box.state}/stops`).at(-1).errors, undefined);
  }
}
