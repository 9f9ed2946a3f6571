// What a session did, as its transcript tells it, in terms that name no host.
import type { Shell } from "./event.ts";

/** `unknown`: still running, interrupted, or ended without the host saying how. */
export type Ending = number | "timed-out" | "denied" | "unknown";

export interface CommandResult {
  /** A number is the exit code of the whole command line. */
  readonly ending: Ending;
  readonly output: string;
  /** Set for a command that went on in the background. */
  readonly endedAt?: number;
}

export interface CommandStep {
  readonly kind: "command";
  readonly shell: Shell;
  readonly text: string;
  readonly cwd: string;
  /** Put off until asked for: results are most of a transcript, and few of them matter. */
  result(): CommandResult;
}

export type StepDetail =
  | CommandStep
  /** Absolute paths that a file tool wrote or deleted. */
  | {
    readonly kind: "edit";
    readonly paths: readonly string[];
    tookEffect(): boolean;
    /** In git's format, where the record shows the text. */
    readonly diff?: () => string;
  }
  /** A call to an MCP server or the like. The result is undefined if the call was denied. */
  | {
    readonly kind: "tool";
    readonly name: string;
    readonly input: string;
    result(): string | undefined;
  }
  /** A subagent was started. This only serves to put its steps in order, and is not handed on. */
  | { readonly kind: "launch" }
  /** A person spoke, which begins a turn. */
  | { readonly kind: "prompt" }
  /** The message with which the agent stopped. */
  | { readonly kind: "reply"; readonly text: string; readonly cwd: string }
  /** Work that the transcript does not show, such as that of a subagent whose file is gone. */
  | { readonly kind: "gap" };

/** `at` is in milliseconds since the epoch, or 0 where the transcript does not say. */
export type Step = StepDetail & { readonly at: number };

export interface SessionRecord {
  /** From the newest to the oldest, subagents' included. Only as much is read as is taken. */
  steps(): Iterable<Step>;
}

export interface TranscriptFormat {
  /** Undefined for a file that is missing or in an unknown format. `cwd` is a fallback. */
  open(path: string, cwd: string): SessionRecord | undefined;
  /** The transcripts of the sessions under a host's config folder, without subagents' own. */
  history(configFolder: string): string[];
}
