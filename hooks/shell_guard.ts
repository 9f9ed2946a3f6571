import { isAbsolute } from "../src/platform/paths.ts";
import { type Denial, denialVerdicts } from "../src/protection/denial.ts";
import { judgeCommand, type Step } from "../src/shell/judge.ts";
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

  const doubtful = action.cwdIsCertain ? [] : steps.filter((step) => dependsOnFolder(step, cwd));
  const notes = doubtful.flatMap((step) => step.denials).filter(isAboutPlace)
    .map((denial) => ({ ...denial, instead: UNCERTAIN_FOLDER }));
  return denialVerdicts([...denials, ...notes], context.config);
};

const isAboutPlace = ({ rule }: Denial): boolean =>
  /^(recursive-|git-discard)|-(file|folder|path)$|^lockfile$/.test(rule);

function dependsOnFolder({ run, changes, denials }: Step, cwd: string): boolean {
  if (denials.length === 0) return false;
  const words = [...run.argv.slice(1), ...run.redirects.map(({ target }) => target)];
  const absolute = words.filter((word) => isAbsolute(word));
  if (changes.length === 0) return absolute.length === 0 && run.cwd.startsWith(cwd);
  return changes.some(({ path }) => !absolute.some((word) => word.startsWith(path)));
}
