// Files that only look like a project's own: a test's input, a generator's template, a tool's output.
import { isGenerated } from "./edit/generated.ts";
import { isTemplateByPlace } from "./edit/templates.ts";
import { isThirdParty } from "./detect.ts";
import type { Folder } from "./folder.ts";
import { basename } from "../platform/paths.ts";

const FIXTURE_FOLDER =
  /(^|\/)_*((\w+[-_])?(fixtures?|snapshots?|templates?)|test[-_]?(data|cases|files|fixtures)|template-[\w-]+|goldens?|corpus)_*\//i;

/** `file` starts at `root`. */
export function isOwnCode(root: Folder, file: string): boolean {
  const folder = root.folderOf(file);
  return !FIXTURE_FOLDER.test(file) && !isThirdParty(root, file) &&
    !isTemplateByPlace(file, folder) && !isGenerated(file, folder.text(basename(file)));
}
