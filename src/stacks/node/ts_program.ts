// Which files tsc would read for a project, told without running it.
import { isFile, readText } from "../../platform/files.ts";
import { dirname, join, resolve } from "../../platform/paths.ts";
import type { Repository } from "../repository.ts";
import type { Choice } from "../tool.ts";
import { hasExtension } from "../walk.ts";
import { SCRIPTS, TYPESCRIPT } from "./extensions.ts";
import { readTsconfig } from "./tsconfig.ts";

const SPECIFIER = /(?:from|import\(?|require\(|path=) ?["']([^"'\n]+)["']/g;

/** The absolute paths that the config names, and all that those import. */
export async function filesOfProgram(
  { folder, config = "" }: Choice,
  repository: Repository,
  components: readonly string[],
): Promise<ReadonlySet<string>> {
  const { names, aliases, options } = readTsconfig(folder, config);
  const kinds = [...options.checkJs ? SCRIPTS : TYPESCRIPT, ...components];
  const own = (await repository.files()).map((file) => join(repository.root.path, file))
    .filter((path) => hasExtension(path, kinds));
  const program = new Set(own.filter(names));
  const outside = new Set(own.filter((path) => !program.has(path) && isFile(path)));
  for (const path of program) {
    if (outside.size === 0) break;
    for (const [, name] of (readText(path) ?? "").matchAll(SPECIFIER)) {
      const targets = name[0] === "."
        ? [resolve(dirname(path), name)]
        : aliases.filter(({ prefix }) => name.startsWith(prefix))
          .map(({ prefix, target }) => join(target, name.slice(prefix.length)));
      const stems = targets.flatMap((each) => [each.replace(/\.[cm]?jsx?$/, ""), `${each}/index`]);
      for (const each of stems.flatMap((stem) => ["", ...kinds].map((kind) => stem + kind))) {
        if (outside.delete(each)) program.add(each);
      }
    }
  }
  return program;
}
