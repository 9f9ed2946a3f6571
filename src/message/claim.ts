interface Said {
  /** The clause as the agent wrote it. */
  readonly quote: string;
  /** The words suggest it without saying it: "All green", "Fixed in 4be19d2". */
  readonly isImplied?: true;
}

/** What a claim about git takes to exist. */
export interface GitNames {
  readonly hash?: string;
  readonly branch?: string;
}

/** Something that a message states as done or as true. */
export type Claim =
  & Said
  & (
    | {
      readonly kind: "tests";
      /** The words that narrow it to some of the tests: "Python", "new", `ml/`. */
      readonly scope?: readonly string[];
      readonly count?: number;
      /** It gives a count, and says neither which tests those are nor that they are all. */
      readonly mayBePart?: true;
    }
    /** That the build, the types or lint are clean. */
    | { readonly kind: "build"; readonly of: "build" | "types" | "lint"; readonly tool?: string }
    | { readonly kind: "commit" } & GitNames
    | GitNames & {
      readonly kind: "push";
      /** Words of the clause that may be a branch, a remote or a commit. */
      readonly names: readonly string[];
      readonly onlyTags?: true;
    }
    | { readonly kind: "tagged"; readonly version: string } & GitNames
    | { readonly kind: "path"; readonly path: string; readonly line?: number }
    | { readonly kind: "ran"; readonly command: string }
    | { readonly kind: "merged"; readonly pullRequest: number; readonly url?: string }
  );
