import type { Config } from "../config/model.ts";
import type { Machine } from "../platform/machine.ts";
import { repositoryRoot } from "../platform/repository.ts";
import type { Custody } from "./losses/loss.ts";

/** Where a call is made, and the config in force there. */
export interface Scope {
  readonly machine: Machine;
  readonly config: Config;
  readonly project: string;
  readonly custody?: Custody;
}

/** The repository that the agent is in, or else the folder in which its session began. */
export function projectOf(cwd: string, startFolder: string = cwd): string {
  return repositoryRoot(cwd) ?? repositoryRoot(startFolder) ?? startFolder;
}

/** A scope in which nothing is copied or noted. */
export function dry({ custody, ...scope }: Scope): Scope {
  return { ...scope, custody: custody && { ...custody, keep: undefined, noteShelved() {} } };
}
