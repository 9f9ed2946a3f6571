// The edge of a worker: a request in, and at most a line in the journal out.
import { type JobKind, requestOf, Worker } from "../src/background/mod.ts";
import type { Command } from "../src/cli/command.ts";
import { loadConfig } from "../src/config/load.ts";
import { HOSTS } from "../src/hosts/mod.ts";
import { entryFor } from "../src/journal/describe.ts";
import { record } from "../src/journal/record.ts";
import { exists } from "../src/platform/files.ts";
import { endChildren } from "../src/platform/process.ts";
import { describeError } from "../src/platform/text.ts";
import { projectOf } from "../src/protection/scope.ts";
import { openTurn, type TurnScope } from "../src/turn/mod.ts";
import { leaveFindings } from "./late_findings.ts";

interface Job {
  /** How long no later request must come. */
  readonly pauseMs: number;
  run(worker: Worker, scope: TurnScope): Promise<void>;
}

const gate = () => import("../src/gate/mod.ts");

const JOBS: Readonly<Record<JobKind, Job>> = {
  checks: {
    // Edits of one reply come faster, and the model then thinks for some five seconds.
    pauseMs: 1500,
    async run(worker, scope) {
      const turn = await openTurn(worker.request.event, scope);
      await (await gate()).checkTurnAhead(turn, scope, worker, leaveFindings(scope.session));
    },
  },
  tests: {
    pauseMs: 1500,
    async run(worker, scope) {
      const { testTurnAhead } = await import("../src/test_gate/mod.ts");
      await testTurnAhead(await openTurn(worker.request.event, scope), scope, worker);
    },
  },
  "warm-up": { pauseMs: 0, run: async (worker, scope) => (await gate()).warmUp(worker, scope) },
};

export const command: Command = {
  summary: "Do one job in the background (hooks start this themselves)",
  hidden: true,
  operand: { name: "session", required: true },
  options: {
    job: { summary: "The kind of job", value: "KIND", choices: Object.keys(JOBS) },
    token: { summary: "The request to serve", value: "TOKEN" },
  },
  async run({ machine, operands: [folder], option }) {
    const session = { folder };
    const request = requestOf(session, option("job") ?? "", option("token") ?? "");
    const host = HOSTS.find(({ name }) => name === request?.host);
    if (!request || !host) return 0;
    const { cwd, startFolder } = request.event;
    const project = projectOf(cwd, startFolder);
    const worker = new Worker(request, session, project);
    const job = JOBS[request.kind];
    await worker.pause(job.pauseMs);
    const loaded = await loadConfig(machine, cwd);
    const { config } = loaded;
    if (config.hooks["stop-verify"] === "off" || !exists(folder)) return 0;
    try {
      await job.run(worker, { machine, config, project, host, session });
    } catch (error) {
      if (!exists(folder) || !exists(project)) return 0;
      const errors = [{ hook: `${request.kind} in the background`, message: describeError(error) }];
      const entry = entryFor({ host: host.name, project, event: undefined, rulings: [], errors });
      await record(entry, machine, loaded, cwd);
    } finally {
      endChildren();
    }
    return 0;
  },
};
