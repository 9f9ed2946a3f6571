import type { Denial } from "./denial.ts";
import type { Scope } from "./scope.ts";

export interface Read {
  /** Absolute. */
  readonly path: string;
  /** Whether what lies below `path` is read too, and if so for contents or for names. */
  readonly search?: "contents" | "names";
  /** A glob that narrows the search. */
  readonly pattern?: string;
}

/** Why the read may not happen, if it may not. Always allowed while the read guard is off. */
export function judgeRead(_read: Read, _scope: Scope): Denial | undefined {
  return undefined;
}
