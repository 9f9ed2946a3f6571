interface Said {
  /** The clause as the agent wrote it. */
  readonly quote: string;
  /** The words suggest it without saying it: "All green", "Fixed in 4be19d2". */
  readonly isImplied?: true;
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
