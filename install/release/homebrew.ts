import type { OS } from "../../src/platform/machine.ts";
import { VERSION } from "../../src/platform/self.ts";
import { DESCRIPTION, NEXT_STEPS } from "./listing.ts";
import { downloadUrl, type Repository } from "./repository.ts";
import { archiveName, type ChecksumOf, type Cpu, targetOf } from "./targets.ts";

export const CASK = "clawback.rb";

/** Homebrew takes a formula with no bottle for a source build, and asks for a compiler. */
export function homebrewCask(repository: Repository, checksumOf: ChecksumOf): string {
  const download = (os: OS, cpu: Cpu) => {
    const target = targetOf(os, cpu);
    return `on_${cpu === "arm64" ? "arm" : "intel"} do
      sha256 "${checksumOf(target)}"
      url "${downloadUrl(repository, archiveName(target))}"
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
