// Which places hold nothing that anyone would miss.
import { isAbsolute, isRoot, isWithin, join, normalize } from "../platform/paths.ts";
import { isCache, isDependencyFolder, isOutputFolder } from "../stacks/languages.ts";
import type { Scope } from "./scope.ts";
import { canonical, realPlace, spellingsOf } from "./spelling.ts";

const SHARED_TEMP =
  /^((\/private)?(\/tmp|\/var\/tmp|\/var\/folders\/[^/]+\/[^/]+\/t)|\/dev\/shm|[a-z]:\/(windows\/)?temp)(?=\/|$)/;

/** `key` is a path in its canonical spelling. */
export function tempFolderOf(key: string, { machine }: Scope): string | undefined {
  // On Windows the variables often hold a short name, such as `RUNNER~1`.
  const own = ["TMPDIR", "TEMP", "TMP"].flatMap((name) => machine.env(name) ?? []).filter(
    isAbsolute,
  )
    .flatMap((folder) => spellingsOf(normalize(folder)));
  return SHARED_TEMP.exec(key)?.[0] ??
    own.find((folder) => !isRoot(folder) && isWithin(folder, key));
}

export const holds = (folder: string, key: string): boolean =>
  spellingsOf(folder).some((own) => isWithin(own, key));

/** In a temp folder, and not beside a project or home that is kept there too. */
export function isScratch(path: string, scope: Scope, followsLink: boolean = true): boolean {
  const key = canonical(realPlace(path, followsLink));
  const temp = tempFolderOf(key, scope);
  if (!temp || key === temp || holds(scope.project, key)) return false;
  const { home } = scope.machine;
  if (holds(home, key)) return holds(home, temp) && !spellingsOf(home).includes(temp);
  const top = join(temp, key.slice(temp.length + 1).split("/", 1)[0]);
  return !spellingsOf(scope.project).some((project) => isWithin(top, project));
}

// Each of the following takes a path from the project's root, from home, or else from the top.

const TEMPORARY =
  /(^|\/)(\.?te?mp|\.terraform|Thumbs\.db|nohup\.out|\._[^/]*)(\/|$)|(\.(te?mp|sw[po]|orig|rej|pid|sock)|~)$/;

/** Names say nothing below a folder of sources, where `build` or `temp` is a module like any other. */
const aboveSources = (path: string): string => path.replace(/(^|\/)src\/.*\//, "$1");

/** Dependencies, caches and temp files. */
export function isLitter(path: string): boolean {
  return TEMPORARY.test(aboveSources(path)) ||
    path.split("/").some((name) => isDependencyFolder(name) || isCache(name));
}

export const isOutput = (path: string): boolean =>
  aboveSources(path).split("/").some(isOutputFolder);

const GENERATED =
  /(^|[/._-])(te?mp|caches?|logs?|builds?|dist|out|output|gen|generated|compiled|coverage|cover|reports?|artifacts|snapshots?|screenshots?)($|[/._-])|(^|\/)(bin|deps|vendor|Pods|Carthage|DerivedData|bower_components|env|_?site|public|static|www|lib|es|esm|cjs|pkg|release|debug|htmlcov|test-results|storybook-static|[^/]+\.egg-info|\.(?!data|secret|private|notes|backup)[^/]+)\/|\.(d\.ts|map|min\.\w+|lock|lockb|prof|test|exe|dll|so|a|dylib|wasm|jar|war|whl|tgz|vsix|iml)$|-lock\.\w+$/i;

/** What people make, even under a name such as `report` or `public`. */
const HANDMADE =
  /(^|\/)\.?(uploads?|plans?|drafts?|todos?|scratch|notes)\/.*\.(md|txt|pdf|jpe?g|png)$|\.(docx?|xlsx?|pptx?|od[tsp]|ipynb|psd|fig)$/i;

/** Whether a tool made a file that git ignores. Most such files are a tool's. */
export const isGenerated = (path: string): boolean =>
  isOutput(path) || (GENERATED.test(path) && !HANDMADE.test(path));

const REFETCHED =
  /(^|\/)([\w.]*caches?|logs?|_\w+|DerivedData|CoreSimulator|\.Trash|Trash)(\/|$)|^(\.(npm|pnpm|yarn|bun|deno|nvm|pyenv|rbenv|rustup|virtualenvs|nuget|ivy2|gem|cocoapods|expo|node-gyp|vscode-server)|\.cargo\/(registry|git)|\.m2\/repository|go\/pkg|(\.local\/share|Library)\/(pnpm|uv|mise|virtualenvs))(\/|$)|^(dev|proc|sys|run|var\/(run|lock|lib\/apt\/lists))\/|^(?!(usr\/)?s?bin\/).*\bs?bin\/[^/]+$|\.lock$/i;

/** Outside any project: what a tool fetches, installs or writes again. */
export const isRefetched = (path: string): boolean => REFETCHED.test(path);
