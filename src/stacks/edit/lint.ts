// What one edit added to a file's findings.
import { readText } from "../../platform/files.ts";
import type { CheckOutcome, Diagnostic, ToolScope, Tree } from "../check.ts";
import { essenceOf, introduced } from "../compare.ts";
import { customCheck } from "../custom/checks.ts";
import type { CustomStack } from "../custom/stack.ts";
import { chosenFor, repositoryAt } from "../detect.ts";
import { couldNotCheck, ToolFailure } from "../launch.ts";
import { runChecker } from "../run_checker.ts";
import type { Checker } from "../tool.ts";
import type { EditedFile } from "./edited_file.ts";
import { inStandIn } from "./in_stand_in.ts";
import { isKnownToBeSlow } from "./pace.ts";

/** A linter that is ready to judge one file. */
export interface FileLinter
  extends Pick<Checker, "name" | "perFile" | "stdinAs" | "buildsToLint" | "slowMs"> {
  readonly isSlow?: boolean;
  run(tree: Tree, text?: string): Promise<CheckOutcome>;
}

export function lintersOf({ path, file, folder }: EditedFile, scope: ToolScope): FileLinter[] {
  return chosenFor(folder, path, ({ checkers }) => checkers, scope.machine)
    .filter((choice) => choice.tool.role === "lint" && !choice.tool.skips?.(choice, path))
    .map((choice) => ({
      ...choice.tool,
      isSlow: isKnownToBeSlow(choice),
      async run(tree, text) {
        const [placed] = await choice.tool.expand?.(choice, repositoryAt(tree.liveRoot)) ??
          [choice];
        return runChecker(placed, { tree, files: [file], text }, scope);
      },
    }));
}

export function customLintersOf(file: string, stack: CustomStack, scope: ToolScope): FileLinter[] {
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

  const old = await lintEarlierText(linter, edited, earlier).catch(couldNotCheck);
  const before = findingsIn(old, edited.file);
  const [oldLines, newLines] = [earlier.split("\n"), (readText(edited.path) ?? "").split("\n")];
  if (outcome.kind === "failed" && old.kind === "failed") return [];
  const isHidden = (list: readonly Diagnostic[]) => list.some(({ hides }) => hides);
  if (old.kind !== "checked" || (isHidden(old.diagnostics) && !isHidden(after))) {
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

async function lintEarlierText(linter: FileLinter, { file, tree }: EditedFile, text: string) {
  if (linter.stdinAs) return linter.run(tree, text);
  if (linter.buildsToLint) throw new ToolFailure("did not see the earlier text");
  return await inStandIn(tree, "earlier", { file, text }, linter.run);
}
