// What both package managers say about Clawback.
export const DESCRIPTION = "Guard for coding agent sessions";
export const LICENSE = "MIT";

/** A package manager must not touch an agent's settings, so the user does both steps. */
export const NEXT_STEPS: readonly string[] = [
  "To turn the hooks on, run: clawback install",
  "Upgrades need nothing more. Before you remove the package, run: clawback uninstall",
];
