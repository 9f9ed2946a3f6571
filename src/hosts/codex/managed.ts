import { readObject, readText } from "../../platform/files.ts";
import { join } from "../../platform/paths.ts";
import { entriesAt, type ManagedSettings } from "../setup/managed.ts";

export const MANAGED: ManagedSettings = {
  // Only this file can also keep a user from switching hooks off.
  file: "requirements.toml",
  jsonFiles: (folder) => [join(folder, "hooks.json")],
  async entries(folder) {
    const entries = MANAGED.jsonFiles(folder).flatMap((path) => entriesAt(path, readObject(path)));
    for (const path of [MANAGED.file, "config.toml"].map((name) => join(folder, name))) {
      const text = readText(path);
      if (!text?.includes(" hook codex")) continue;
      const { parseToml } = await import("../../platform/toml.ts");
      entries.push(...entriesAt(path, parseToml(text) ?? {}));
    }
    return entries;
  },
  editor: async () => (await import("./requirements.ts")).editRequirements,
};
