// A copy of a snapshot for tests to run in. Unlike the checkers' copy, it links to no secret and to
// no data of the user's: only to installed packages.
import {
  copyOf,
  type CopyPlan,
  holdsInstalled,
  holdsLocalSecret,
  ignoredEntries,
  ignoredParts,
  isBelowAny,
  writeCopy,
} from "../gate/mod.ts";
import { exists, linkInfo, listDirectory, readText, realPath } from "../platform/files.ts";
import { gitOutput, splitNul } from "../platform/git.ts";
import { ancestors, basename, dirname, isWithin } from "../platform/paths.ts";
import type { Mount } from "../platform/sandbox.ts";
import { isSecretFile } from "../secrets/secret_files.ts";
import { type Comparison, isWorthCopying, listTree, SUBMODULE_MODE } from "../snapshots/mod.ts";
import { findInstalled, installedIn, ownPath, PACKAGES_FOLDER } from "../stacks/mod.ts";

const MAX_FILES = 50_000;
/** Packages are shown here and linked one by one, as runners write their caches beside them. */
const SHELF = ".installed";
const COMPILED = /\.(so|dylib|node|wasm)$/;

interface TestCopy {
  /** Where the tests find it: at the project's own path, if the sandbox can do that. */
  readonly root: string;
  readonly mounts: readonly Mount[];
  /** The names of the files and variables that it lacks. */
  readonly withheld: ReadonlySet<string>;
  /** Whether it holds a file, given from the root. */
  has(path: string): boolean;
  /** Where the tests find a path of the working tree. */
  placeOf(path: string): string;
  /** Writes it, and takes back whatever a test did to it. */
  reset(): Promise<void>;
}

export async function planTestCopy(
  comparison: Comparison,
  tree: string,
  folder: string,
  isMoved: boolean,
): Promise<TestCopy> {
  const { store, now } = comparison;
  const { root: live } = store;
  const copy = `${folder}/${basename(live)}`;
  const root = isMoved ? live : copy;
  const plan: CopyPlan = new Map();
  const mounts: Mount[] = [{ path: copy, at: root, isWritable: true }];
  const withheld = new Set<string>();
  const placeOf = (path: string) => isWithin(live, path) ? root + path.slice(live.length) : path;

  const withhold = (path: string) => {
    withheld.add(basename(path));
    const text = /^\.env|\.env$/.test(basename(path)) ? readText(`${live}/${path}`) : "";
    for (const name of text?.match(/(?<=^(export )?)\w+(?= *=)/gm) ?? []) withheld.add(name);
  };
  const borrow = (path: string) => {
    const at = `${live}/${path}`;
    const info = linkInfo(at);
    if (info?.isFile && isWorthCopying(at, info.size)) plan.set(path, copyOf(info));
    else withhold(path);
  };
  const show = (path: string) => {
    mounts.push({ path: `${live}/${path}`, at: `${live}/${path}` });
    if (!isMoved) plan.set(path, { kind: "link", target: `${live}/${path}` });
  };
  const showPackages = (modules: string) => {
    const shelved = (path: string) =>
      isMoved && isWithin(live, path) ? `${live}/${SHELF}${path.slice(live.length)}` : path;
    for (const { name, path } of installedIn(`${live}/${modules}`, live)) {
      if (/^\.(cache|vite)/.test(name)) continue;
      // A link to a checkout elsewhere leads nowhere: that has secrets of its own.
      const installed = [...ancestors(dirname(path))].findLast(isPackagesFolder);
      if (installed) mounts.push({ path: installed, at: shelved(installed) });
      const target = ownPath(live, path) === undefined ? shelved(path) : placeOf(path);
      plan.set(`${modules}/${name}`, { kind: "link", target });
    }
  };

  const [entries, ignored] = await Promise.all([listTree(store, tree), ignoredEntries(store)]);
  if (entries.size > MAX_FILES) throw new Error(`the project has over ${MAX_FILES} files to copy`);
  const nested = new Set(now.nested);
  for (const [path, entry] of entries) {
    if (entry.mode === SUBMODULE_MODE) nested.add(path);
    else if (isSecretFile(`${live}/${path}`, false)) withhold(path);
    else plan.set(path, { kind: "entry", entry, isLive: false });
  }
  for (const repository of [...nested].filter((path) => exists(`${live}/${path}/.git`))) {
    const files = await gitOutput(`${live}/${repository}`, [
      "ls-files",
      "-z",
      "--recurse-submodules",
    ]);
    for (const file of splitNul(files)) borrow(`${repository}/${file}`);
  }
  for (const path of now.skipped) if (!plan.has(path)) withhold(path);

  for (const listed of ignored.filter((path) => !isBelowAny(plan, path))) {
    if (isPackagesFolder(listed)) {
      showPackages(listed);
      continue;
    }
    for (const [path, { kind }] of ignoredParts(live, copy, listed)) {
      const info = linkInfo(`${live}/${path}`);
      const isInstalled = info?.isDirectory && !path.includes(PACKAGES_FOLDER) &&
        holdsInstalled(`${live}/${path}`);
      if (isBelowAny(plan, path)) continue;
      if (isInstalled || (info?.isFile && COMPILED.test(path))) show(path);
      else if (kind === "copied" && !holdsLocalSecret(live, path)) borrow(path);
      else withhold(path);
    }
  }
  // A worktree within its main checkout uses the packages of that.
  const outer = findInstalled(dirname(live));
  if (outer) {
    mounts.push({ path: realPath(outer), at: isMoved ? outer : undefined });
    plan.set(`${PACKAGES_FOLDER}/.keep`, { kind: "text", text: "" });
  }

  return {
    root,
    mounts: [...new Map(mounts.map((mount) => [mount.at ?? mount.path, mount])).values()],
    withheld,
    has: (path) => plan.has(path),
    placeOf,
    async reset() {
      unlockFolders(copy);
      await writeCopy({ root: live, comparison }, plan, copy, `${folder}.json`, root);
      const beside = `${folder}/${PACKAGES_FOLDER}`;
      if (outer && !isMoved && !linkInfo(beside)) {
        Deno.symlinkSync(outer, beside, { type: "junction" });
      }
    },
  };
}

const isPackagesFolder = (path: string): boolean => basename(path) === PACKAGES_FOLDER;

/** A link that a test left in a read-only folder would stay, and the copy be written through it. */
export function unlockFolders(folder: string): void {
  if (Deno.build.os === "windows" || !linkInfo(folder)?.isDirectory) return;
  Deno.chmodSync(folder, 0o700);
  for (const { name, isDirectory } of listDirectory(folder)) {
    if (isDirectory) unlockFolders(`${folder}/${name}`);
  }
}
