import type { Folder } from "./folder.ts";
import type { Repository } from "./repository.ts";
import type { Stack } from "./tool.ts";

/** The dependencies of a project, and of the folders above it. */
export const declaredBy = (project: Folder, stack: Stack): string[] =>
  project.lineage().flatMap((folder) => stack.dependencies?.(folder) ?? []);

/** The repository's projects that depend on one of `changed`, directly or through others. */
export async function dependentsOf(
  changed: ReadonlySet<Folder>,
  stack: Stack,
  repository: Repository,
): Promise<Folder[]> {
  const nameOf = (folder: Folder) =>
    folder.lineage().map((each) => stack.packageName?.(each)).find(Boolean);
  if (![...changed].some(nameOf)) return [];
  const projects = await repository.foldersWith(stack.markers);
  const reached = new Set(changed);
  // A set's loop also visits what is added on the way.
  for (const folder of reached) {
    const name = nameOf(folder);
    const workspace = stack.workspaceOf?.(folder);
    for (const project of projects) {
      const isMember = workspace && stack.workspaceOf?.(project) === workspace;
      const isUser = name && stack.dependencies?.(project).includes(name) &&
        !stack.usesRelease?.(project, name);
      if (isMember || isUser) reached.add(project);
    }
  }
  return [...reached].filter((folder) => !changed.has(folder));
}
