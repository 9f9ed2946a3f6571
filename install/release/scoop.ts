import { VERSION } from "../../src/platform/self.ts";
import { DESCRIPTION, LICENSE, NEXT_STEPS } from "./listing.ts";
import { downloadUrl, type Repository } from "./repository.ts";
import { archiveName, type BuildTarget, type ChecksumOf, CHECKSUMS, targetOf } from "./targets.ts";

export const MANIFEST = "clawback.json";

/** It has no uninstall script: scoop runs those on every update too, which would drop the hooks. */
export function scoopManifest(repository: Repository, checksumOf: ChecksumOf): string {
  const urlOf = (target: BuildTarget, version: string) =>
    downloadUrl(repository, archiveName(target, version), version);
  const byCpu = (describe: (target: BuildTarget) => object) => ({
    "64bit": describe(targetOf("windows", "x64")),
    arm64: describe(targetOf("windows", "arm64")),
  });
  const manifest = {
    version: VERSION,
    description: DESCRIPTION,
    homepage: repository.url,
    license: LICENSE,
    notes: NEXT_STEPS,
    architecture: byCpu((target) => ({ url: urlOf(target, VERSION), hash: checksumOf(target) })),
    bin: "clawback.exe",
    checkver: "github",
    autoupdate: {
      architecture: byCpu((target) => ({ url: urlOf(target, "$version") })),
      hash: { url: `$baseurl/${CHECKSUMS}` },
    },
  };
  return `${JSON.stringify(manifest, null, 4)}\n`;
}
