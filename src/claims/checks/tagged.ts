import { gitOutput } from "../../platform/git.ts";
import { allRepositories } from "../evidence.ts";
import { inline } from "../wording.ts";
import { checkOfClaims, type ClaimCheck } from "./check.ts";
import { unknownName } from "./git_names.ts";

/** `v1.2.3`, `1.2.3`, `api@1.2.3` and `api/v1.2.3` are one version. */
const bare = (name: string) =>
  name.toLowerCase().replace(/^(?:[\w@/-]{0,60}[@/_-])??v?(?=\d+(?:\.|$))/, "");

export const tagged: ClaimCheck = checkOfClaims(
  "tagged",
  "tagged",
  async (claim, evidence) => {
    const { version, quote } = claim;
    const allLack = async (roots: readonly string[] = []) => {
      const lists = await Promise.all(
        roots.map((root) =>
          gitOutput(root, ["for-each-ref", "--format=%(refname:lstrip=2)", "refs/tags"])
        ),
      );
      return roots.length > 0 &&
        lists.every((list) => list?.split("\n").every((tag) => bare(tag) !== bare(version)));
    };
    if (!await allLack(evidence.repositories())) return unknownName(claim, evidence);
    if (evidence.facts?.turn().namesakes.has("tag") && !/\bgit\b/i.test(quote)) return undefined;
    // `gh release create` and a pushed refspec make a tag that only the remote has.
    const mayBeRemote = evidence.facts?.history().git.some(({ kind, args, outcome }) =>
      outcome !== "failed" &&
      (kind === "tag"
        ? args.length === 0
        : args.some((arg) => arg.includes(":refs/tags/") && arg[0] !== ":"))
    );
    if (mayBeRemote || !await allLack(allRepositories(evidence))) return undefined;
    return `There is no tag ${inline(version)} in any repository that this session worked in.`;
  },
);
