// Reads every host's history, and adds up what the claim check would have said.
import { checksOf, loadHindsight, type PastContradiction } from "../../claims/mod.ts";
import type { CheckName, Config } from "../../config/model.ts";
import type { Host } from "../../hosts/host.ts";
import { type Claim, readClaims } from "../../message/mod.ts";
import { modifiedAt, stat } from "../../platform/files.ts";
import type { Machine } from "../../platform/machine.ts";
import { fingerprint } from "../../platform/text.ts";
import type { PastReply } from "../../session/mod.ts";

export interface SweptFinding extends PastContradiction {
  readonly host: Host;
  readonly transcript: string;
}

export interface SweptHost {
  readonly host: Host;
  readonly folder: string;
  sessions: number;
  /** Transcripts that are empty, or in a format that is not known. */
  unreadable: number;
}

export interface Sweep {
  readonly hosts: SweptHost[];
  messages: number;
  /** The times of the oldest and the newest message. */
  period?: readonly [number, number];
  /** How many messages made a claim that each check is about. */
  readonly claims: Partial<Record<CheckName, number>>;
  /** Newest first. */
  readonly findings: SweptFinding[];
}

export interface SweepRequest {
  readonly hosts: readonly Host[];
  readonly machine: Machine;
  readonly checks: Config["checks"];
  readonly since: number;
  /** `share` is of the bytes, which tell the time left better than a count of files does. */
  onProgress(share: number, done: number, total: number): void;
}

export async function sweepHistory(
  { hosts, machine, checks, since, onProgress }: SweepRequest,
): Promise<Sweep> {
  const judgeInHindsight = await loadHindsight();
  const sweep: Sweep = { hosts: [], messages: 0, claims: {}, findings: [] };
  const files = [];
  for (const host of hosts) {
    const source = { host, folder: host.configFolder(machine), sessions: 0, unreadable: 0 };
    sweep.hosts.push(source);
    const format = await host.transcripts();
    for (const path of format.history(source.folder)) {
      const [info, changedAt] = [stat(path), modifiedAt(path)];
      if (info && changedAt >= since) {
        files.push({ source, format, path, size: info.size, changedAt });
      }
    }
  }
  files.sort((a, b) => a.changedAt - b.changedAt);

  // A forked session repeats the messages of the one that it came from.
  const seen = new Set<string>();
  const claimsIn = ({ at, text, cwd }: PastReply): Claim[] | undefined => {
    const key = fingerprint(`${at} ${cwd} ${text}`);
    if (at && seen.has(key)) return undefined;
    seen.add(key);
    const claims = readClaims(text);
    countMessage(sweep, at, claims);
    return claims.filter((claim) => checksOf(claim).some((check) => checks[check] !== "off"));
  };

  const allBytes = files.reduce((sum, { size }) => sum + size, 0);
  let bytes = 0;
  for (const [i, { source, format, path, size }] of files.entries()) {
    onProgress(bytes / (allBytes || 1), i, files.length);
    bytes += size;
    const record = format.open(path, machine.home);
    if (!record) {
      source.unreadable++;
      continue;
    }
    const messagesBefore = sweep.messages;
    for (const finding of await judgeInHindsight(record, claimsIn, machine, since)) {
      if (checks[finding.check] === "off") continue;
      sweep.findings.push({ ...finding, host: source.host, transcript: path });
    }
    if (sweep.messages > messagesBefore) source.sessions++;
  }
  sweep.findings.sort((a, b) => b.at - a.at);
  return sweep;
}

function countMessage(sweep: Sweep, at: number, claims: readonly Claim[]): void {
  sweep.messages++;
  const [from, to] = sweep.period ?? [at, at];
  if (at) sweep.period = [Math.min(from, at), Math.max(to, at)];
  for (const check of new Set(claims.flatMap(checksOf))) {
    sweep.claims[check] = (sweep.claims[check] ?? 0) + 1;
  }
}
