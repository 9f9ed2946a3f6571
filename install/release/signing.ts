// Which systems' own signatures a release carries. Sigstore signs every file in any case.
import type { Machine, OS } from "../../src/platform/machine.ts";
import { APPLE_SECRETS, AZURE_SECRETS } from "./secrets.ts";

export interface Signer {
  /** As in `UNSIGNED_SYSTEMS`. */
  readonly name: string;
  readonly os: OS;
  readonly secrets: readonly string[];
  /** For the release notes. */
  readonly whenUnsigned: string;
}

export const SIGNERS: readonly Signer[] = [{
  name: "macos",
  os: "darwin",
  secrets: APPLE_SECRETS,
  whenUnsigned: "The macOS files are not signed or notarized, so macOS refuses a copy from a " +
    "browser or from Homebrew until you allow it. install.sh is not affected.",
}, {
  name: "windows",
  os: "windows",
  secrets: AZURE_SECRETS,
  whenUnsigned: "The Windows files are not signed, so SmartScreen or a virus scanner may warn.",
}];

/** Those that the owner has chosen to go without, for want of a certificate. */
export function waivedSigners({ env }: Machine): Signer[] {
  return (env("UNSIGNED_SYSTEMS")?.toLowerCase().match(/[^\s,]+/g) ?? []).map((name) => {
    const signer = SIGNERS.find((known) => known.name === name);
    if (!signer) throw new Error(`UNSIGNED_SYSTEMS may name macos and windows, not "${name}"`);
    return signer;
  });
}
