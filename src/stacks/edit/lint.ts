// What one edit added to a file's findings.
import { readText } from "../../platform/files.ts";
import type { CheckOutcome, Diagnostic, ToolScope, Tree } from "../check.ts";
import { essenceOf, introduced } from "../compare.ts";
import { customCheck } from "../custom/checks.ts";
import type { CustomStack } from "../custom/stack.ts";
import { choose, projectsOf, repositoryAt } from "../detect.ts";
import { couldNotCheck, ToolFailure } from "../launch.ts";
import { runChecker } from "../run_checker.ts";
import type { Checker } from "../tool.ts";
import { hasExtension } from "../walk.ts";
import type { EditedFile } from "./edited_file.ts";
import { inStandIn } from "./in_stand_in.ts";
import { isKnownToBeSlow } from "./pace.ts";

/** A linter that is ready to judge one file. */
export interface FileLinter {
  readonly name: string;
  readonly earlierText?: Checker["earlierText"];
  /** Whether it reads the one file alone, so that two runs can go side by side. */
  readonly perFile?: boolean;
  readonly isSlow?: boolean;
  run(tree: Tree, text?: string): Promise<CheckOutcome>;
}

export function lintersOf({ path, file, folder }: EditedFile, scope: ToolScope): FileLinter[] {
  return projectsOf(folder).flatMap((project) =>
    project.stack.checkers
      .filter((tool) => tool.role === "lint" && hasExtension(path, tool.extensions))
      .flatMap((tool) => choose(tool, project, folder, scope.machine) ?? [])
      .filter((choice) => !choice.tool.skips?.(choice, path))
      .map((choice): FileLinter => ({
        name: choice.tool.name,
        earlierText: choice.tool.earlierText,
        perFile: choice.tool.perFile,
        isSlow: isKnownToBeSlow(choice),
        async run(tree, text) {
          const [expanded] = await choice.tool.expand?.(choice, repositoryAt(tree.liveRoot)) ??
            [choice];
          return runChecker(expanded, { tree, files: [file], text }, scope);
        },
      }))
  );
}

export function customLintersOf(
  { file }: EditedFile,
  stack: CustomStack,
  scope: ToolScope,
): FileLinter[] {
  if (!stack.lintFile) return [];
  const { tool, run } = customCheck(stack, "lint", stack.lintFile, scope, [file]);
  return [{ name: tool, run: (tree) => run(tree) }];
}

/** The earlier text is looked at only when `outcome` has findings. Throws a ToolFailure. */
export async function newFindings(
  linter: FileLinter,
  outcome: CheckOutcome,
  edited: EditedFile,
): Promise<Diagnostic[]> {
  if (outcome.kind === "could-not-check") throw new ToolFailure(outcome.problem, outcome.cause);
  const after = findingsIn(outcome, edited.file);
  const earlier = after.length > 0 ? (await edited.earlier()).text : "";
  if (!earlier) return after;

  const old = await lintEarlierText(linter, edited.file, earlier, edited.tree).catch(couldNotCheck);
  const before = findingsIn(old, edited.file);
  const [oldLines, newLines] = [earlier, readText(edited.path) ?? ""].map((text) =>
    text.split("\n")
  );
  if (outcome.kind === "failed" && old.kind === "failed") return [];
  if (
    old.kind !== "checked" ||
    (old.diagnostics.some(({ hides }) => hides) && !after.some(({ hides }) => hides))
  ) {
    // With nothing to compare, the edit answers for the lines that it wrote.
    const known = new Set(oldLines.map(essenceOf));
    return after.filter(({ line }) => !known.has(essenceOf(newLines[line - 1])));
  }
  return introduced(before, after, {
    before: ({ line }) => oldLines[line - 1],
    after: ({ line }) => newLines[line - 1],
  });
}

function findingsIn(outcome: CheckOutcome, file: string): Diagnostic[] {
  if (outcome.kind === "checked") return outcome.diagnostics.filter((each) => each.file === file);
  if (outcome.kind !== "failed") return [];
  const message = outcome.output || `failed with exit code ${outcome.exitCode}`;
  return [{ file, line: 0, code: "", message, severity: "error" }];
}

async function lintEarlierText(
  linter: FileLinter,
  file: string,
  text: string,
  tree: Tree,
): Promise<CheckOutcome> {
  if (linter.earlierText === "stdin") return linter.run(tree, text);
  if (linter.earlierText === "never") throw new ToolFailure("did not see the earlier text");
  return await inStandIn(tree, "earlier", { file, text }, linter.run);
}
