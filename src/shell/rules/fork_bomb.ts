import type { Rule } from "../line.ts";

export const rule: Rule = () => [{
  rule: "fork-bomb",
  harm: "This starts copies of itself without end, until the machine stops responding.",
  instead: "Start a fixed number of processes.",
}];
