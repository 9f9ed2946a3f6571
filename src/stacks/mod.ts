// The checks and test suites that a change calls for, and how to compare their results.
// A hook that needs less has a lighter entrance: languages.ts and custom/lockfiles.ts at start-up,
// conventions.ts to read a session, edit/review.ts after an edit, and walk.ts for a snapshot.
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
export { STACKS } from "./stacks.ts";
export { type ProjectSurvey, surveyProject } from "./survey.ts";
export { SYNTAX_CHECK } from "./syntax/check.ts";
export { describeUnchecked, uncheckedAmong, type UncheckedFile } from "./unchecked.ts";
export type { ProjectCommand } from "./repository.ts";
export { sourcesIn } from "./walk.ts";
export { linkWithFolders } from "./stand_in.ts";
export type { TestResult, Toolchain } from "./test_runner.ts";
export { planSuites, type Suite } from "./suites.ts";
