// Clawback's entries for Homebrew and scoop.
import type { OS } from "../../src/platform/machine.ts";
import { VERSION } from "../../src/platform/self.ts";
import type { Repository } from "./repository.ts";
import { archiveName, type BuildTarget, CHECKSUMS, type Cpu, targetOf } from "./targets.ts";

export const CASK = "clawback.rb";
export const MANIFEST = "clawback.json";

const DESCRIPTION = "Guard for coding agent sessions";
/** A package manager must not touch an agent's settings, so the user does both steps. */
const NEXT_STEPS = [
  "To turn the hooks on, run: clawback install",
  "Upgrades need nothing more. Before you remove the package, run: clawback uninstall",
];

type ChecksumOf = (target: BuildTarget) => string;

const urlOf = ({ url }: Repository, target: BuildTarget, version: string = VERSION): string =>
  `${url}/releases/download/v${version}/${archiveName(target, version)}`;

/** Homebrew takes a formula with no bottle for a source build, and asks for a compiler. */
export function homebrewCask(repository: Repository, checksumOf: ChecksumOf): string {
  const download = (os: OS, cpu: Cpu) => {
    const target = targetOf(os, cpu);
    return `on_${cpu === "arm64" ? "arm" : "intel"} do
      sha256 "${checksumOf(target)}"
      url "${urlOf(repository, target)}"
    end`;
  };
  return `# Written by Clawback's release workflow, which replaces it at each release.
cask "clawback" do
  version "${VERSION}"

  on_macos do
    ${download("darwin", "arm64")}
    ${download("darwin", "x64")}
  end

  on_linux do
    ${download("linux", "arm64")}
    ${download("linux", "x64")}
  end

  name "Clawback"
  desc "${DESCRIPTION}"
  homepage "${repository.url}"

  binary "clawback"
  generate_completions_from_executable "clawback", "completions"

  caveats <<~EOS
    ${NEXT_STEPS.join("\n    ")}
  EOS
end
`;
}

/** It has no uninstall script: scoop runs those on every update too, which would drop the hooks. */
export function scoopManifest(repository: Repository, checksumOf: ChecksumOf): string {
  const byCpu = (describe: (target: BuildTarget) => object) => ({
    "64bit": describe(targetOf("windows", "x64")),
    arm64: describe(targetOf("windows", "arm64")),
  });
  const manifest = {
    version: VERSION,
    description: DESCRIPTION,
    homepage: repository.url,
    license: "MIT",
    notes: NEXT_STEPS,
    architecture: byCpu((target) => ({ url: urlOf(repository, target), hash: checksumOf(target) })),
    bin: "clawback.exe",
    checkver: "github",
    autoupdate: {
      architecture: byCpu((target) => ({ url: urlOf(repository, target, "$version") })),
      hash: { url: `$baseurl/${CHECKSUMS}` },
    },
  };
  return `${JSON.stringify(manifest, null, 4)}\n`;
}
