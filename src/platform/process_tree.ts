// A child gets no process group of its own, so its tree is found through the process table: by
// parentage, and by a marker in the environment, which also finds orphans.
import { listDirectory } from "./files.ts";

export const TREE_MARKER = "CLAWBACK_RUN";
const MAX_ROUNDS = 10;

export interface ProcessRow {
  readonly pid: number;
  readonly parent: number;
  readonly marked: boolean;
}

/** The processes on Linux. One that ran before a child was started is none of its tree. */
export function processesNow(): Set<number> {
  const names = Deno.build.os === "linux" ? listDirectory("/proc") : [];
  return new Set(names.map(({ name }) => Number(name)).filter((pid) => pid > 0));
}

/**
 * Ends `root`, if it still runs, and all that it started. Nothing else is ever signalled.
 * Knowing the `earlier` processes spares a look at each.
 */
export function endTree(
  root: number | undefined,
  marker: string,
  earlier?: ReadonlySet<number>,
): void {
  if (Deno.build.os === "windows") {
    if (root !== undefined) outputOf("taskkill", ["/T", "/F", "/PID", String(root)]);
    return;
  }
  const table = Deno.build.os === "linux" ? procTable : psTable;
  const members = new Set(root === undefined ? [] : [root]);
  // Frozen first, so that none can fork or be orphaned between the look and the kill.
  for (const pid of members) signal(pid, "SIGSTOP");
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const found = newMembers(table(`${TREE_MARKER}=${marker}`, earlier), members);
    if (found.length === 0) break;
    for (const pid of found) {
      signal(pid, "SIGSTOP");
      members.add(pid);
    }
  }
  for (const pid of members) signal(pid, "SIGKILL");
}

export function newMembers(table: readonly ProcessRow[], known: ReadonlySet<number>): number[] {
  const members = new Set([...known, ...table.filter((row) => row.marked).map((row) => row.pid)]);
  for (const pid of members) {
    for (const row of table) if (row.parent === pid) members.add(row.pid);
  }
  return [...members].filter((pid) => !known.has(pid));
}

function procTable(mark: string, earlier?: ReadonlySet<number>): ProcessRow[] {
  return [...processesNow()].filter((pid) => !earlier?.has(pid)).map((pid) => {
    const status = readProc(`/proc/${pid}/stat`);
    return {
      pid,
      parent: Number(status.slice(status.lastIndexOf(")")).split(" ")[2]),
      marked: readProc(`/proc/${pid}/environ`).split("\0").includes(mark),
    };
  });
}

function readProc(path: string): string {
  try {
    return new TextDecoder().decode(Deno.readFileSync(path));
  } catch {
    return ""; // gone, or another user's
  }
}

function psTable(mark: string): ProcessRow[] {
  return parsePs(outputOf("/bin/ps", ["-axwwE", "-o", "pid=,ppid=,command="]), mark);
}

export function parsePs(output: string, mark: string): ProcessRow[] {
  return output.split("\n").filter(Boolean).map((line) => {
    const words = line.trim().split(/\s+/);
    return { pid: Number(words[0]), parent: Number(words[1]), marked: words.includes(mark) };
  });
}

function outputOf(program: string, args: string[]): string {
  try {
    return new TextDecoder().decode(new Deno.Command(program, { args }).outputSync().stdout);
  } catch {
    return "";
  }
}

function signal(pid: number, name: Deno.Signal): void {
  try {
    Deno.kill(pid, name);
  } catch {
    // It has already exited.
  }
}
