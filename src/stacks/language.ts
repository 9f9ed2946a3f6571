// What a language's folder declares. Every hook loads these facts, so all else is loaded on use.
import type { Ecosystem } from "./ecosystem.ts";
import type { Stack } from "./tool.ts";

export interface Language {
  /** Of its source files, each with its dot. */
  readonly extensions?: readonly string[];
  /** By name, each with the right way to change it. */
  readonly lockfiles: Readonly<Record<string, string>>;
  /** Folders of installed packages, which a package manager can make again. */
  readonly dependencyFolders?: readonly string[];
  /** Other people's code at a project's top. Deeper down, the name may be its own code's. */
  readonly vendorFolders?: readonly string[];
  readonly outputFolders?: readonly string[];
  /** Files and folders that tools keep for themselves. A leading star stands for any start. */
  readonly caches?: readonly string[];
  /** Programs that check or format code, and never run its tests. */
  readonly checkerPrograms?: readonly string[];
  /** Those of them that leave sources alone, unless an option asks them to fix. */
  readonly readOnlyCheckers?: readonly string[];
  /** Test runners whose name can mean nothing else, wherever it stands. */
  readonly runnerNames?: readonly string[];
  /** Matches the name of a file that configures a checker or a test runner, and nothing else. */
  readonly checkerConfig?: RegExp;
  /** Files that configure checkers among much else. */
  readonly manifests?: readonly string[];
  /** Matches a marker that tells a checker to look away. */
  readonly suppression?: RegExp;
  tests(): Promise<readonly Ecosystem[]>;
  tools?(): Promise<Stack>;
}
