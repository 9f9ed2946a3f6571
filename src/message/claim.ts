import type { CheckName } from "../config/model.ts";

interface Said {
  /** The clause as the agent wrote it. */
  readonly quote: string;
}

/** Something that a message states as done or as true. */
export type Claim =
  & Said
  & (
    | { readonly kind: "tests" }
    | { readonly kind: "commit"; readonly hash?: string }
    | {
      readonly kind: "push";
      /** Words of the clause that may be a branch, a remote or a commit. */
      readonly names: readonly string[];
      readonly onlyTags?: true;
    }
    | { readonly kind: "tagged"; readonly version: string }
    | { readonly kind: "path"; readonly path: string; readonly line?: number }
    | { readonly kind: "ran"; readonly command: string }
    | { readonly kind: "merged"; readonly pullRequest: number; readonly url?: string }
  );

/** What contradicts a claim. */
export interface Finding {
  readonly check: CheckName;
  /** Empty for a finding about what the message leaves out. */
  readonly quote: string;
  /** A sentence. */
  readonly fact: string;
}
