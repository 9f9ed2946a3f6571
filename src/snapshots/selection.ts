// Which files a snapshot takes.
import { linkInfo, stampAt } from "../platform/files.ts";
import { dirname } from "../platform/paths.ts";
import { isSecretFile } from "../secrets/secret_files.ts";
import { ofEveryLanguage } from "../stacks/languages.ts";
import type { StorePlace } from "./store.ts";

export const MAX_FILE_BYTES = 5 << 20;
/** File times come from a coarser clock than ours. */
export const CLOCK_TICK_MS = 16;
const MAX_NEW_BYTES = 256 << 20;
const MAX_NEW_MEDIA_BYTES = 64 << 20;
const MEDIA =
  /\.(zip|gz|tgz|bz2|xz|zst|7z|tar|jar|iso|dmg|mp[34]|mov|mkv|wav|pdf|psd|sqlite3?|db|parquet|log|png|jpe?g|gif|webp|tiff?|woff2?|ttf|np[yz]|pkl|pt|onnx)$/i;

/** Archives, media, logs and data, which no checker reads. */
export const isNeverChecked = (path: string): boolean => MEDIA.test(path);

/** Whether a copy for the checkers needs the file. `path` is absolute. */
export const isWorthCopying = (path: string, size: number): boolean =>
  !isNeverChecked(path) && !whyNeverKept(path, size);

/** Why no copy of a file is ever kept, ignore rules aside. `path` is absolute. */
export function whyNeverKept(path: string, size?: number): "secret" | "too-large" | undefined {
  if (isSecretFile(path, false)) return "secret";
  return (size ?? linkInfo(path)?.size ?? 0) > MAX_FILE_BYTES ? "too-large" : undefined;
}

/** The ignore rule for exactly this path from the root. */
export const ruleFor = (path: string): string => `/${path.replace(/[\\*?[]/g, "\\$&")}`;

/** Dependencies and caches count as ignored even where a project forgot to say so. */
export function ignoreRules({ root, folder }: StorePlace): string[] {
  const patterns = [...ofEveryLanguage((it) => it.dependencyFolders), "__pycache__"];
  // Clawback's own state can lie in the repository, as in one that tracks the home folder.
  const state = dirname(dirname(folder));
  if (state.startsWith(`${root}/`)) {
    patterns.push(ruleFor(state.slice(root.length + 1)));
  }
  return ["--exclude-standard", ...patterns.map((pattern) => `--exclude=${pattern}`)];
}

interface SortedFiles {
  readonly taken: string[];
  /** Secrets, files that are too large or unreadable, and media when there is too much of it. */
  readonly skipped: string[];
  /** By path, the stamps of those that were skipped for their size, though a checker may read them. */
  readonly tooLarge: Record<string, string>;
  /** The media that found no room. */
  readonly surplus: string[];
}

/**
 * Sorts new and changed files. A path at which there is no file or link is in neither list. Media are
 * taken smallest first, and an `earlierSurplus` stays out, or each capture would take more of it.
 */
export function selectFiles(
  root: string,
  paths: Iterable<string>,
  earlierSurplus: ReadonlySet<string>,
): SortedFiles {
  const selection: SortedFiles = { taken: [], skipped: [], tooLarge: {}, surplus: [] };
  const { taken, skipped, tooLarge, surplus } = selection;
  const media: { path: string; size: number }[] = [];
  let bytes = 0;
  for (const path of paths) {
    const live = `${root}/${path}`;
    const info = linkInfo(live);
    if (!info || !(info.isFile || info.isSymlink)) continue;
    if (isSecretFile(live, false) || (info.isFile && !isReadable(live))) skipped.push(path);
    else if (info.size > MAX_FILE_BYTES) {
      skipped.push(path);
      if (!isNeverChecked(path)) tooLarge[path] = stampAt(live);
    } else if (earlierSurplus.has(path)) surplus.push(path);
    else if (isNeverChecked(path)) media.push({ path, size: info.size });
    else {
      taken.push(path);
      bytes += info.size;
    }
  }
  if (bytes > MAX_NEW_BYTES) {
    throw new Error(
      `more than ${MAX_NEW_BYTES >> 20} MB of files are neither committed nor ignored`,
    );
  }
  let room = MAX_NEW_MEDIA_BYTES;
  for (const { path, size } of media.sort((a, b) => a.size - b.size)) {
    ((room -= size) >= 0 ? taken : surplus).push(path);
  }
  return { ...selection, skipped: [...skipped, ...surplus] };
}

/** One file that git cannot open would fail the whole snapshot. */
function isReadable(path: string): boolean {
  try {
    Deno.openSync(path).close();
    return true;
  } catch {
    return false;
  }
}
