// A release is one flat folder, which works the same on GitHub, on a mirror and on a USB stick.
import { createHash } from "node:crypto";
import { ROOT } from "./locations.ts";
import { isFile } from "../../src/platform/files.ts";
import { join } from "../../src/platform/paths.ts";
import { CASK, homebrewCask, MANIFEST, scoopManifest } from "./listings.ts";
import type { Repository } from "./repository.ts";
import { archiveName, artifactNames, type BuildTarget, CHECKSUMS, TARGETS } from "./targets.ts";

const SCRIPTS = ["install.sh", "install.ps1"];
/** The line of each script that says where its releases are. It is empty in the checkout. */
const RELEASES_LINE = /^(\s*\$?releases ?= ?)''$/m;
const ARTIFACTS = TARGETS.flatMap(artifactNames);

const sha256 = (path: string): string =>
  createHash("sha256").update(Deno.readFileSync(path)).digest("hex");

/**
 * Adds the install scripts, and the checksums of this version's files. Returns the paths of all
 * that is listed, and of the list.
 */
export function indexFolder(folder: string, repository: Repository | undefined): string[] {
  const releases = repository ? `${repository.url}/releases` : "";
  for (const name of SCRIPTS) {
    const script = Deno.readTextFileSync(join(ROOT, "install", name));
    const stamped = script.replace(RELEASES_LINE, `$1'${releases}'`);
    Deno.writeTextFileSync(join(folder, name), stamped, { mode: 0o755 });
  }
  const names = [...ARTIFACTS, ...SCRIPTS].filter((name) => isFile(join(folder, name)));
  const lines = names.map((name) => `${sha256(join(folder, name))}  ${name}\n`);
  Deno.writeTextFileSync(join(folder, CHECKSUMS), lines.join(""));
  return [...names, CHECKSUMS].map((name) => join(folder, name));
}

/** Completes a folder that holds every target's artifacts. Returns the paths to be signed. */
export function assembleRelease(folder: string, repository: Repository): string[] {
  const missing = ARTIFACTS.filter((name) => !isFile(join(folder, name)));
  if (missing.length > 0) throw new Error(`${folder} lacks ${missing.join(", ")}`);
  const checksumOf = (target: BuildTarget) => sha256(join(folder, archiveName(target)));
  Deno.writeTextFileSync(join(folder, CASK), homebrewCask(repository, checksumOf));
  Deno.writeTextFileSync(join(folder, MANIFEST), scoopManifest(repository, checksumOf));
  return indexFolder(folder, repository);
}
