import { isFile } from "../../platform/files.ts";
import { displayPath, isRoot } from "../../platform/paths.ts";
import type { Rule } from "../line.ts";
import { vitalAt } from "../places.ts";

export const rule: Rule = (run, changes, line) => {
  const isSearch = run.wrappers.some(([wrapper]) => /^(find|xargs|fd)$/.test(wrapper));
  for (const change of changes) {
    const { kind, recursive, contents, path } = change;
    if (kind !== "permissions" || !(recursive || isRoot(path)) || isFile(path)) continue;
    const vital = vitalAt(change, line);
    // A search picks files by name or type, as `find . -name '*.sh' -exec chmod +x` does.
    if (!vital || (vital.kind === "project" && contents && isSearch)) continue;
    // Tightening the folder of keys is what ssh and gpg themselves ask for.
    if (
      /\/\.(ssh|gnupg)$/.test(path) && run.argv.some((arg) => /^(0?[67]00|go[-=].*)$/.test(arg))
    ) {
      continue;
    }
    return [{
      rule: "recursive-permissions",
      harm: `Changing owners or permissions all through ${
        displayPath(path, line.scope.machine.home)
      } would reach ${vital.what}, and the old ones cannot be restored.`,
      instead: "Change only the files that need it.",
    }];
  }
  return [];
};
