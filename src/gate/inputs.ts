// All that a checker may read besides the snapshot: ignored files, dependencies, configs above the
// repository, variables and Clawback's own config. Files count by their stamps, so a change that
// was taken back, as by a stash and its pop, shows too.
import { listDirectory, realPath, stampOf, stat } from "../platform/files.ts";
import { ancestors, dirname, isWithin, join } from "../platform/paths.ts";
import { anyOf } from "../platform/patterns.ts";
import { VERSION } from "../platform/self.ts";
import { fingerprint } from "../platform/text.ts";
import type { Scope } from "../protection/scope.ts";
import type { Comparison, Snapshot } from "../snapshots/mod.ts";
import { isCheckerConfig, isManifest } from "../stacks/conventions.ts";
import { isCache, isDependencyFolder } from "../stacks/languages.ts";
import { customStackFile, PACKAGES_FOLDER } from "../stacks/mod.ts";
import { stateHome } from "../state/home.ts";

// Folders are read level by level, and an install shows at the top. A stop pays for each entry.
const MAX_OWN_ENTRIES = 50_000;
const MAX_DEPENDENCY_ENTRIES = 20_000;
/** These change all the time, and no checker reads them. */
const RESTLESS = /^\.(git|vite(-temp)?|idea|claude|codex)$|\.sw[a-p]$/;
const UNREAD_IN_PACKAGES = anyOf(RESTLESS, /\.(md|map)$|^(LICEN[CS]E|licen[cs]e$)/);
const ENVIRONMENTS = ["VIRTUAL_ENV", "CONDA_PREFIX"];
const VARIABLES = "PATH NODE_OPTIONS NODE_PATH PYTHONPATH MYPYPATH GOFLAGS GOOS GOARCH GOWORK " +
  "RUSTFLAGS RUSTUP_TOOLCHAIN JAVA_HOME";

function inputStamp(path: string): string {
  const info = stat(path);
  return `${path} ${stampOf(info)} ${info?.ctime?.getTime()}`;
}

const isCacheFolder = (names: readonly string[]): boolean =>
  names.includes("CACHEDIR.TAG") && !names.includes("pyvenv.cfg");

/** Differs whenever a check of the same snapshot could come out otherwise. */
export function stampOfInputs(root: string, { machine, config }: Scope): string {
  const variables = [...ENVIRONMENTS, ...VARIABLES.split(" ")].map((name) => machine.env(name));
  const stamps = [JSON.stringify([config, variables]), inputStamp(customStackFile(machine))];
  const dependencies = new Set(ENVIRONMENTS.flatMap((name) => machine.env(name) ?? []));
  for (const above of ancestors(dirname(root))) {
    for (const { name } of listDirectory(above)) {
      if (name === PACKAGES_FOLDER) dependencies.add(join(above, name));
      else if (isCheckerConfig(name) || isManifest(name)) {
        stamps.push(inputStamp(join(above, name)));
      }
    }
  }

  const state = realPath(stateHome(machine));
  const walk = (folders: Set<string>, room: number, unread: RegExp) => {
    for (const folder of folders) {
      const entries = folder === state ? [] : listDirectory(folder);
      if (isCacheFolder(entries.map(({ name }) => name))) continue;
      for (const { name, isDirectory, isSymlink } of entries) {
        if (room-- === 0) return;
        if (unread.test(name) || isCache(name)) continue;
        const path = `${folder}/${name}`;
        if (isDirectory) (isDependencyFolder(name) ? dependencies : folders).add(path);
        else if (isSymlink && stat(path)?.isDirectory) {
          const target = realPath(path);
          stamps.push(`${path} ${target}`);
          if (!isWithin(root, target) && !isWithin(target, root)) dependencies.add(target);
        } else stamps.push(inputStamp(path));
      }
    }
  };
  walk(new Set([root]), MAX_OWN_ENTRIES, RESTLESS);
  walk(dependencies, MAX_DEPENDENCY_ENTRIES, UNREAD_IN_PACKAGES);
  return fingerprint(stamps.join("\n"));
}

const stampsAtSnapshots = new WeakMap<Snapshot, string>();

/**
 * Stands for all that the results of checks or tests depend on. `epoch` changes with whatever may
 * have changed where no look reaches. The inputs are read once for each snapshot.
 */
export function stateOf(
  comparison: Comparison,
  scope: Scope,
  epoch: string,
  inputs?: string,
): string {
  const { store, baseline, now } = comparison;
  inputs ??= stampsAtSnapshots.get(now) ?? stampOfInputs(store.root, scope);
  stampsAtSnapshots.set(now, inputs);
  return fingerprint([VERSION, baseline, now.tree, inputs, epoch].join());
}
