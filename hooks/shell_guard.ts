import { type Denial, denialVerdicts } from "../src/protection/denial.ts";
import { judgeCommand, UNKNOWN } from "../src/shell/mod.ts";
import { uncommittedAuthors } from "../src/turn/mod.ts";
import type { Hook } from "./hook.ts";

const UNCERTAIN_FOLDER =
  "This was judged from the session's folder. If it was meant for another, " +
  "an explicit `cd` or an absolute path will be judged afresh.";

export const hook: Hook<"before-tool"> = async ({ call, cwd }, context) => {
  const { action } = call;
  if (action.kind !== "command") return [];
  const authorsOf = (paths: readonly string[], revision: string) =>
    uncommittedAuthors(paths, revision, context);
  const { denials } = await judgeCommand(action, cwd, context, authorsOf);

  const notes: Denial[] = [];
  if (denials.length > 0 && !action.cwdIsCertain) {
    const anywhere = (await judgeCommand(action, UNKNOWN, context, authorsOf)).denials;
    const onlyHere = denials.filter(({ harm }) => !anywhere.some((each) => each.harm === harm));
    notes.push(...onlyHere.map((denial) => ({ ...denial, instead: UNCERTAIN_FOLDER })));
  }
  return denialVerdicts([...denials, ...notes], context.config);
};
