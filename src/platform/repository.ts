import { exists } from "./files.ts";
import { ancestors, join } from "./paths.ts";

/** The nearest folder with a `.git`, found without starting git. */
export function repositoryRoot(folder: string): string | undefined {
  for (const ancestor of ancestors(folder)) if (exists(join(ancestor, ".git"))) return ancestor;
  return undefined;
}
