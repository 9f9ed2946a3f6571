// What files and folders hold that someone would miss, found by looking at git and the disk.
import { exists, isDirectory, listDirectory, readText, stat } from "../../platform/files.ts";
import { basename, dirname, isWithin, join, resolve } from "../../platform/paths.ts";
import { repositoryRoot } from "../../platform/repository.ts";
import { checkTime } from "../../platform/time_limit.ts";
import { isSecretFile } from "../../secrets/secret_files.ts";
import {
  isGenerated,
  isLitter,
  isOutput,
  isRefetched,
  isScratch,
  tempFolderOf,
} from "../places.ts";
import type { Scope } from "../scope.ts";
import { canonical, isFolder, isLink, realPlace } from "../spelling.ts";
import type { Unsaved } from "./loss.ts";
import { listFromGit, uncommittedIn } from "./uncommitted.ts";

const MAX_PATHSPECS = 100;
/** In the folders that git does not list, for one call. */
const MAX_ENTRIES = 10_000;
const MAX_REPOSITORIES = 20;
const DATABASE = /\.(db|sqlite3?|duckdb|rdb|mdb)$/i;

export class Inventory {
  #entries = 0;
  #repositories = 0;
  readonly #project: string;
  readonly #home: string;

  constructor(private readonly scope: Scope) {
    this.#project = realPlace(scope.project, true);
    this.#home = realPlace(scope.machine.home, true);
  }

  isInProject(path: string): boolean {
    return isWithin(this.#project, path);
  }

  /** The part of a path whose names tell what it holds. */
  ownPart({ path, root }: Pick<Unsaved, "path" | "root">): string {
    const base = [root, this.#project, this.#home].find((it) => it && isWithin(it, path)) ??
      tempFolderOf(canonical(path), this.scope) ?? "";
    return path.slice(base.length).replace(/^\//, "");
  }

  /** A worktree holds work wherever it is put. */
  isDisposable(path: string, root: string | undefined): boolean {
    const owner = root && /^gitdir: (.*)/.exec(readText(`${root}/.git`, 4096) ?? "")?.[1];
    const isWorktree = !!owner && !isScratch(resolve(root, owner), this.scope);
    const part = this.ownPart({ path, root: isWorktree ? root : undefined });
    if (isLitter(part) || `${path}/`.includes("/.git/")) return true;
    if (isWorktree || this.isInProject(path)) return false;
    return isScratch(path, this.scope, false) || (isRefetched(part) && (!root || part[0] === "."));
  }

  /** `paths` are real. Each repository is asked once. */
  async itemsAt(paths: readonly string[]): Promise<Unsaved[]> {
    const byRoot = Map.groupBy(new Set(paths), (path) => {
      checkTime();
      if (!exists(path)) return "";
      const root = repositoryRoot(isFolder(path) ? path : dirname(path));
      return this.isDisposable(path, root) ? "" : root;
    });
    const items: Unsaved[][] = [];
    for (const [root, group] of byRoot) {
      if (root) items.push(await this.#inRepository(root, group));
      else if (root === undefined) {
        items.push(await this.unfold(group.map((path) => ({ path, kind: "outside" }))));
      }
    }
    return items.flat();
  }

  async #inRepository(root: string, paths: readonly string[]): Promise<Unsaved[]> {
    if (++this.#repositories > MAX_REPOSITORIES) return [{ path: root, kind: "history" }];
    const pathspecs = paths.length > MAX_PATHSPECS || paths.includes(root)
      ? []
      : paths.map((path) => `:(literal)${path.slice(root.length + 1)}`);
    const listed = (await uncommittedIn(root, root, pathspecs, true)).flatMap((item) => {
      checkTime();
      if (paths.some((path) => isWithin(path, item.path))) return item;
      // Of an ignored folder, only a part may go.
      return paths.filter((path) => isWithin(item.path, path)).map((path) => ({ ...item, path }));
    }).filter(({ path }) => exists(path));
    const history = paths.includes(root) && isDirectory(`${root}/.git`) && await isOnlyCopy(root);
    return [
      ...history ? [{ path: root, kind: "history" } as const] : [],
      ...await this.unfold(listed),
    ];
  }

  /** Puts the files that matter in the place of each folder, and leaves out those that do not. */
  async unfold(listed: readonly Unsaved[]): Promise<Unsaved[]> {
    const items: Unsaved[] = [];
    const queue = [...listed];
    for (const item of queue) {
      checkTime();
      const { path, kind } = item;
      if (kind === "stash" || kind === "commit") items.push(item);
      else if (kind !== "changed" && isLitter(this.ownPart(item))) continue;
      else if (!isFolder(path)) {
        if (this.#matters(item)) items.push(item);
      } else if (kind !== "changed" && this.#isRebuilt(item)) continue;
      else if (exists(`${path}/.git`)) items.push(...await this.#inRepository(path, [path]));
      else if (this.#entries < MAX_ENTRIES) {
        const names = listDirectory(path).slice(0, MAX_ENTRIES);
        this.#entries += names.length;
        queue.push(...names.map(({ name }) => ({ ...item, path: join(path, name) })));
      }
    }
    return items;
  }

  #isRebuilt(folder: Unsaved): boolean {
    const part = this.ownPart(folder);
    if (folder.kind === "outside" && !this.isInProject(folder.path)) {
      return isRefetched(part) || isOutput(basename(part));
    }
    return isOutput(part) || /(^|\/)(vendor|deps|Pods)$/.test(part) ||
      exists(`${folder.path}/pyvenv.cfg`) || exists(`${folder.path}/CACHEDIR.TAG`);
  }

  #matters(item: Unsaved): boolean {
    const { path, kind } = item;
    if (kind !== "ignored" && kind !== "outside") return true;
    const part = this.ownPart(item);
    if (isLink(path)) return false;
    if (kind === "outside") return this.isInProject(path) ? !isOutput(part) : !isRefetched(part);
    if (isOutput(part)) return false;
    if (isSecretFile(path, false) || DATABASE.test(path)) return !/cache/i.test(part);
    const isProgram = !basename(path).includes(".") && ((stat(path)?.mode ?? 0) & 0o100) > 0;
    return !isProgram && !isGenerated(part);
  }
}

/** Whether a repository has commits or stashes that no remote has. */
async function isOnlyCopy(root: string): Promise<boolean> {
  return (await listFromGit(root, ["rev-list", "-1", "--all", "--not", "--remotes", "--tags"]))
    .length > 0;
}
