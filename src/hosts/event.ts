// What happened, and what hooks say about it, in terms that name no host.

export interface FileChange {
  /** Absolute, with links not followed. A move is a delete and a write. */
  readonly path: string;
  readonly operation: "write" | "delete";
  /** The path as the agent spelled it, before `..` was resolved. */
  readonly spelled?: string;
  /** The text that the file would have afterwards. Undefined when that cannot be known. */
  readonly rewrite?: (before: string) => string | undefined;
  /**
   * For a write whose result cannot be known, the text that drives it, such as a sed or jq script.
   * A host's settings may be changed that way unless the text reaches for our hooks.
   */
  readonly script?: string;
  /** After the edit: the text from before it, where the payload tells. Empty for a new file. */
  readonly original?: (after: string) => string | undefined;
}

export type Shell = "posix" | "powershell";

export type Action =
  | { readonly kind: "edit"; readonly changes: readonly FileChange[] }
  | {
    readonly kind: "read";
    readonly path: string;
    /** Further paths that are read in the same way. */
    readonly morePaths?: readonly string[];
    /** Whether what lies below `path` is searched, and if so for contents or for names. */
    readonly search?: "contents" | "names";
    /** A glob that narrows the search. */
    readonly pattern?: string;
  }
  | {
    readonly kind: "command";
    readonly shell: Shell;
    readonly text: string;
    /** False where the host may run the command in a folder that it does not tell us. */
    readonly cwdIsCertain: boolean;
  }
  /** `mayWrite` is for an MCP server's tool: nothing tells which of those write files. */
  | { readonly kind: "other"; readonly mayWrite?: boolean };

export interface ToolCall {
  readonly id: string;
  /** The host's own name for the tool, for the journal. */
  readonly tool: string;
  readonly action: Action;
}

/** `finished` is all that is known where the host gives no status. */
export interface CallOutcome {
  readonly status: "succeeded" | "failed" | "finished" | "background" | "interrupted";
  readonly exitCode?: number;
}

export interface EventBase {
  readonly sessionId: string;
  readonly cwd: string;
  /** The folder in which the session was started. */
  readonly startFolder: string;
  readonly transcript?: string;
  /** Set inside a subagent. */
  readonly agentId?: string;
}

export type EventDetail =
  | { readonly kind: "session-start"; readonly source: string }
  | { readonly kind: "session-end"; readonly reason: string }
  /** `byPerson` is false for the notice of a finished background task. */
  | { readonly kind: "prompt"; readonly byPerson: boolean }
  | { readonly kind: "before-tool"; readonly call: ToolCall }
  | { readonly kind: "after-tool"; readonly call: ToolCall; readonly outcome: CallOutcome }
  | {
    readonly kind: "stop";
    readonly message: string;
    /** Some hook has already refused a stop in this turn. It is no counter. */
    readonly repeated: boolean;
    /** Undefined where the host does not say; its subagent events then tell. */
    readonly subagentsRunning?: boolean;
  }
  | { readonly kind: "subagent-start" }
  | { readonly kind: "subagent-stop" }
  | { readonly kind: "compaction"; readonly trigger: string }
  | { readonly kind: "interrupt" }
  | { readonly kind: "attention"; readonly need: "permission" | "input" };

export type Event = EventBase & EventDetail;
export type EventOf<Kind extends Event["kind"]> = Extract<Event, { kind: Kind }>;

/** A hook with nothing to say returns no verdict. */
export interface Verdict {
  /**
   * - `block`: deny the call or refuse the stop, and tell the model.
   * - `ask`: before a call, leave it to the user. `text` says what is at stake, and no more.
   * - `advise`: tell the model. Not for a stop, which it would prolong.
   * - `warn`: tell the user.
   * - `terminal`: `text` is a sequence for the user's terminal.
   * - `note`: for the journal alone.
   */
  readonly kind: "block" | "ask" | "advise" | "warn" | "terminal" | "note";
  /** The rule, check or cause, in kebab case. */
  readonly rule: string;
  readonly text: string;
  /** With `ask`: the safer way, for a model whose call has to wait for the answer. */
  readonly instead?: string;
  /** With `block`: what a hook at level `ask` asks in its place. Without it, the block stands. */
  readonly asQuestion?: Pick<Verdict, "text" | "instead">;
}

/** The verdicts of one event, merged. */
export type Reply = Partial<Record<Exclude<Verdict["kind"], "note">, string>>;
