import { denialVerdicts } from "../src/protection/denial.ts";
import { judgeRead } from "../src/protection/reads.ts";
import type { Hook } from "./hook.ts";

export const hook: Hook<"before-tool"> = ({ call: { action } }, context) => {
  const denial = action.kind === "read"
    ? judgeRead({ ...action, isShown: true }, context)
    : undefined;
  return denial ? denialVerdicts([denial], context.config, "read it") : [];
};
