// Which TypeScript projects a repository's own scripts and workflows check.
import { isDirectory } from "../../platform/files.ts";
import { dirname, join } from "../../platform/paths.ts";
import type { Repository } from "../repository.ts";
import type { Tool, ToolUsage, Use } from "../tool.ts";
import { usesOf } from "../uses.ts";
import { readTsconfig } from "./tsconfig.ts";

const NAME = "tsconfig.json";

/** They check only the sources of their package, while they write its declarations. */
const BUNDLERS = ["tsup", "tsdown", "unbuild"];
/** These check types on their way. */
const BUILDERS = ["next", "nest", "ng", "react-scripts"];
const TYPE_CHECKERS = ["nuxi typecheck", "nuxt typecheck", "astro check"];

export const TSC_CALLS: readonly ToolUsage[] = [{
  commands: ["tsc", "vue-tsc", "tsgo", "tspc", "ttsc"],
  passed: "-p=@ --project=@ --strict* --noImplicit* --noUnused* --noUnchecked* --skipLibCheck " +
    "--noFallthroughCasesInSwitch --exactOptionalPropertyTypes --allow* --checkJs --lib= --jsx= " +
    "--types= --customConditions= --resolveJsonModule " +
    "--esModuleInterop --experimentalDecorators --downlevelIteration --useUnknownInCatchVariables",
  valued:
    "--outDir --outFile --rootDir --declarationDir --tsBuildInfoFile --baseUrl --target --module*",
  takesPaths: true,
  unless: / --(init|clean|showConfig|noCheck) /,
}, {
  commands: [...BUILDERS.map((name) => `${name} build`), ...TYPE_CHECKERS, ...BUNDLERS],
}];

const anyCompiler: Tool = { name: "tsc", extensions: [], calls: TSC_CALLS };

/** Each use, without the option that names its project, and the absolute path of that config. */
export function checkedConfigs(repository: Repository): { path: string; use: Use }[] {
  const { root } = repository;
  const checked = usesOf(anyCompiler, repository).flatMap((use) => {
    const projects = use.options.flatMap(({ isPath, value = "" }) => isPath ? value : []);
    const nearest = root.at(use.folder ?? "").nearestWith(NAME)?.relativePath;
    const otherwise = use.namesPaths ? use.paths : [nearest ?? []].flat();
    const options = use.options.filter(({ isPath }) => !isPath);
    return (projects.length > 0 ? projects : otherwise).map((name) => root.at(name).path)
      .map((path) => isDirectory(path) ? join(path, NAME) : path)
      .filter((path) => path.endsWith(".json"))
      .map((path) => ({ path, use: { ...use, options, paths: [""], namesPaths: false } }));
  });
  const isBundled = ({ use }: { use: Use }) => BUNDLERS.includes(use.program ?? "");
  const whole = checked.filter((each) => !isBundled(each)).map(({ path }) =>
    readTsconfig(root, path)
  );
  return checked.filter((each) =>
    !isBundled(each) || !whole.some(({ names }) => names(join(dirname(each.path), "src/index.ts")))
  );
}
