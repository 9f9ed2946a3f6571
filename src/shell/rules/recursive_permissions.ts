import { isFile } from "../../platform/files.ts";
import { displayPath, isRoot } from "../../platform/paths.ts";
import type { Rule } from "../line.ts";
import { vitalAt } from "../vital_folders.ts";

export const rule: Rule = (run, changes, line) => {
  for (const change of changes) {
    const { kind, recursive, contents, path } = change;
    if (kind !== "permissions" || !(recursive || isRoot(path)) || isFile(path)) continue;
    const vital = vitalAt(change, line);
    if (!vital) continue;
    // A search picks files by name, as `find . -name '*.sh' -exec chmod +x` does.
    if (contents === "some" && vital.kind !== "system" && vital.kind !== "home") continue;
    // Tightening the folder of keys is what ssh and gpg themselves ask for.
    const tightens = run.argv.some((arg) => /^(0?[67]00|go[-=].*)$/.test(arg));
    if (tightens && /\/\.(ssh|gnupg)$/.test(path)) continue;
    const shown = displayPath(path, line.scope.machine.home);
    return [{
      rule: "recursive-permissions",
      harm: `Changing owners or permissions all through ${shown} would reach ${vital.what}, ` +
        "and the old ones cannot be restored.",
      instead: "Change only the files that need it.",
    }];
  }
  return [];
};
