import { denialVerdicts } from "../src/protection/denial.ts";
import { judgeEdit } from "../src/protection/edits.ts";
import { withCustody } from "./custody.ts";
import type { Hook } from "./hook.ts";

export const hook: Hook<"before-tool"> = async (event, context) => {
  const { action } = event.call;
  if (action.kind !== "edit") return [];
  const denials = await judgeEdit(action.changes, withCustody(event, context));
  return denialVerdicts(denials, context.config, "make the change");
};
