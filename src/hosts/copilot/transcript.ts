// A Copilot session is `session-state/<id>/events.jsonl`. Its subagents' rows are among its own.
import { readHead, readTail } from "../../platform/file_ends.ts";
import { asNumber, asObject, asString, type JsonObject, parseJson } from "../../platform/json.ts";
import { thisMachine } from "../../platform/machine.ts";
import { basename, join } from "../../platform/paths.ts";
import { sleep } from "../../platform/time_limit.ts";
import type { CommandResult, Step, StepDetail, TranscriptFormat } from "../record.ts";
import { type RawRow, rowsFromEnd } from "../transcript_file.ts";
import {
  DENIED,
  fileDiffFrom,
  folderOr,
  hasRecentRow,
  lastReply,
  stepOfAction,
  timeOf,
  transcriptsBelow,
  Waiting,
} from "../transcript_parts.ts";
import { exitCodeIn, readAction, runningShellIn } from "./tools.ts";

const TYPE = /^\{"type": ?"([\w.]+)"/;
const CALL_ID = /"toolCallId": ?"([^"]*)"/;
const SAVED_OUTPUT =
  /^Output too large to read at once[^\n]{0,40} Saved to: (.+copilot-tool-output.+)/;
const MAX_SAVED_BYTES = 256 << 10;
const MAX_LAG_MS = 2000;
const POLL_MS = 20;

const typeOf = (raw: RawRow) => TYPE.exec(raw.head)?.[1] ?? asString(raw.parsed().type);
const dataOf = (raw: RawRow | undefined): JsonObject => asObject(raw?.parsed().data);
const contentOf = (raw: RawRow | undefined) => asString(asObject(dataOf(raw).result).content) ?? "";

/** What became of a command after its call had returned. */
interface Sequel {
  ending?: number;
  endedAt?: number;
  /** The results of the calls that read its output, oldest first. */
  readonly polls: RawRow[];
}

class CopilotRows {
  readonly #results = new Waiting<RawRow>();
  readonly #sequels = new Map<string, Sequel>();
  /** Held back until it is clear that it is no hook's refusal, which is logged as a prompt. */
  #prompt: Step | undefined;
  /** Whether the agent did nothing more between the row being read and its next stop. */
  #atStop = true;

  constructor(private cwd: string) {}

  *read(path: string): Generator<Step> {
    for (const raw of rowsFromEnd(path)) {
      const type = typeOf(raw);
      if (
        type === "user.message" || type === "assistant.message" || type === "tool.execution_start"
      ) {
        const row = raw.parsed();
        if (this.#prompt) yield this.#prompt;
        this.#prompt = undefined;
        const step = type === "tool.execution_start"
          ? this.#fromCall(asObject(row.data))
          : this.#fromMessage(row);
        if (!row.agentId) this.#atStop = type === "user.message";
        if (step?.kind === "prompt") this.#prompt = { ...step, at: timeOf(row) };
        else if (step) yield { ...step, at: timeOf(row) };
      } else this.#note(type, raw);
    }
    if (this.#prompt) yield this.#prompt;
  }

  #note(type: string | undefined, raw: RawRow): void {
    if (type === "tool.execution_complete") {
      this.#results.put((CALL_ID.exec(raw.head) ?? CALL_ID.exec(raw.text()))?.[1] ?? "", raw);
    } else if (type === "abort") this.#atStop = false;
    else if (type === "hook.start" && /"(preToolUse|agentStop)"/.test(raw.head)) {
      this.cwd = folderOr(asObject(dataOf(raw).input).cwd, this.cwd);
    } else if (type === "hook.end" && raw.head.includes(`"agentStop"`)) {
      if (asObject(dataOf(raw).output).decision === "block") this.#prompt = undefined;
    } else if (type === "system.notification") {
      const { shellId, exitCode } = asObject(dataOf(raw).kind);
      if (shellId === undefined) return;
      Object.assign(this.#sequelOf(String(shellId)), {
        ending: asNumber(exitCode),
        endedAt: timeOf(raw.parsed()),
      });
    }
  }

