import type { OS } from "../../src/platform/machine.ts";
import { VERSION } from "../../src/platform/self.ts";
import { didYouMean } from "../../src/platform/suggest.ts";

export type Cpu = "x64" | "arm64";

export interface BuildTarget {
  /** As in file names. The install scripts derive the same names. */
  readonly name: string;
  readonly os: OS;
  readonly cpu: Cpu;
  /** The GitHub runner that compiles it, and runs the final artifact. */
  readonly runner: string;
  /** The runner that signs and packs it, where that is another. */
  readonly signer?: string;
}

export const TARGETS: readonly BuildTarget[] = [
  { name: "linux-x64", os: "linux", cpu: "x64", runner: "ubuntu-24.04" },
  { name: "linux-arm64", os: "linux", cpu: "arm64", runner: "ubuntu-24.04-arm" },
  { name: "macos-x64", os: "darwin", cpu: "x64", runner: "macos-15-intel" },
  { name: "macos-arm64", os: "darwin", cpu: "arm64", runner: "macos-15" },
  { name: "windows-x64", os: "windows", cpu: "x64", runner: "windows-2025" },
  // Microsoft's signing client does not start on an Arm machine.
  {
    name: "windows-arm64",
    os: "windows",
    cpu: "arm64",
    runner: "windows-11-arm",
    signer: "windows-2025",
  },
];

/** The oldest glibc that install.sh accepts. The smoke test holds each Linux binary to it. */
export const OLDEST_GLIBC = "2.27";

export function targetNamed(name: string): BuildTarget {
  const target = TARGETS.find((target) => target.name === name);
  if (target) return target;
  const names = TARGETS.map(({ name }) => name);
  throw new Error(`there is no target "${name}".${didYouMean(name, names)}`);
}

export function targetOf(os: OS, cpu: Cpu): BuildTarget {
  return targetNamed(`${os === "darwin" ? "macos" : os}-${cpu}`);
}

export const binaryName = ({ os }: BuildTarget): string =>
  os === "windows" ? "clawback.exe" : "clawback";

export function archiveName(target: BuildTarget, version: string = VERSION): string {
  return `clawback-${version}-${target.name}.${target.os === "windows" ? "zip" : "tar.gz"}`;
}

export const installerName = (target: BuildTarget): string =>
  `clawback-${VERSION}-${target.name}.pkg`;

/** What a release holds for one target. */
export function artifactNames(target: BuildTarget): string[] {
  return [archiveName(target), ...target.os === "darwin" ? [installerName(target)] : []];
}

export const CHECKSUMS = "SHA256SUMS";
