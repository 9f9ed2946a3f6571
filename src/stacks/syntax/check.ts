// The one check that needs no tool: whether changed configs and plain JavaScript still parse.
import { readText } from "../../platform/files.ts";
import { join } from "../../platform/paths.ts";
import type { Check, Diagnostic } from "../check.ts";
import { tagsIn } from "../edit/templates.ts";
import { Folder } from "../folder.ts";
import { couldNotCheck } from "../launch.ts";
import { isOwnCode } from "../own_code.ts";
import { formatOf } from "./formats.ts";

export const SYNTAX_CHECK = "syntax";

const MAX_BYTES = 2 << 20;
/** What a build step fills in, besides a template's tags: `${PORT}`, `@version@`, `%NAME%`. */
const PLACEHOLDER = /(^|[:=] ?)\s*(\$\{?[A-Z]\w*\}?|@[\w.]+@|%\w+%)\s*[,;]?\s*$/;

export function syntaxChecks(root: Folder, changed: readonly string[]): Check[] {
  const files = changed.filter((file) => formatOf(file) && isOwnCode(root, file));
  if (files.length === 0) return [];
  return [{
    id: SYNTAX_CHECK,
    tool: SYNTAX_CHECK,
    role: "lint",
    project: "",
    reason: "a changed config or script",
    program: Deno.execPath(),
    files,
    run(tree, others = files) {
      const folder = new Folder(tree.root);
      return Promise.all(others.map((file) => errorsIn(folder, file)))
        .then((found) => ({ kind: "checked", diagnostics: found.flat() }), couldNotCheck);
    },
  }];
}

async function errorsIn(root: Folder, file: string): Promise<Diagnostic[]> {
  const [format, text] = [formatOf(file), readText(join(root.path, file), MAX_BYTES)];
  if (!format || text === undefined) return [];
  const folder = root.folderOf(file);
  const mistake = await format.parse(text, folder);
  if (!mistake) return [];
  const { line } = mistake;
  const around = text.split("\n").slice(Math.max(0, line - 2), line + 1);
  if (around.some((each) => tagsIn(each, file, folder) || PLACEHOLDER.test(each))) return [];
  const message = `not valid ${format.name}: ${mistake.message}`;
  return [{ file, line, code: "", message, severity: "error", hides: "file" }];
}
