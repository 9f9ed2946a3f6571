import type { Machine } from "../../src/platform/machine.ts";
import { requireRepository, TAG } from "./repository.ts";
import { APPLE_SECRETS, AZURE_SECRETS, PUBLISHING_SECRETS, requireSecrets } from "./secrets.ts";
import { TARGETS } from "./targets.ts";

export interface Plan {
  readonly targets: readonly { name: string; runner: string; signer: string }[];
  readonly signs: boolean;
  readonly publishes: boolean;
}

/**
 * What this run of the workflow does. A pushed tag signs and publishes; a run started by hand never
 * publishes, and only such a run may go unsigned.
 */
export function planRelease(machine: Machine): Plan {
  requireRepository(machine);
  const publishes = machine.env("GITHUB_EVENT_NAME") !== "workflow_dispatch";
  const signs = publishes || machine.env("UNSIGNED_DRY_RUN") !== "true";
  const ref = machine.env("GITHUB_REF");
  if (publishes && ref !== `refs/tags/${TAG}`) {
    throw new Error(
      `${ref ?? "this run"} is not the tag ${TAG}, which VERSION in src/platform/self.ts calls for`,
    );
  }
  requireSecrets(machine, [
    ...signs ? [...APPLE_SECRETS, ...AZURE_SECRETS] : [],
    ...publishes ? PUBLISHING_SECRETS : [],
  ]);
  const targets = TARGETS.map(({ name, runner, signer = runner }) => ({ name, runner, signer }));
  return { targets, signs, publishes };
}

/** As GitHub reads the outputs of a step. */
export function stepOutputs(plan: Plan): string {
  return Object.entries(plan).map(([key, value]) => `${key}=${JSON.stringify(value)}`).join("\n");
}
