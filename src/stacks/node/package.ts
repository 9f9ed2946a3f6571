import { asObject } from "../../platform/json.ts";
import type { Folder } from "../folder.ts";

const DEPENDENCY_FIELDS = [
  "dependencies",
  "devDependencies",
  "peerDependencies",
  "optionalDependencies",
];

export function versionsOf(folder: Folder): Record<string, unknown> {
  return Object.fromEntries(
    DEPENDENCY_FIELDS.flatMap((field) =>
      Object.entries(asObject(folder.value("package.json", field)))
    ),
  );
}

export const dependenciesOf = (folder: Folder): string[] => Object.keys(versionsOf(folder));

/** For `Tool.section`: a tool that is configured under a key of package.json. */
export function packageKey(key: string): (folder: Folder) => string | undefined {
  return (folder) => folder.value("package.json", key) ? "package.json" : undefined;
}

/** `stem.js`, `stem.ts` and so on. */
export function scriptNames(stem: string): string[] {
  return ["js", "mjs", "cjs", "ts", "mts", "cts"].map((ending) => `${stem}.${ending}`);
}
