import { realPath } from "../../platform/files.ts";
import { join, resolve } from "../../platform/paths.ts";
import type { Folder } from "../folder.ts";
import { type ImportReader, lookUp, namesIn } from "../import_reader.ts";
import { hasExtension } from "../walk.ts";
import { asLastBuilt, ownPackage } from "./built_libraries.ts";
import { COMPONENTS, SCRIPTS, TYPESCRIPT, withoutEnding } from "./extensions.ts";
import { findInstalled } from "./installed.ts";
import { readTsconfig } from "./tsconfig.ts";

const TYPED_ENDINGS = [".ts", ".tsx", ".d.ts", ".mts", ".d.mts", ".cts", ".d.cts"];
const PLAIN_ENDINGS = [".js", ".jsx", "", ".mjs", ".cjs"];
const INDEXES = ["ts", "tsx", "d.ts", "js", "jsx"].map((ending) => `/index.${ending}`);
const ENDINGS = [...TYPED_ENDINGS, ...PLAIN_ENDINGS, ...INDEXES];
/** Node and bundlers also try these, and TypeScript does not. */
const UNTYPED_ENDINGS = [...ENDINGS, ".json", ".vue"];
const ASSET = /\.(json|vue|svelte|s?css|svg|png)$/;
/** As in `@/lib/tax`, which a bundler may start from the top of the sources. */
const USUAL_ALIAS = /^(?:[@~#]|\$lib)\//;

function placesOf(name: string, folder: Folder): string[] {
  if (name.startsWith(".")) return [resolve(folder.path, name)];
  const home = folder.nearestWith("tsconfig.json");
  const aliases = home ? readTsconfig(home).aliases : [];
  const aliased = aliases.filter(({ prefix }) => prefix && name.startsWith(prefix))
    .map(({ prefix, target }) => resolve(target, `./${name.slice(prefix.length)}`));
  if (aliased.length > 0) return aliased;
  const prisma = name === "@prisma/client" && findInstalled(folder.path, name);
  if (prisma) return [resolve(realPath(prisma), "../../.prisma/client")];
  const own = ownPackage(folder, /^(@[^/]+\/)?[^/]*/.exec(name)![0]);
  return own ? [asLastBuilt(own) ?? [], own.path].flat() : [];
}

/** Only what is there counts, since the place is a guess. */
function behindUsualAlias(name: string, folder: Folder): readonly string[] {
  const rest = withoutEnding(name.replace(USUAL_ALIAS, ""));
  const stems = folder.lineage()
    .flatMap(({ path }) => ["", "src", "src/lib"].map((top) => join(path, top, rest)));
  return lookUp(stems, ENDINGS).files;
}

export const imports: ImportReader = {
  extensions: [...SCRIPTS, ...COMPONENTS],
  statement:
    /\b(?:(import|export)\s([\w\s{},*$]{0,2000}?)\bfrom|import|require|src=(?=["']\.))\s*\(?\s*["']([^"'\n?]+)["'?]/g,
  read([, verb, clause, name], folder, file) {
    const places = placesOf(name, folder);
    const isGuess = places.length === 0 && USUAL_ALIAS.test(name);
    const stems = (isGuess ? behindUsualAlias(name, folder) : places).map(withoutEnding);
    const endings = hasExtension(file, TYPESCRIPT) ? ENDINGS : UNTYPED_ENDINGS;
    const target = lookUp(stems, endings, ASSET.test(name) ? [""] : [".ts", "/index.ts"]);
    return [{ ...target, names: namesIn(clause), isReexport: verb === "export" }];
  },
};
