// Carries out steps so that each file is whole at every moment, and a failure undoes them all.
import { exists, listDirectory, remove, stat } from "../../src/platform/files.ts";
import type { OS } from "../../src/platform/machine.ts";
import { ancestors, dirname, join } from "../../src/platform/paths.ts";
import { type Content, type FileStep, readContent, sameContent, systemCause } from "./changes.ts";

type Undo = () => void;

const DRAFT = ".clawback-draft";
const ASIDE = ".clawback-old";

/** Who may read the files and folders that are made. Those that exist keep their modes. */
type Readers = "owner" | "everyone";

export function applySteps(steps: readonly FileStep[], os: OS, readers: Readers = "owner"): void {
  const undos: [path: string, undo: Undo][] = [];
  for (const step of steps) {
    try {
      applyStep(step, os, readers, (undo) => undos.unshift([step.path, undo]));
    } catch (error) {
      const stuck = new Set(undos.filter(([, undo]) => !attempt(undo)).map(([path]) => path));
      const outcome = stuck.size === 0
        ? "Nothing was changed."
        : `Could not put back ${[...stuck].join(", ")}. Fix the cause and run this again.`;
      throw new Error(`cannot change ${step.path}: ${systemCause(error)}\n${outcome}`, {
        cause: error,
      });
    }
  }
}

/** Clears what a run that was killed, or an upgrade over a running program, left behind. */
export function clearLeftovers(folder: string): void {
  for (const { name } of listDirectory(folder)) {
    if (isLeftover(name)) remove(join(folder, name));
  }
}

export function isLeftover(name: string): boolean {
  return name.endsWith(DRAFT) || name.replace(/-\d+$/, "").endsWith(ASIDE);
}

/** False when it is absent or holds something. */
export function removeIfEmpty(folder: string): boolean {
  return attempt(() => Deno.lstatSync(folder).isDirectory && Deno.removeSync(folder));
}

/** The folders that a write to `path` has to create, innermost first. */
export function missingFolders(path: string): string[] {
  return [...ancestors(dirname(path))].filter((folder) => !exists(folder));
}

function applyStep(
  step: FileStep,
  os: OS,
  readers: Readers,
  onFailure: (undo: Undo) => void,
): void {
  if (step.kind === "remove") return setAside(step.path, Deno.renameSync, onFailure);
  const target = step.kind === "file" ? step.target : step.path;
  for (const folder of missingFolders(target).reverse()) {
    Deno.mkdirSync(folder, { mode: 0o700 });
    onFailure(() => removeIfEmpty(folder));
    if (readers === "everyone" && os !== "windows") Deno.chmodSync(folder, 0o755);
  }
  if (step.kind === "copy") return copyProgram(step.source, target, os, onFailure);
  if (!sameContent(readContent(target), step.before)) {
    throw new Error("another program has just written to it; run this again");
  }
  const original = stat(target);
  const mode = original?.mode ?? (readers === "everyone" ? 0o644 : 0o600);
  // Beforehand, since a write in place can fail halfway.
  onFailure(() => {
    if (!sameContent(readContent(target), step.before)) {
      setContent(target, step.before, original, mode, os);
    }
  });
  setContent(target, step.after, original, mode, os);
}

function setContent(
  path: string,
  content: Content,
  like: Deno.FileInfo | undefined,
  mode: number,
  os: OS,
): void {
  if (!content) return Deno.removeSync(path);
  // A rename would part the file from its other names.
  if ((like?.nlink ?? 1) > 1) return overwrite(path, content);
  try {
    viaDraft(path, (draft) => {
      overwrite(draft, content);
      if (os === "windows") return;
      if (like) attempt(() => Deno.chownSync(draft, like.uid, like.gid));
      Deno.chmodSync(draft, mode & 0o7777);
    });
  } catch (error) {
    // A file that is mounted into a container, or lies in another's folder, cannot be renamed over.
    const isPinned = error instanceof Deno.errors.PermissionDenied ||
      (error as { code?: string }).code === "EBUSY";
    if (!like || !isPinned) throw error;
    overwrite(path, content);
  }
}

function viaDraft(path: string, prepare: (draft: string) => void): void {
  const draft = path + DRAFT;
  try {
    remove(draft);
    prepare(draft);
    Deno.renameSync(draft, path);
  } finally {
    remove(draft);
  }
}

/** Blanks cover the old tail until it is cut, so that the file parses in between. */
function overwrite(path: string, content: Uint8Array): void {
  const file = Deno.openSync(path, { write: true, create: true, mode: 0o600 });
  try {
    let rest = new Uint8Array(Math.max(content.length, file.statSync().size)).fill(0x20);
    rest.set(content);
    while (rest.length > 0) rest = rest.subarray(file.writeSync(rest));
    file.truncateSync(content.length);
    file.syncSync();
  } finally {
    file.close();
  }
}

/** Hooks that are running keep the old program, and the next one starts the new. */
function copyProgram(source: string, path: string, os: OS, onFailure: (undo: Undo) => void): void {
  viaDraft(path, (draft) => {
    Deno.copyFileSync(source, draft);
    if (os !== "windows") Deno.chmodSync(draft, 0o755);
    if (!exists(path)) return onFailure(() => remove(path));
    // Windows lets a running program be renamed, but not replaced.
    const linked = os !== "windows" && attempt(() => setAside(path, Deno.linkSync, onFailure));
    if (!linked) setAside(path, Deno.renameSync, onFailure);
  });
}

function setAside(
  path: string,
  move: (from: string, to: string) => void,
  onFailure: (undo: Undo) => void,
): void {
  const aside = `${path}${ASIDE}-${Deno.pid}`;
  move(path, aside);
  onFailure(() => {
    Deno.renameSync(aside, path);
    remove(aside); // a rename between two links to one file does nothing
  });
}

function attempt(action: () => unknown): boolean {
  try {
    return action() !== false;
  } catch {
    return false;
  }
}
