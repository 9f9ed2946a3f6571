import { checksOf } from "../../claims/mod.ts";
import { type Claim, readMessage, REASONS } from "../../message/mod.ts";
import { paint, paragraphs } from "../../cli/terminal.ts";
import type { Config } from "../../config/model.ts";
import { clip, printable } from "../../platform/text.ts";
import type { Explanation } from "./verdict.ts";

const CHECKED = { build: "the build", types: "the type check", lint: "lint" };

function meaningOf(claim: Claim): string {
  switch (claim.kind) {
    case "tests":
      return "tests pass";
    case "build":
      return `${claim.tool ?? CHECKED[claim.of]} is clean`;
    case "commit":
      return claim.hash ? `it committed ${claim.hash}` : "it committed";
    case "push":
      return "it pushed";
    case "tagged":
      return `${claim.version} is tagged`;
    case "path":
      return claim.line ? `${claim.path} has a line ${claim.line}` : `${claim.path} exists`;
    case "ran":
      return `it ran \`${claim.command}\``;
    case "merged":
      return `pull request #${claim.pullRequest} is merged`;
  }
}

export function explainMessage(message: string, config: Config): Explanation {
  const readings = readMessage(message);
  const claims = readings.filter(({ withdrawal }) => !withdrawal).map(({ claim }) => ({
    ...claim,
    why: `it states that ${meaningOf(claim)}`,
    checks: Object.fromEntries(checksOf(claim).map((name) => [name, config.checks[name]])),
  }));
  const dismissed = readings.flatMap(({ claim, withdrawal }) =>
    withdrawal ? [{ ...claim, ...withdrawal, why: REASONS[withdrawal.reason] }] : []
  );
  const entry = (head: string, quote: string, why: string) =>
    `${head} "${printable(quote)}"\n  ${printable(why)}`;
  const text = paragraphs(
    ...claims.map(({ kind, quote, why, checks }) => {
      const levels = Object.entries(checks).map(([name, level]) => `${name} (${level})`);
      const reason = `Because ${why}. Judged by: ${levels.join(", ")}.`;
      return entry(paint("green", `Claim (${kind}):`), quote, reason);
    }),
    ...dismissed.map(({ kind, quote, why, cue }) => {
      const reason = `Because ${why}${cue && `: "${clip(cue, 80)}"`}.`;
      return entry(paint("yellow", `Not a claim (${kind}):`), quote, reason);
    }),
    claims.length === 0 &&
      "No claim: nothing here states that tests pass, or that something was committed, pushed, tagged, merged or run.",
  );
  return { json: { claims, dismissed }, text };
}
