import { realPath } from "../../platform/files.ts";
import type { Folder } from "../folder.ts";
import { findInstalled, ownPath } from "./installed.ts";

const DEPENDENCY_FIELDS = [
  "dependencies",
  "devDependencies",
  "peerDependencies",
  "optionalDependencies",
];

export const versionsOf = (folder: Folder): Record<string, unknown> =>
  Object.assign({}, ...DEPENDENCY_FIELDS.map((field) => folder.table("package.json", field)));

export const dependenciesOf = (folder: Folder): string[] => Object.keys(versionsOf(folder));

/** What is installed tells. Before an install, a plain version outside any workspace is a release. */
export function usesRelease(project: Folder, name: string): boolean {
  const link = findInstalled(project.path, name);
  if (link) return ownPath(realPath(project.root.path), realPath(link)) === undefined;
  const hasWorkspace = project.lineage().some((folder) =>
    folder.value("package.json", "workspaces") || folder.find(["pnpm-workspace.yaml", "lerna.json"])
  );
  return !hasWorkspace && /^([\^~]?\d|latest$)/.test(`${versionsOf(project)[name]}`);
}

/** For `Tool.section`: a tool that is configured under a key of package.json. */
export function packageKey(key: string): (folder: Folder) => string | undefined {
  return (folder) => folder.value("package.json", key) ? "package.json" : undefined;
}

/** `stem.js`, `stem.ts` and so on. */
export function scriptNames(stem: string): string[] {
  return ["js", "mjs", "cjs", "ts", "mts", "cts"].map((ending) => `${stem}.${ending}`);
}
