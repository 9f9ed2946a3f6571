import { pushOptions } from "../git/call.ts";
import type { Rule } from "../line.ts";

const MAIN_BRANCH = /^((refs\/)?heads\/)?(main|master|trunk)$/;
const OWN_BRANCH = "Push to a branch of your own.";

const denial = (harm: string, instead: string) =>
  [{ rule: "force-push", harm, instead, undoable: false }] as const;

export const rule: Rule = ({ git }) => {
  const { has, operands: [, ...refspecs] } = pushOptions(git!.args);
  if (has("-n --dry-run")) return [];
  const main = refspecs.filter((refspec) => has("-d --delete") || refspec[0] === ":")
    .map((refspec) => refspec.replace(/^:/, "")).find((name) => MAIN_BRANCH.test(name));
  if (main) {
    const harm = `This would delete ${main} from the remote, with everyone's commits on it.`;
    return denial(harm, OWN_BRANCH);
  }
  if (has("--prune") && (has("--all --branches") || refspecs.join().includes("*"))) {
    return denial("This would delete every branch of the remote that is not here.", OWN_BRANCH);
  }
  // Each of these overrides a lease that is given beside it.
  const forces = has("-f --force --mirror") || refspecs.some((refspec) => refspec[0] === "+") ||
    git!.settings.some((setting) => /^remote\..*\.(push=\+|mirror=true)/i.test(setting));
  return !forces ? [] : denial(
    "A force push would overwrite commits that others have pushed in the meantime.",
    "Use `git push --force-with-lease`, with no `--force` and no `+` before the branch.",
  );
};
