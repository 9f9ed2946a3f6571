// The checks that a change calls for, and how to compare their results. Three other entrances spare
// the frequent hooks this much code: languages.ts, ecosystems.ts and edit/review.ts.
import type { Suite } from "./suites.ts";

export type {
  Check,
  CheckOutcome,
  Diagnostic,
  FailureKind,
  Plan,
  ToolScope,
  Tree,
} from "./check.ts";
export { essenceOf, introduced, type SourceLines } from "./compare.ts";
export { customStackFile } from "./custom/location.ts";
export { Folder } from "./folder.ts";
export { type Import, importsOf } from "./imports.ts";
export { findInstalled, installedIn, ownPath, PACKAGES_FOLDER } from "./node/installed.ts";
export { planChecks } from "./plan.ts";
export { type ProjectSurvey, surveyProject } from "./survey.ts";
export { SYNTAX_CHECK } from "./syntax/check.ts";
export { describeUnchecked, uncheckedAmong, type UncheckedFile } from "./unchecked.ts";
export type { ProjectCommand } from "./project_command.ts";
export { sourcesIn } from "./walk.ts";
export { link } from "./stand_in.ts";
export type { TestResult, Toolchain } from "./test_runner.ts";
export type { Suite };

/** The test suites that `changed` can reach, or else all. The runners are loaded only for this. */
export const planSuites = async (root: string, changed?: readonly string[]): Promise<Suite[]> =>
  (await import("./suites.ts")).planSuites(root, changed);
