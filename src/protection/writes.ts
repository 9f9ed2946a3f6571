import type { FileChange } from "../hosts/event.ts";
import { basename } from "../platform/paths.ts";
import type { Denial } from "./denial.ts";
import type { Scope } from "./scope.ts";

export interface Write extends FileChange {
  /** What lies below `path` goes or changes too: a folder deleted, moved away or replaced. */
  readonly wholeTree?: boolean;
  /**
   * For a write whose result cannot be known, the text that drives it, such as a sed or jq script.
   * A host's settings may be changed that way unless the text reaches for our hooks.
   */
  readonly script?: string;
}

/** Why the write may not happen, if it may not. File tools and the shell both ask here. */
export function judgeWrite(write: Write, _scope: Scope): Promise<Denial | undefined> {
  const denied = basename(write.path) === ".env";
  return Promise.resolve(denied ? { rule: "env-file", harm: ".env", instead: "" } : undefined);
}
