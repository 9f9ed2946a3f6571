// The source to a few files of JavaScript, split so that a hook parses only what its event needs.
import { exists, inFolderOf, remove } from "../../src/platform/files.ts";
import { dirname, join, relative, resolve } from "../../src/platform/paths.ts";
import { mustRun } from "./compile.ts";
import { BUNDLE, ROOT } from "./locations.ts";

/**
 * The bundler starts a new chunk wherever a different set of `import()` targets reaches the code,
 * which cuts what every hook needs into thirty files, at a fifth of the runtime's start-up. So each
 * target that reaches into one of these folders is made to import the module beside it, whose code
 * then stays in one piece.
 */
const KEPT_WHOLE: readonly [folder: string, module: string][] = [
  ["", "hooks/answer.ts"],
  ["src/shell/", "src/shell/with_parser.ts"],
];

interface Module {
  readonly text: string;
  readonly imports: readonly string[];
  readonly importsOnUse: readonly string[];
}

/** Our own modules, by their paths from the root. */
function readModules(path: string, modules = new Map<string, Module>()): Map<string, Module> {
  if (modules.has(path)) return modules;
  const text = Deno.readTextFileSync(join(ROOT, path));
  const targets = (pattern: RegExp) =>
    [...text.matchAll(pattern)].map((match) =>
      relative("/", resolve(`/${dirname(path)}`, match[1]))
    );
  const imports = targets(/^(?:import|export) (?!type )[^;]*?"(\.[^"]+\.ts)";/gm);
  const importsOnUse = targets(/\bimport\(\s*"(\.[^"]+)"/g);
  modules.set(path, { text, imports, importsOnUse });
  for (const target of [...imports, ...importsOnUse]) readModules(target, modules);
  return modules;
}

function loadedWith(path: string, modules: ReadonlyMap<string, Module>): Set<string> {
  const paths = new Set([path]);
  for (const each of paths) modules.get(each)?.imports.forEach((target) => paths.add(target));
  return paths;
}

function stage(folder: string): void {
  const modules = readModules("main.ts");
  const targets = new Set([...modules.values()].flatMap(({ importsOnUse }) => importsOnUse));
  const always = loadedWith("hooks/answer.ts", modules);
  for (const [path, { text }] of modules) {
    const reached = targets.has(path) ? [...loadedWith(path, modules)] : [];
    const added = KEPT_WHOLE.filter(([within, module]) =>
      reached.some((each) => each.startsWith(within) && (!within || !always.has(each))) &&
      !loadedWith(module, modules).has(path)
    ).map(([, module]) => `import "./${relative(`/${dirname(path)}`, `/${module}`)}";`);
    const copy = join(folder, path);
    inFolderOf(copy, () => Deno.writeTextFileSync(copy, added.join("") + text));
  }
}

export async function bundle(): Promise<void> {
  const output = dirname(BUNDLE);
  const staged = `${output}-source`;
  [output, staged].forEach(remove);
  try {
    stage(staged);
    const flags = ["--quiet", "--minify", "--code-splitting", "--outdir", output];
    await mustRun(Deno.execPath(), ["bundle", ...flags, join(staged, "main.ts")]);
  } finally {
    remove(staged);
  }
  if (!exists(BUNDLE)) throw new Error("the bundler wrote nothing");
}
