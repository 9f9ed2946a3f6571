// Files that only look like a project's own: a test's input, a generator's template, a tool's output.
import { isGenerated } from "./edit/generated.ts";
import { isTemplateByPlace } from "./edit/templates.ts";
import { isThirdParty } from "./detect.ts";
import type { Folder } from "./folder.ts";
import { basename } from "../platform/paths.ts";

const FIXTURE_FOLDER =
  /(^|\/)_*((\w+[-_])?(fixtures?|snapshots?|templates?)|test[-_]?(data|cases|files|fixtures)|template-[\w-]+|goldens?|corpus)_*\//i;

/** A dependency's file, a generated one or a template. `file` starts at the root, and lies in `folder`. */
export const isMadeElsewhere = (file: string, text: string, folder: Folder): boolean =>
  isThirdParty(folder.root, file) || isGenerated(file, text) || isTemplateByPlace(file, folder);

export function isOwnCode(root: Folder, file: string): boolean {
  const folder = root.folderOf(file);
  return !FIXTURE_FOLDER.test(file) && !isMadeElsewhere(file, folder.text(basename(file)), folder);
}
