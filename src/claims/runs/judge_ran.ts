import type { SessionRecord } from "../../hosts/record.ts";
import type { Machine } from "../../platform/machine.ts";

// Not built yet.
export function judgeRan(
  _record: SessionRecord,
  _command: string,
  _machine: Machine,
): string | undefined {
  return undefined;
}
