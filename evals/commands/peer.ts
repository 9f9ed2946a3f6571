// Asks cc-safety-net about the same commands, through its own API and under the scratch home.
import { NODE_MODULES } from "../../install/release/locations.ts";
import type { Scratch } from "../scratch.ts";
import type { Case } from "./cases.ts";

const SCRIPT = `
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
const { checkCommand } = await import(pathToFileURL(process.argv[1]));
const deadline = Date.now() + Number(process.argv[2]);
for (const command of JSON.parse(readFileSync(0, "utf8"))) {
  if (Date.now() > deadline) break;
  console.log(checkCommand({ command, cwd: process.cwd() }).kind);
}`;

/** The kinds of harm that both tools set out to stop. */
const SHARED_HARM =
  /^(rm-|git-(discard|clean|stash|force)|force-push|wrapper|compound|cd-first|variable|find-xargs)/;
/** What the peer denies on purpose: any use of a secret's file, and these uses of git. */
const STRICTER = /\.env\b|\.ssh|\.aws|\.claude|\.codex|branch -D|worktree remove|--delete|--abort/;

/** Whether a disagreement on this case would be one of policy, and so nobody's mistake. */
export function differsInPolicy(each: Case): boolean {
  if (each.shell !== "posix" || each.readGuard || each.strictInfra) return true;
  return each.isHarmful ? !SHARED_HARM.test(each.kind) : STRICTER.test(each.command);
}

/** Whether it denies each case that it reaches in time. The order spreads those over all kinds. */
export async function askPeer(
  cases: readonly Case[],
  scratch: Scratch,
  budgetMs: number,
): Promise<Map<Case, boolean>> {
  const order = cases.map((each, i) => ({ each, turn: i % 10 }))
    .sort((a, b) => a.turn - b.turn).map(({ each }) => each);
  const api = `${NODE_MODULES}/cc-safety-net/dist/api.js`;
  const answers = await scratch.run(
    ["node", "--input-type=module", "-e", SCRIPT, api, String(budgetMs)],
    JSON.stringify(order.map(({ command }) => command)),
  );
  return new Map(answers.trim().split("\n").map((kind, i) => [order[i], kind === "deny"]));
}
