import { asObject, asString, asStrings } from "../../platform/json.ts";
import { isWithin, resolve } from "../../platform/paths.ts";
import type { Folder } from "../folder.ts";

const MANIFEST = "Cargo.toml";

export const OFFLINE = { CARGO_NET_OFFLINE: "true", RUSTUP_AUTO_INSTALL: "0" };

export function packageNameOf(crate: Folder): string | undefined {
  return asString(crate.value(MANIFEST, "package", "name"));
}

const declaredBy = (crate: Folder) =>
  ["dependencies", "dev-dependencies", "build-dependencies"].flatMap((table) =>
    Object.entries(crate.table(MANIFEST, table))
      .map(([name, source]) => ({
        name: asString(asObject(source).package) ?? name,
        source: asObject(source),
      }))
  );

export const dependenciesOf = (crate: Folder): string[] =>
  declaredBy(crate).map(({ name }) => name);

export const usesRelease = (crate: Folder, wanted: string): boolean =>
  !workspaceOf(crate).value(MANIFEST, "patch") &&
  !declaredBy(crate).some(({ name, source }) =>
    name === wanted && (source.path || source.workspace)
  );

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
