import { concatUint8Arrays } from "uint8array-extras";
import { stat } from "./files.ts";
import type { Machine } from "./machine.ts";
import { once } from "./once.ts";
import { isAbsolute, join } from "./paths.ts";
import { endTree, processesNow, TREE_MARKER } from "./process_tree.ts";
import { describeError } from "./text.ts";

const DEFAULT_MAX_OUTPUT_BYTES = 64 << 20;
/** How long output may stay open after the program has exited. */
const STRAGGLER_GRACE_MS = 2000;

export interface RunOptions {
  readonly cwd?: string;
  readonly timeoutMs: number;
  /** Added to our own environment, or all of it under `clearEnv`. */
  readonly env?: Readonly<Record<string, string>>;
  readonly clearEnv?: boolean;
  readonly stdin?: string | Uint8Array;
  readonly maxOutputBytes?: number;
  /** Also ends descendants that outlive a normal exit. It costs a look at the process table. */
  readonly endLeftovers?: boolean;
}

export interface Exited {
  readonly kind: "exited";
  readonly code: number;
  readonly stdout: string;
  readonly stderr: string;
}

export interface RunFailure {
  readonly kind: "not-started" | "timed-out" | "flooded" | "left-children";
  /** Completes the sentence "The tool …". */
  readonly problem: string;
}

export type RunResult = Exited | RunFailure;

let runs = 0;
/** For each program that is running, what ends it and all that it started. */
const enders = new Set<() => void>();

/** Ends every program that `run` is waiting for. */
export function endChildren(): void {
  for (const end of enders) end();
}

/** From now on, a signal that ends this process ends its children first. */
export const endChildrenOnSignal: () => void = once(() => {
  const signals = { SIGHUP: 1, SIGINT: 2, SIGTERM: 15 } as const;
  for (const [name, number] of Object.entries(signals)) {
    if (Deno.build.os === "windows" && name !== "SIGINT") continue;
    Deno.addSignalListener(name as Deno.Signal, () => {
      endChildren();
      Deno.exit(128 + number);
    });
  }
});

/** Runs a program without a shell. It always returns in time, and ends what it started. */
export async function run(
  program: string,
  args: readonly string[],
  options: RunOptions,
): Promise<RunResult> {
  const marker = `${Deno.pid}-${Date.now()}-${runs++}`;
  const earlier = options.endLeftovers ? processesNow() : undefined;
  let child: Deno.ChildProcess;
  try {
    child = new Deno.Command(program, {
      args: [...args],
      cwd: options.cwd,
      env: { ...options.env, [TREE_MARKER]: marker },
      clearEnv: options.clearEnv,
      stdin: options.stdin === undefined ? "null" : "piped",
      stdout: "piped",
      stderr: "piped",
    }).spawn();
  } catch (error) {
    return { kind: "not-started", problem: `did not start (${describeError(error)})` };
  }
  if (options.stdin !== undefined) feed(child, options.stdin);

  const { promise, resolve: settle } = Promise.withResolvers<RunResult>();
  const failAfter = (ms: number, failure: RunFailure) => setTimeout(() => settle(failure), ms);
  const seconds = Math.round(options.timeoutMs / 100) / 10;
  const timers = [
    failAfter(options.timeoutMs, { kind: "timed-out", problem: `timed out after ${seconds} s` }),
  ];

  let room = options.maxOutputBytes ?? DEFAULT_MAX_OUTPUT_BYTES;
  const readers = [child.stdout.getReader(), child.stderr.getReader()];
  const output = Promise.all(readers.map(async (reader) => {
    const chunks: Uint8Array[] = [];
    for (let next = await reader.read(); !next.done; next = await reader.read()) {
      room -= next.value.length;
      if (room < 0) {
        settle({ kind: "flooded", problem: "printed more than can be read" });
        return "";
      }
      chunks.push(next.value);
    }
    return new TextDecoder("utf-8", { ignoreBOM: true }).decode(concatUint8Arrays(chunks));
  })).catch(() => ["", ""]);

  let running = true;
  const exit = child.status.then(({ code }) => {
    running = false;
    const problem = "left processes behind that held its output open";
    timers.push(failAfter(STRAGGLER_GRACE_MS, { kind: "left-children", problem }));
    output.then(([stdout, stderr]) => settle({ kind: "exited", code, stdout, stderr }));
  });

  const end = () => endTree(running ? child.pid : undefined, marker, earlier);
  const cutOff = () => {
    settle({ kind: "timed-out", problem: "was cut off" });
    end();
  };
  enders.add(cutOff);
  const result = await promise;
  enders.delete(cutOff);
  if (result.kind !== "exited" || options.endLeftovers) {
    end();
    await Promise.allSettled([...readers.map((reader) => reader.cancel()), waitBriefly(exit)]);
  }
  for (const timer of timers) clearTimeout(timer);
  return result;
}

/** A process stuck in the kernel outlives even a kill. */
function waitBriefly(exit: Promise<void>): Promise<void> {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, STRAGGLER_GRACE_MS);
    exit.then(resolve).finally(() => clearTimeout(timer));
  });
}

async function feed(child: Deno.ChildProcess, input: string | Uint8Array): Promise<void> {
  const writer = child.stdin.getWriter();
  try {
    await writer.write(typeof input === "string" ? new TextEncoder().encode(input) : input);
    await writer.close();
  } catch {
    // The program may exit without reading; its status says what happened.
  }
}

/** Looks in `folders`, or else on PATH. Relative entries of PATH are not trusted. */
export function findProgram(
  name: string,
  machine: Machine,
  folders: readonly string[] = pathFolders(machine),
): string | undefined {
  const windows = machine.os === "windows";
  const endings = windows && !/\.(exe|cmd|bat)$/i.test(name) ? [".exe", ".cmd", ".bat"] : [""];
  for (const folder of folders) {
    for (const ending of endings) {
      const path = join(folder, name + ending);
      const info = stat(path);
      if (info?.isFile && (windows || (info.mode ?? 0o111) & 0o111)) return path;
    }
  }
  return undefined;
}

export function pathFolders(machine: Machine): string[] {
  return (machine.env("PATH") ?? "").split(machine.os === "windows" ? ";" : ":").filter(isAbsolute);
}
