import type { Machine } from "../../src/platform/machine.ts";
import { requireRepository, TAG } from "./repository.ts";
import { PUBLISHING_SECRETS, requireSecrets } from "./secrets.ts";
import { SIGNERS, waivedSigners } from "./signing.ts";
import { TARGETS } from "./targets.ts";

export interface ReleasePlan {
  readonly targets: readonly { name: string; runner: string; signer: string; signs: boolean }[];
  readonly signs: boolean;
  readonly publishes: boolean;
}

/**
 * What this run of the workflow does. A pushed tag signs and publishes; a run started by hand never
 * publishes, and only such a run may go wholly unsigned.
 */
export function planRelease(machine: Machine): ReleasePlan {
  requireRepository(machine);
  const publishes = machine.env("GITHUB_EVENT_NAME") !== "workflow_dispatch";
  const signs = publishes || machine.env("UNSIGNED_DRY_RUN") !== "true";
  const ref = machine.env("GITHUB_REF");
  if (publishes && ref !== `refs/tags/${TAG}`) {
    throw new Error(
      `${ref ?? "this run"} is not the tag ${TAG}, which VERSION in src/platform/self.ts calls for`,
    );
  }
  const waived = waivedSigners(machine);
  const signers = SIGNERS.filter((signer) => signs && !waived.includes(signer));
  requireSecrets(machine, [
    ...signers.flatMap(({ secrets }) => secrets),
    ...publishes ? PUBLISHING_SECRETS : [],
  ]);
  const targets = TARGETS.map(({ name, os, runner, signer = runner }) => ({
    name,
    runner,
    signer,
    signs: signers.some((each) => each.os === os),
  }));
  return { targets, signs, publishes };
}

/** As GitHub reads the outputs of a step. */
export function stepOutputs(plan: ReleasePlan): string {
  return Object.entries(plan).map(([key, value]) => `${key}=${JSON.stringify(value)}`).join("\n");
}
