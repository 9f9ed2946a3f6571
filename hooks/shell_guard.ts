import { type Denial, denialVerdicts } from "../src/protection/denial.ts";
import { judgeCommand, UNKNOWN } from "../src/shell/mod.ts";
import type { Hook } from "./hook.ts";
import { commandTargets } from "./track_activity.ts";

const UNCERTAIN_FOLDER =
  "This was judged from the session's folder. If it was meant for another, " +
  "an explicit `cd` or an absolute path will be judged afresh.";

export const hook: Hook<"before-tool"> = async ({ call, cwd }, context) => {
  const { action } = call;
  if (action.kind !== "command") return [];
  const { steps, denials } = await judgeCommand(action, cwd, context, context.session);
  const targets = steps.flatMap(({ changes }) => changes)
    .filter(({ kind, contents }) => kind !== "read" && kind !== "permissions" && !contents);
  commandTargets.set(call, [...new Set(targets.map(({ path }) => path))]);

  const notes: Denial[] = [];
  if (denials.length > 0 && !action.cwdIsCertain) {
    const anywhere = (await judgeCommand(action, UNKNOWN, context, context.session)).denials;
    const onlyHere = denials.filter(({ harm }) => !anywhere.some((each) => each.harm === harm));
    notes.push(...onlyHere.map((denial) => ({ ...denial, instead: UNCERTAIN_FOLDER })));
  }
  return denialVerdicts([...denials, ...notes], context.config);
};
