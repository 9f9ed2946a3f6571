// What a call would take away. Programs and file tools say only this much, and `judge.ts` decides.

/** One thing that git's history does not hold. */
export interface Unsaved {
  /** Absolute. For a stash or a commit it is git's object, whose age tells who made it. */
  readonly path: string;
  /** `outside` lies in no repository. `history` is a whole repository's unpushed commits. */
  readonly kind: "changed" | "untracked" | "ignored" | "outside" | "history" | "stash" | "commit";
  /** The working tree that it belongs to. */
  readonly root?: string;
  /** For a message, where the path would say nothing. */
  readonly label?: string;
  /** For a stash: the files that it changes. */
  readonly files?: readonly string[];
  /** For a stash: something in it of which no copy is ever kept, in words. */
  readonly holds?: string;
  /** For a changed file: git's two letters for the index and the working tree. */
  readonly status?: string;
}

export interface Loss {
  /**
   * - `delete`, `replace`: of files that the call names.
   * - `sweep`: it deletes folders, or whatever a pattern or a search finds.
   * - `discard`: it puts git's version back, or empties a file by mistake.
   * - `abandon`: it gives up a merge, a rebase or commits, which is the usual way out of those.
   * - `shelve`: nothing is lost yet, but work goes into a stash or comes out of one.
   */
  readonly how: "delete" | "replace" | "sweep" | "discard" | "abandon" | "shelve";
  /** Files and folders, absolute. What they hold is looked up. */
  readonly paths?: readonly string[];
  /** Which of the files in `paths` are reached, if not all. */
  readonly only?: (file: string, kind: Unsaved["kind"]) => boolean;
  /** What git has already listed. */
  readonly items?: readonly Unsaved[];
  /** For one replaced file: its new text. */
  readonly text?: string;
  readonly isByGit?: boolean;
  /** The call may as well not run there, so a copy is kept and no more. */
  readonly isSurmised?: boolean;
}

/** What only a session can tell and do. Without one, all work is the user's. */
export interface Custody {
  /** Whose work sets each file apart from `revision`, or from the index. */
  authorsOf(paths: readonly string[], revision: string): Promise<("agent" | "other" | "unclear")[]>;
  /** Whether one of the session's calls was running at that time. */
  wasAtWork(time: Date | null | undefined): Promise<boolean>;
  /** The birth of a file before the session's edits, each of which may have made a new one. */
  firstBirthOf?(path: string): Date | undefined;
  /** The files whose user's work the session has moved into a stash, or out of one. */
  shelved(): readonly string[];
  noteShelved(paths: readonly string[]): void;
  /** Absent where no copy is wanted. */
  keep?(
    what: { paths: readonly string[]; repositories: readonly string[] },
  ): Promise<{ id: string | undefined; unkept: readonly { path: string; reason: string }[] }>;
}
