import { CATALOGUE, CHECK_NAMES } from "../claims/mod.ts";
import { columns, paint, print } from "../cli/terminal.ts";
import type { Config } from "../config/model.ts";
import { printExplanation } from "./explain_verdict.ts";

/** Prints each check of a final message, with the level that it has here. */
export function explainChecks(config: Config, json: boolean): void {
  const hook = config.hooks["claim-check"];
  const isAudit = config.mode === "audit" || config.claimsMode === "audit";
  const checks = CHECK_NAMES.map((name) => {
    const own = config.checks[name];
    const level = own === "off" || hook === "block" ? own : hook;
    return { name, level, fires: CATALOGUE[name].fires };
  });
  if (json) return printExplanation({ mode: isAudit ? "audit" : "enforce", checks });
  print(columns([
    ["Check", "Level", "Fires when"].map((heading) => paint("bold", heading)),
    ...checks.map(({ name, level, fires }) =>
      [name, level, fires].map((cell) => level === "off" ? paint("dim", cell) : cell)
    ),
  ]));
  if (hook !== "block") print(`\nThe claim-check hook is set to ${hook}.`);
  if (isAudit) print("\nIn audit mode, findings are only recorded.");
  print(`\nTry --message, --command or --path. "clawback config" lists the hooks and rules.`);
}
