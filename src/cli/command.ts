import type { Machine } from "../platform/machine.ts";

export interface OptionSpec {
  readonly summary: string;
  /** The placeholder of an option that takes a value, such as `N`. A flag has none. */
  readonly value?: string;
  readonly choices?: readonly string[];
  readonly short?: string;
  /** Another spelling, which help leaves out. */
  readonly hidden?: boolean;
}

export interface Invocation {
  readonly machine: Machine;
  readonly cwd: string;
  readonly operands: readonly string[];
  flag(name: string): boolean;
  option(name: string): string | undefined;
  /** The whole command table, for help and completions. */
  commands(): Promise<ReadonlyMap<string, Command>>;
}

export interface Command {
  /** One line, with no full stop. */
  readonly summary: string;
  /** More help: what it does, examples, exit codes. */
  readonly details?: string;
  readonly operand?: {
    readonly name: string;
    readonly required?: boolean;
    /** The placeholder of any number of further operands. */
    readonly rest?: string;
    readonly choices?: readonly string[];
  };
  /** By long name, without the dashes. */
  readonly options?: Readonly<Record<string, OptionSpec>>;
  /** Left out of help and completions. */
  readonly hidden?: boolean;
  /** Returns the exit code. A thrown error is printed, and exits with 1. */
  run(invocation: Invocation): number | Promise<number>;
}

export type CommandTable = Readonly<Record<string, () => Promise<Command>>>;

/** Not 2, which a host would take for a block if a mistyped command were registered as a hook. */
export const EXIT_USAGE = 64;

/** A mistake in what was typed. */
export class UsageError extends Error {}
