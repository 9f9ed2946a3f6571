// The baseline is checked with the packages that are installed now, which the work may have changed.
import type { Diagnostic, Tree } from "./check.ts";
import { declaredBy } from "./dependents.ts";
import { Folder } from "./folder.ts";
import type { Choice } from "./tool.ts";

/** The project's folder: in `tree`, then in the working tree. */
const bothSides = ({ project }: Choice, { root, liveRoot }: Tree): Folder[] =>
  [root, liveRoot].map((path) => new Folder(path).at(project.relativePath));

/** A package that only the baseline declares is missing because it has been removed since. */
export function withoutRemovedPackages(
  findings: Diagnostic[],
  choice: Choice,
  tree: Tree,
): Diagnostic[] {
  const { tool, stack } = choice;
  const [before, now] = bothSides(choice, tree).map((side) => new Set(declaredBy(side, stack)));
  return findings.filter((finding) => {
    const name = tool.missingPackage?.(finding).find((each) => before.has(each));
    return !name || now.has(name);
  });
}

/** The packages of which `tree` asks for another version than the working tree does. */
export function replacedPackages(choice: Choice, tree: Tree): string[] {
  const versionsIn = (folder: Folder) => Object.entries(choice.stack.versions?.(folder) ?? {});
  const [before, now] = bothSides(choice, tree)
    .map((side) => new Map(side.lineage().toReversed().flatMap(versionsIn)));
  return [...before.keys()].filter((name) => now.has(name) && now.get(name) !== before.get(name));
}
