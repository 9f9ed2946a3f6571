// A hook only queues its entry and starts a courier, so no server can hold it up or fail it.
import type { Config } from "../config/model.ts";
import { readObject, remove, writeAtomic } from "../platform/files.ts";
import { asNumber, asObject } from "../platform/json.ts";
import { acquireLock } from "../platform/lock.ts";
import type { Machine } from "../platform/machine.ts";
import { join } from "../platform/paths.ts";
import { startDetached } from "../platform/detached.ts";
import { selfCommand } from "../platform/self.ts";
import { describeError, fingerprint } from "../platform/text.ts";
import { outboxFolder } from "../state/home.ts";
import { type Cursor, linesPast } from "./cursor.ts";
import type { Entry } from "./entry.ts";
import { parseEntry } from "./read.ts";
import { redactSegment } from "./redact_stored.ts";
import { segmentsOf } from "./segments.ts";
import { appendEntry } from "./write.ts";

type Webhook = Config["webhook"];

const FORMAT = 1;
const QUEUE_RETENTION = { retentionDays: 7, maxMegabytes: 16 };
const REQUEST_TIMEOUT_MS = 10_000;
const LOCK_WAIT_MS = 500;
/** The server refuses this entry as such, so trying again would only hold up the rest. */
const HOPELESS = [400, 413, 422];

function queueOf(machine: Machine, { url }: Webhook): string {
  return join(outboxFolder(machine), fingerprint(url));
}

export function enqueue(entry: Entry, machine: Machine, webhook: Webhook, cwd: string): void {
  appendEntry(queueOf(machine, webhook), entry, QUEUE_RETENTION);
  const [program, ...args] = selfCommand();
  startDetached(program, [...args, "deliver", cwd]);
}

/** Posts what is queued, in order, and leaves the rest for later at the first failure, which it throws. */
export async function deliver(machine: Machine, webhook: Webhook): Promise<void> {
  const queue = queueOf(machine, webhook);
  const release = await acquireLock(join(queue, "lock"), LOCK_WAIT_MS);
  if (!release) return; // the courier at work takes our entry too
  const cursorFile = join(queue, "cursor.json");
  const cursor = readCursor(cursorFile);
  const save = () =>
    writeAtomic(cursorFile, JSON.stringify({ v: FORMAT, offsets: Object.fromEntries(cursor) }));
  try {
    for (let found = true; found;) {
      found = false;
      for (const line of linesPast(queue, cursor)) {
        found = true;
        save();
        if (parseEntry(line)) await post(line, webhook);
      }
    }
  } finally {
    save();
    release();
  }
}

function readCursor(file: string): Cursor {
  const stored = readObject(file);
  const offsets = Object.entries(asObject(stored.v === FORMAT ? stored.offsets : {}));
  return new Map(offsets.map(([path, offset]) => [path, asNumber(offset) ?? 0]));
}

/** Drops what was delivered, and redacts the rest anew. False when the queue is in use. */
export async function redactQueue(queue: string): Promise<boolean> {
  const release = await acquireLock(join(queue, "lock"), LOCK_WAIT_MS);
  if (!release) return false;
  try {
    const cursorFile = join(queue, "cursor.json");
    const cursor = readCursor(cursorFile);
    remove(cursorFile);
    for (const { path } of segmentsOf(queue)) redactSegment(path, cursor.get(path));
    return true;
  } finally {
    release();
  }
}

async function post(body: string, { url, headers: own }: Webhook): Promise<void> {
  const headers = new Headers({ "content-type": "application/json" });
  for (const [name, value] of Object.entries(own)) headers.set(name, value);
  const signal = AbortSignal.timeout(REQUEST_TIMEOUT_MS);
  const failure = (cause: string) => new Error(`the webhook at ${new URL(url).host} ${cause}`);
  // A redirect is not followed: it would carry the entry and the headers to another server.
  const response = await fetch(url, { method: "POST", headers, body, signal, redirect: "manual" })
    .catch((error) => {
      throw failure(`did not answer: ${describeError(error).replaceAll(url, "…")}`);
    });
  await response.body?.cancel();
  if (!response.ok && !HOPELESS.includes(response.status)) {
    throw failure(`answered ${response.status}`);
  }
}
