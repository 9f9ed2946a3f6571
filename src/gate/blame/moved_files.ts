// Where a check's files were in the baseline.
import { extname, isWithin } from "../../platform/paths.ts";
import type { Check, Diagnostic } from "../../stacks/mod.ts";
import { runOnBaseline, type Sides } from "../sides.ts";
import type { Work } from "../../snapshots/mod.ts";

/** The old names of a check's files, and deleted files of their kind, whose code may have moved. */
export function filesBefore(check: Check, work: Work): string[] | undefined {
  if (!check.files) return undefined;
  const files = new Set(check.files);
  const kinds = new Set(check.files.map((file) => extname(file)));
  const wasAlike = (path: string) => kinds.has(extname(path)) && isInProject(check, path);
  return work.files
    .filter(({ path, status }) =>
      status === "deleted" ? wasAlike(path) : status !== "added" && files.has(path)
    )
    .map(({ oldPath }) => oldPath);
}

/** The old errors of files that came from another project, or whose whole project was moved. */
export async function errorsBeforeMoving(
  check: Check,
  sides: Sides,
  fresh: readonly Diagnostic[],
): Promise<{ errors: Diagnostic[]; fallback?: string }> {
  const blamed = new Set(fresh.map(({ file }) => file));
  const { files } = sides.work;
  // A file that was moved and much edited shows as one deleted and one added.
  const hasNew = files.some(({ path, status }) => status === "added" && blamed.has(path));
  const origins = files.filter(({ path, status }) =>
    status === "renamed" ? blamed.has(path) : status === "deleted" && hasNew
  ).map(({ oldPath }) => oldPath);
  if (origins.length === 0) return { errors: [] };

  let errors: Diagnostic[] = [];
  let fallback: string | undefined;
  for (const earlier of await sides.planOnCopy(origins)) {
    const own = new Set(origins.filter((file) => isInProject(earlier, file)));
    if (earlier.tool !== check.tool || earlier.id === check.id || own.size === 0) continue;
    const outcome = await runOnBaseline(earlier, sides, earlier.files);
    if (outcome.kind === "checked") {
      errors = errors.concat(outcome.diagnostics.filter(({ file }) => own.has(file)));
    } else {
      fallback = "could not check moved files where they were";
      const unknown = { line: 0, code: "", message: "", severity: "error", hides: "file" } as const;
      for (const file of own) errors.push({ ...unknown, file });
    }
  }
  return { errors, fallback };
}

const isInProject = ({ project }: Check, file: string): boolean =>
  !project || isWithin(project, file);
