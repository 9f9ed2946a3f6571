import { matchingCommand } from "../command_patterns.ts";
import type { Rule } from "../line.ts";

export const rule: Rule = (run, _changes, { scope }) => {
  const pattern = matchingCommand(scope.config.deniedCommands, run, true);
  return pattern === undefined ? [] : [{
    rule: "denied-command",
    harm: `\`${pattern}\` is under deniedCommands in Clawback's config.`,
    instead: "Do the rest of the work without it.",
  }];
};
