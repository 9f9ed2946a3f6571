import { type Denial, denialVerdicts } from "../src/protection/denial.ts";
import { judgeWrite } from "../src/protection/writes.ts";
import type { Hook } from "./hook.ts";

export const hook: Hook<"before-tool"> = async ({ call: { action } }, context) => {
  if (action.kind !== "edit") return [];
  const denials: Denial[] = [];
  for (const change of action.changes) {
    const denial = await judgeWrite(change, context);
    if (denial) denials.push(denial);
  }
  return denialVerdicts(denials, context.config, "make the change");
};
