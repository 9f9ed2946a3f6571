import { realPath } from "../src/platform/files.ts";
import { gitOutput } from "../src/platform/git.ts";
import { normalize } from "../src/platform/paths.ts";
import { type Denial, denialVerdicts } from "../src/protection/denial.ts";
import { dry } from "../src/protection/scope.ts";
import { judgeCommand, UNKNOWN } from "../src/shell/mod.ts";
import { withCustody } from "./custody.ts";
import type { Hook } from "./hook.ts";

const MAX_WORKTREES = 10;
const UNCERTAIN_FOLDER =
  "This was judged from the session's folder. If it was meant for another, " +
  "an explicit `cd` or an absolute path will be judged afresh.";

export const hook: Hook<"before-tool"> = async (event, context) => {
  const { call: { action }, cwd } = event;
  if (action.kind !== "command") return [];
  const scope = withCustody(event, context);
  const elsewhere = action.cwdIsCertain ? undefined : () => otherWorktrees(scope.project);
  const { denials } = await judgeCommand(action, cwd, scope, elsewhere);

  const notes: Denial[] = [];
  if (denials.some(({ rule }) => rule !== "kept-work") && !action.cwdIsCertain) {
    const anywhere = (await judgeCommand(action, UNKNOWN, dry(scope))).denials;
    const onlyHere = denials.filter(({ rule }) => !anywhere.some((each) => each.rule === rule));
    notes.push(...onlyHere.map((denial) => ({ ...denial, instead: UNCERTAIN_FOLDER })));
  }
  return denialVerdicts([...denials, ...notes], context.config);
};

async function otherWorktrees(project: string): Promise<string[]> {
  const listed = await gitOutput(project, ["worktree", "list", "--porcelain"]) ?? "";
  return [...listed.matchAll(/^worktree (.*)$/gm)].map(([, folder]) => normalize(folder))
    .filter((folder) => folder !== realPath(project)).slice(0, MAX_WORKTREES);
}
