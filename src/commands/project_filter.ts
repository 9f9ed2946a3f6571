import { UsageError } from "../cli/command.ts";
import { realPath, stat } from "../platform/files.ts";
import { basename, expandHome, isWithin, resolve } from "../platform/paths.ts";
import { repositoryRoot } from "../platform/repository.ts";

export const PROJECT_OPTION = {
  value: "FOLDER",
  summary: "Only the project of FOLDER and those below it, or the projects of that name",
} as const;

/** A project that has since been deleted is still found, by its path or its name. */
export function projectFilter(
  given: string | undefined,
  cwd: string,
  home: string,
): (project: string) => boolean {
  if (given === undefined) return () => true;
  if (given === "") throw new UsageError("--project takes a folder or a project's name.");
  const folder = realPath(resolve(cwd, expandHome(given, home)));
  const root = stat(folder) && repositoryRoot(folder);
  const known = new Map<string, boolean>();
  const matches = (project: string) => isWithin(folder, project) || project === root;
  return (project) => {
    if (!known.has(project)) {
      known.set(project, basename(project) === given || matches(realPath(project)));
    }
    return known.get(project)!;
  };
}
