import type { LoadedConfig } from "../config/model.ts";
import type { Machine } from "../platform/machine.ts";
import { configFile, journalFolder, stopsFolder } from "../state/home.ts";
import type { Entry } from "./entry.ts";
import { appendEntry } from "./write.ts";

const A_CENTURY_IN_DAYS = 36_500;

/** Stores an entry wherever it belongs. A place that cannot be written costs only that copy. */
export async function record(
  entry: Entry,
  machine: Machine,
  { config, problems }: LoadedConfig,
  cwd: string,
): Promise<void> {
  // A mistake may hide the retention that the user meant, and a deleted entry is gone for good.
  const isUnsure = problems.some(({ source, key }) =>
    source === configFile(machine) && (key === undefined || key.startsWith("journal"))
  );
  const retention = isUnsure
    ? { ...config.journal, retentionDays: A_CENTURY_IN_DAYS }
    : config.journal;
  const isOn = config.hooks.journal !== "off";
  const steps = [
    (isOn || entry.errors) && (() => appendEntry(journalFolder(machine), entry, retention)),
    entry.event === "stop" && (() => appendEntry(stopsFolder(machine), entry, retention)),
    isOn && config.webhook.url &&
    (async () => (await import("./webhook.ts")).enqueue(entry, machine, config.webhook, cwd)),
  ];
  for (const step of steps) {
    try {
      if (step) await step();
    } catch {
      // There is nowhere left to say so. `doctor` finds a state folder that cannot be written.
    }
  }
}
