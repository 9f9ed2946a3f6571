import { matchesWildcard } from "../../platform/wildcard.ts";
import type { Denial } from "../../protection/denial.ts";
import { destinationsOf } from "../git/destinations.ts";
import { spelledOut } from "../git/publishing.ts";
import type { Rule } from "../line.ts";

export const rule: Rule = async (run, _changes, { start, earlier, scope }) => {
  const calls = (await spelledOut([run], start)).flatMap(({ git }) => git ?? []);
  const before = earlier.flatMap(({ git }) => git ?? []);
  const reached = await Promise.all(
    calls.map((call, i) => destinationsOf(call, [...before, ...calls.slice(0, i)])),
  );
  return reached.flat()
    .filter((name) => scope.config.protectedBranches.some((it) => matchesWildcard(it, name)))
    .map((name): Denial => ({
      rule: "protected-branch",
      harm: `This would push to ${name}, which is under protectedBranches in Clawback's config.`,
      instead: "Push to a branch of your own, and open a pull request.",
    }));
};
