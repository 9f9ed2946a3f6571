import type { SessionRecord } from "../../hosts/record.ts";
import type { Machine } from "../../platform/machine.ts";

// Not built yet.
export function judgeTests(
  _record: SessionRecord,
  _machine: Machine,
): { tests?: string; stale?: string } {
  return {};
}
