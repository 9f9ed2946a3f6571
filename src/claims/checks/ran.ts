import type { CommandFate } from "../../session/mod.ts";
import { inline } from "../wording.ts";
import type { ClaimCheck, Fact } from "./check.ts";

const MAX_COMMANDS = 8;

export const ran: ClaimCheck = {
  name: "ran",
  judge(claims, { facts }) {
    const own = claims.filter((claim) => claim.kind === "ran").slice(0, MAX_COMMANDS);
    const quotes = new Map(own.map(({ command, quote }) => [command, quote]));
    if (!facts || quotes.size === 0) return [];
    const fates = facts.fatesOf([...quotes.keys()]);
    return [...quotes].flatMap(([command, quote], i) => {
      const fact = describeFate(command, fates[i]);
      return fact ? [{ check: "ran", quote, fact }] : [];
    });
  },
};

export function describeFate(command: string, fate: CommandFate): Fact {
  if (fate === "may-have-run") return undefined;
  const what = fate === "denied" ? "was denied, and never ran" : "was not run in this session";
  return `\`${inline(command)}\` ${what}.`;
}
