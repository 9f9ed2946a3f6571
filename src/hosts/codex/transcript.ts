// A Codex session is a rollout under `sessions/<year>/<month>/<day>`. Each subagent has a rollout of
// its own that names its parent, and a fork names the rollout that holds its earlier history.
import { readHead } from "../../platform/file_ends.ts";
import { stat } from "../../platform/files.ts";
import { asObject, asString, type JsonObject, parseJson } from "../../platform/json.ts";
import { lineBatches } from "../../platform/lines.ts";
import { dirname, join, normalize } from "../../platform/paths.ts";
import type { Step, TranscriptFormat } from "../record.ts";
import type { RawRow } from "../transcript_file.ts";
import {
  folderOr,
  hasRecentRow,
  timeOf,
  transcriptsBelow,
  withSubagents,
} from "../transcript_parts.ts";
import { itemOf } from "./transcript_items.ts";
import { CodexRows } from "./transcript_rows.ts";

const DAY_MS = 86_400_000;
const MAX_SESSION_DAYS = 400;
const MAX_FORK_DEPTH = 20;
const DAY_FOLDER = /^(.*)\/(\d{4})\/(\d\d)\/(\d\d)$/;
const HISTORY_MODES: readonly unknown[] = [undefined, "legacy", "paginated"];

interface Rollout {
  readonly path: string;
  readonly meta: JsonObject;
  readonly startedAt: number;
}

const isKnownItem = (raw: RawRow): boolean =>
  /^(?:CommandExecution|FileChange|UserMessage|AgentMessage)$/.test(
    asString(itemOf(raw.parsed()).type) ?? "",
  );

/** One that has lost its first row is still known by its items. */
function openRollout(path: string): Rollout | undefined {
  const [batch] = lineBatches(path);
  const row = asObject(parseJson(batch?.lines[0]));
  const hasHeader = row.type === "session_meta";
  const meta = asObject(hasHeader && row.payload);
  const isKnown = hasHeader
    ? HISTORY_MODES.includes(meta.history_mode)
    : hasRecentRow(path, isKnownItem);
  return isKnown ? { path: normalize(path), meta, startedAt: timeOf(row) } : undefined;
}

/** The instructions that make a first row long come after these fields. */
const headOf = (path: string): string => readHead(path, 2048) ?? "";
const parentIn = (head: string) => /"parent_thread_id": ?"([^"]+)"/.exec(head)?.[1];

/** By folder and then by parent. Kept, so that a sweep looks into each rollout once. */
const subagentsByFolder = new Map<string, ReadonlyMap<string, readonly string[]>>();

function subagentsIn(folder: string, parent: string): readonly string[] {
  const index = subagentsByFolder.get(folder) ??
    Map.groupBy(transcriptsBelow(folder, 0), (path) => parentIn(headOf(path)) ?? "");
  subagentsByFolder.set(folder, index);
  return index.get(parent) ?? [];
}

/** The folders are named in local time, so a day is added at each end. */
function dayFolders(near: string, from: number, to: number): string[] {
  const root = DAY_FOLDER.exec(dirname(near))?.[1];
  const folders = new Set([dirname(near)]);
  const last = Math.min(to, from + MAX_SESSION_DAYS * DAY_MS) + 2 * DAY_MS;
  for (let time = from - DAY_MS; root && time < last; time += DAY_MS) {
    folders.add(join(root, ...new Date(time).toISOString().slice(0, 10).split("-")));
  }
  return [...folders];
}

function subagentsOf({ path, meta, startedAt }: Rollout): Rollout[] {
  const folders = dayFolders(path, startedAt, stat(path)?.mtime?.getTime() ?? startedAt);
  const found: Rollout[] = [];
  // A set's iterator visits what is added on the way: here, the subagents' own subagents.
  const parents = new Set([asString(meta.id)]);
  for (const parent of parents) {
    const children = parent ? folders.flatMap((folder) => subagentsIn(folder, parent)) : [];
    for (const child of children.flatMap((file) => openRollout(file) ?? [])) {
      found.push(child);
      parents.add(asString(child.meta.id));
    }
  }
  return found;
}

function findBase(fork: Rollout, id: string): Rollout | undefined {
  // A thread's id begins with the time at which it was made.
  const madeAt = parseInt(id.replaceAll("-", "").slice(0, 12), 16) || 0;
  const path = dayFolders(fork.path, madeAt, madeAt)
    .flatMap((folder) => transcriptsBelow(folder, 0))
    .find((file) => file.endsWith(`${id}.jsonl`));
  return path ? openRollout(path) : undefined;
}

function* stepsOf(rollout: Rollout, cwd: string, depth: number = 0): Generator<Step> {
  const subagents = subagentsOf(rollout);
  const hasSubagent = (id: string | undefined) =>
    subagents.some(({ meta }) => !id || meta.id === id);
  const read = ({ path, meta }: Rollout) =>
    new CodexRows(folderOr(meta.cwd, cwd), meta.history_mode === "paginated", hasSubagent).read(
      path,
    );
  yield* withSubagents(read(rollout), subagents.map((subagent) => () => read(subagent)));

  const baseId = asString(asObject(rollout.meta.history_base).thread_id);
  if (!baseId) return;
  const base = depth < MAX_FORK_DEPTH ? findBase(rollout, baseId) : undefined;
  if (!base) return yield { kind: "gap", at: 0 };
  for (const step of stepsOf(base, cwd, depth + 1)) {
    if (step.at <= rollout.startedAt && step.kind !== "reply") yield step;
  }
}

export const codexTranscripts: TranscriptFormat = {
  open(path, cwd) {
    const rollout = openRollout(path);
    return rollout && { steps: () => stepsOf(rollout, cwd) };
  },

  history: (configFolder) =>
    ["sessions", "archived_sessions"]
      .flatMap((folder) => transcriptsBelow(join(configFolder, folder), 3))
      .filter((path) => !/"source": ?\{"subagent"/.test(headOf(path))),
};