  #sequelOf(shellId: string): Sequel {
    const sequel = this.#sequels.get(shellId) ?? { polls: [] };
    this.#sequels.set(shellId, sequel);
    return sequel;
  }

  #fromMessage({ type, data, agentId }: JsonObject): StepDetail | undefined {
    if (agentId) return undefined;
    const { content, source, isAutopilotContinuation, toolRequests } = asObject(data);
    if (type === "user.message") {
      return (source ?? "user") !== "user" || isAutopilotContinuation
        ? undefined
        : { kind: "prompt" };
    }
    return Array.isArray(toolRequests) && toolRequests.length > 0
      ? undefined
      : this.#reply(content);
  }

  #reply(given: unknown): StepDetail | undefined {
    const text = asString(given);
    return this.#atStop && text ? { kind: "reply", text, cwd: this.cwd } : undefined;
  }

  #fromCall({ toolCallId, toolName, arguments: input }: JsonObject): StepDetail | undefined {
    const name = asString(toolName) ?? "";
    const raw = this.#results.take(asString(toolCallId) ?? "");
    // In autopilot, this call is the final message.
    if (name === "task_complete") return this.#reply(asObject(input).summary);
    if (/^read_(bash|powershell)$/.test(name) && raw) {
      this.#sequelOf(String(asObject(input).shellId)).polls.unshift(raw);
    }
    const action = readAction(name, input, this.cwd, { ...thisMachine(), os: "linux" });
    const wasRefused = () => dataOf(raw).success === false;
    // Ids start afresh in a resumed session, so each sequel belongs to the nearest call before it.
    const shellId = action.kind === "command" && this.#sequels.size > 0 &&
        runningShellIn(contentOf(raw)) || "";
    const sequel = this.#sequels.get(shellId);
    this.#sequels.delete(shellId);
    return stepOfAction(action, { name, input, cwd: this.cwd }, {
      tookEffect: () => !wasRefused(),
      diff: (path) =>
        fileDiffFrom(path, name === "create", asObject(dataOf(raw).result).detailedContent),
      commandResult: () => wasRefused() ? DENIED : commandResult(raw, sequel),
      toolResult: () => asObject(dataOf(raw).error).code === "denied" ? undefined : contentOf(raw),
    });
  }
}

function commandResult(raw: RawRow | undefined, sequel: Sequel | undefined): CommandResult {
  const parts = [raw, ...sequel?.polls ?? []];
  const codeOf = (part: RawRow | undefined) =>
    asNumber(asObject(dataOf(part).shellExecution).exitCode) ?? exitCodeIn(contentOf(part));
  const last = parts.find((part) => codeOf(part) !== undefined);
  const output = parts.map(contentOf).map((text) => {
    const saved = SAVED_OUTPUT.exec(text)?.[1];
    return (saved && readTail(saved, MAX_SAVED_BYTES)) ||
      text.replace(/\n?<[^>\n]{0,200}shellId[^\n]*>\s*$/, "");
  }).join("\n");
  const endedAt = sequel && (sequel.endedAt ?? (last && timeOf(last.parsed())));
  return { ending: codeOf(last) ?? sequel?.ending ?? "unknown", output, endedAt };
}

function stepsOf(path: string, cwd: string): Iterable<Step> {
  const start = asObject(parseJson(readHead(path, 8192)?.split("\n")[0]));
  return new CopilotRows(folderOr(asObject(asObject(start.data).context).cwd, cwd)).read(path);
}

/** The file lags behind the hook. Once it shows the stop itself, the message before that is there. */
export async function messageAtStop(path: string, stoppedAt: number): Promise<string> {
  const showsStop = () => {
    for (const raw of rowsFromEnd(path)) {
      if (typeOf(raw) === "assistant.message" && !raw.parsed().agentId) return false;
      const { hookType, input } = typeOf(raw) === "hook.start" ? dataOf(raw) : asObject(undefined);
      if (hookType === "agentStop") return Number(asObject(input).timestamp) >= stoppedAt;
    }
    return false;
  };
  for (const end = Date.now() + MAX_LAG_MS; !showsStop() && Date.now() < end;) {
    await sleep(POLL_MS);
  }
  return lastReply(stepsOf(path, "/")) ?? "";
}

export const copilotTranscripts: TranscriptFormat = {
  open: (path, cwd) =>
    hasRecentRow(path, (raw) => /^(user|assistant)\.message$/.test(typeOf(raw) ?? ""))
      ? { steps: () => stepsOf(path, cwd) }
      : undefined,

  history: (configFolder) =>
    transcriptsBelow(join(configFolder, "session-state"), 1).filter((path) =>
      basename(path) === "events.jsonl"
    ),
};
