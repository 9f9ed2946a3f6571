import type { Machine } from "../../src/platform/machine.ts";
import type { Runner } from "./runner.ts";

/** The options that tell cosign whose signature to make, and whose to accept. */
export interface Identity {
  readonly sign: readonly string[];
  readonly verify: readonly string[];
}

/** No key: Sigstore certifies the running workflow, by the token that GitHub gives it. */
export function workflowIdentity({ env }: Machine): Identity {
  const workflow = env("GITHUB_WORKFLOW_REF");
  if (!workflow || !env("ACTIONS_ID_TOKEN_REQUEST_URL")) {
    throw new Error("Sigstore signing needs a GitHub workflow job with `id-token: write`");
  }
  const verify = [
    `--certificate-identity=${env("GITHUB_SERVER_URL")}/${workflow}`,
    "--certificate-oidc-issuer=https://token.actions.githubusercontent.com",
  ];
  return { sign: [], verify };
}

export const bundleOf = (file: string): string => `${file}.sigstore.json`;

/** Writes a bundle beside each file, and checks it as a user would. */
export async function signWithSigstore(
  run: Runner,
  files: readonly string[],
  identity: Identity,
): Promise<void> {
  for (const file of files) {
    const bundle = ["--bundle", bundleOf(file)];
    await run("cosign", ["sign-blob", "--yes", ...bundle, ...identity.sign, file]);
    await run("cosign", ["verify-blob", ...bundle, ...identity.verify, file]);
  }
}
