import { judgeRan } from "./judge_ran.ts";
import type { Check } from "./check.ts";

const MAX_COMMANDS = 8;

export const ran: Check = {
  name: "ran",
  judge(claims, { record, machine }) {
    const own = claims.filter((claim) => claim.kind === "ran");
    const quotes = new Map(
      own.slice(0, MAX_COMMANDS).map(({ command, quote }) => [command, quote]),
    );
    const facts = quotes.size > 0 && record()
      ? judgeRan(record()!, [...quotes.keys()], machine)
      : [];
    return [...quotes.values()]
      .flatMap((quote, i) => facts[i] ? [{ check: "ran", quote, fact: facts[i] }] : []);
  },
};
