import type { Machine } from "../../src/platform/machine.ts";

export const APPLE_SECRETS = [
  "APPLE_CERTIFICATES",
  "APPLE_CERTIFICATES_PASSWORD",
  "APPLE_NOTARY_KEY",
  "APPLE_NOTARY_KEY_ID",
  "APPLE_NOTARY_ISSUER",
] as const;

export const AZURE_SECRETS = [
  "AZURE_TENANT_ID",
  "AZURE_CLIENT_ID",
  "AZURE_CLIENT_SECRET",
  "AZURE_SIGNING_ENDPOINT",
  "AZURE_SIGNING_ACCOUNT",
  "AZURE_SIGNING_PROFILE",
] as const;

export const PUBLISHING_SECRETS = ["PACKAGE_MANAGERS_TOKEN"] as const;

/** Names every missing one at once. GitHub passes a secret that was never set as empty text. */
export function requireSecrets<Name extends string>(
  { env }: Machine,
  names: readonly Name[],
): Record<Name, string> {
  const missing = names.filter((name) => !env(name)?.trim());
  if (missing.length > 0) {
    throw new Error(
      `these secrets are missing: ${missing.join(", ")}. ` +
        "Add them as docs/releasing.md describes, name their system in UNSIGNED_SYSTEMS, " +
        "or start an unsigned dry run.",
    );
  }
  return Object.fromEntries(names.map((name) => [name, env(name)])) as Record<Name, string>;
}
