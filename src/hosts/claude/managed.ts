import { listDirectory, readObject } from "../../platform/files.ts";
import { join } from "../../platform/paths.ts";
import { entriesAt, type ManagedSettings } from "../setup/managed.ts";

export const MANAGED: ManagedSettings = {
  file: "managed-settings.d/50-clawback.json",
  /** Weakest first. */
  jsonFiles(folder) {
    const parts = listDirectory(join(folder, "managed-settings.d")).map(({ name }) => name)
      .filter((name) => /^[^.].*\.json$/.test(name)).sort();
    return ["managed-settings.json", ...parts.map((name) => `managed-settings.d/${name}`)]
      .map((name) => join(folder, name));
  },
  entries: (folder) =>
    MANAGED.jsonFiles(folder).flatMap((path) => entriesAt(path, readObject(path))),
};
