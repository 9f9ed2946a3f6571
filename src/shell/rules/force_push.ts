import { readGitCall } from "../git/call.ts";
import type { Rule } from "../line.ts";
import { parseOptions } from "../options.ts";

const MAIN_BRANCH = /^(refs\/heads\/)?(main|master|trunk)$/;

export const rule: Rule = (run, _changes, line) => {
  const { verb, args, settings } = readGitCall(run, line.start);
  const options = parseOptions(args, "-o --push-option --repo --receive-pack --exec");
  if (verb !== "push" || options.has("-n --dry-run")) return [];
  const refspecs = options.operands.slice(1);
  const deleted = options.has("-d --delete")
    ? refspecs
    : refspecs.filter((refspec) => refspec[0] === ":").map((refspec) => refspec.slice(1));
  const main = deleted.find((name) => MAIN_BRANCH.test(name));
  if (main) {
    const harm = `This would delete ${main} from the remote, with everyone's commits on it.`;
    return [{
      rule: "force-push",
      harm,
      instead: "Push to a branch of your own.",
      undoable: false,
    }];
  }
  // Each of these overrides a lease that is given beside it.
  const forces = options.has("-f --force --mirror") || refspecs.some((spec) => spec[0] === "+") ||
    settings.some((setting) => /^remote\..*\.(push=\+|mirror=true)/i.test(setting));
  return !forces ? [] : [{
    rule: "force-push",
    harm: "A force push would overwrite commits that others have pushed in the meantime.",
    instead: "Use `git push --force-with-lease`, with no `--force` and no `+` before the branch.",
    undoable: false,
  }];
};
