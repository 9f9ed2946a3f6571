import { asObject, asString, asStrings, type JsonObject } from "../../platform/json.ts";
import { isWithin, resolve } from "../../platform/paths.ts";
import type { Folder } from "../folder.ts";

const MANIFEST = "Cargo.toml";

export const OFFLINE = { CARGO_NET_OFFLINE: "true", RUSTUP_AUTO_INSTALL: "0" };

export function packageNameOf(crate: Folder): string | undefined {
  return asString(crate.value(MANIFEST, "package", "name"));
}

/** Each dependency's settings, with its crate's own name as `package`. */
const declaredBy = (crate: Folder): JsonObject[] =>
  ["dependencies", "dev-dependencies", "build-dependencies"]
    .flatMap((table) => Object.entries(crate.table(MANIFEST, table)))
    .map(([name, source]) => ({ package: name, ...asObject(source) }));

export const dependenciesOf = (crate: Folder): string[] =>
  asStrings(declaredBy(crate).map((each) => each.package));

export const usesRelease = (crate: Folder, name: string): boolean =>
  !workspaceOf(crate).value(MANIFEST, "patch") &&
  !declaredBy(crate).some((each) => each.package === name && (each.path || each.workspace));

/** The root of the crate's workspace, or else the crate. */
export function workspaceOf(crate: Folder): Folder {
  const root = crate.lineage().find((folder) => folder.value(MANIFEST, "workspace"));
  const excluded = asStrings(root?.value(MANIFEST, "workspace", "exclude"));
  return !root || excluded.some((path) => isWithin(resolve(root.path, path), crate.path))
    ? crate
    : root;
}

export function editionOf(crate: Folder): string {
  const own = crate.value(MANIFEST, "package", "edition");
  const inherited = own && workspaceOf(crate).value(MANIFEST, "workspace", "package", "edition");
  return asString(own) ?? asString(inherited) ?? "2015";
}
