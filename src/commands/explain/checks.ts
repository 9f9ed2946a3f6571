import { CATALOGUE, CHECK_NAMES } from "../../claims/mod.ts";
import { columns, paint, paragraphs } from "../../cli/terminal.ts";
import type { Config } from "../../config/model.ts";
import type { Explanation } from "./verdict.ts";

/** Each check of a final message, with the level that it has here. */
export function explainChecks(config: Config): Explanation {
  const hook = config.hooks["claim-check"];
  const isAudit = config.mode === "audit" || config.claimsMode === "audit";
  const checks = CHECK_NAMES.map((name) => {
    const own = config.checks[name];
    const level = own === "off" || hook === "block" ? own : hook;
    return { name, level, fires: CATALOGUE[name].fires };
  });
  const table = columns([
    ["Check", "Level", "Fires when"].map((heading) => paint("bold", heading)),
    ...checks.map(({ name, level, fires }) =>
      [name, level, fires].map((cell) => level === "off" ? paint("dim", cell) : cell)
    ),
  ]);
  const text = paragraphs(
    table,
    hook !== "block" && `The claim-check hook is set to ${hook}.`,
    isAudit && "In audit mode, findings are only recorded.",
    `Try --message, --command or --path. "clawback config" lists the hooks and rules.`,
  );
  return { json: { mode: isAudit ? "audit" : "enforce", checks }, text };
}
