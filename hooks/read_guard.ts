import { denialVerdicts } from "../src/protection/denial.ts";
import { judgeRead } from "../src/protection/reads.ts";
import type { Hook } from "./hook.ts";

export const hook: Hook<"before-tool"> = ({ call: { action } }, context) => {
  if (action.kind !== "read") return [];
  const denials = [action.path, ...action.morePaths ?? []].flatMap((path) =>
    judgeRead({ ...action, path, isShown: true }, context) ?? []
  );
  return denialVerdicts(denials, context.config, "read it");
};
