import type { OS } from "../../src/platform/machine.ts";
import { VERSION } from "../../src/platform/self.ts";
import { DESCRIPTION, LICENSE, NEXT_STEPS } from "./listing.ts";
import { downloadUrl, type Repository } from "./repository.ts";
import { archiveName, type ChecksumOf, type Cpu, targetOf } from "./targets.ts";

export const FORMULA = "clawback.rb";

export function homebrewFormula(repository: Repository, checksumOf: ChecksumOf): string {
  const download = (os: OS, cpu: Cpu) => {
    const target = targetOf(os, cpu);
    return `on_${cpu === "arm64" ? "arm" : "intel"} do
      url "${downloadUrl(repository, archiveName(target))}"
      sha256 "${checksumOf(target)}"
    end`;
  };
  return `# Written by Clawback's release workflow, which replaces it at each release.
class Clawback < Formula
  desc "${DESCRIPTION}"
  homepage "${repository.url}"
  version "${VERSION}"
  license "${LICENSE}"

  on_macos do
    ${download("darwin", "arm64")}
    ${download("darwin", "x64")}
  end

  on_linux do
    ${download("linux", "arm64")}
    ${download("linux", "x64")}
  end

  def install
    bin.install "clawback"
    generate_completions_from_executable(bin/"clawback", "completions")
  end

  def caveats
    <<~EOS
      ${NEXT_STEPS.join("\n      ")}
    EOS
  end

  test do
    assert_match "clawback #{version} ", shell_output("#{bin}/clawback version")
    edit = {
      hook_event_name: "PreToolUse",
      session_id:      "brew-test",
      cwd:             testpath.to_s,
      tool_name:       "Write",
      tool_input:      { file_path: ".env", content: "" },
    }
    assert_match '"deny"', pipe_output("#{bin}/clawback hook claude", edit.to_json, 0)
  end
end
`;
}
