// Files out of style, where the project itself fails on them.
import { isFile } from "../platform/files.ts";
import { basename, join, relative } from "../platform/paths.ts";
import type { Check, CheckOutcome, Diagnostic, ToolScope, Tree } from "./check.ts";
import { chosenFor, programOf } from "./detect.ts";
import { editedFileOf } from "./edit/edited_file.ts";
import { exactText } from "./edit/exact_text.ts";
import { isUnfinishedOrTemplate, tagsIn } from "./edit/templates.ts";
import { chosenFormatter } from "./edit/text_formatter.ts";
import { Folder } from "./folder.ts";
import { isSourceFile } from "./languages.ts";
import { asToolFailure, couldNotCheck, countdown, launch, ToolFailure } from "./launch.ts";
import type { Repository } from "./repository.ts";
import { idOf, inBatches } from "./run_checker.ts";
import { formatOf } from "./syntax/formats.ts";
import type { Choice, Formatter, Use } from "./tool.ts";
import { bindingUses, covers, flagsOf, usesOf } from "./uses.ts";

/** With more files than this, one run over all of them first finds those to look at. */
const FEW_FILES = 2;

export function styleChecks(
  changed: readonly string[],
  repository: Repository,
  scope: ToolScope,
): Check[] {
  const needs = changed.flatMap((file) =>
    formattersOf(file, repository, scope).map((choice) => ({ choice, file }))
  );
  return [...Map.groupBy(needs, ({ choice }) => idOf(choice))].map(([id, same]) => {
    const [{ choice }] = same;
    const files = same.map(({ file }) => file);
    return {
      id: `style:${id}`,
      tool: choice.tool.name,
      role: "lint",
      project: choice.folder.relativePath,
      reason: `formatting, as ${choice.use?.source} checks it`,
      program: programOf(choice, scope.machine),
      files,
      run: (tree, others) => checkStyle(choice, others ?? files, tree, scope).catch(couldNotCheck),
    };
  });
}

function formattersOf(file: string, repository: Repository, scope: ToolScope): Choice<Formatter>[] {
  const start = repository.root.folderOf(file);
  const path = join(start.path, basename(file));
  const isHeldTo = (use: Use) =>
    use.verifies && use.folder !== undefined && covers(use, file) &&
    // A list of files that cannot be read may well leave out prose and data.
    (!use.hasUnknownPaths || isSourceFile(file));
  const useOf = (tool: Formatter) => bindingUses(usesOf(tool, repository).filter(isHeldTo)).at(0);
  const choices = chosenFor(start, file, ({ formatters }) => formatters, scope.machine, useOf)
    .filter((choice) => choice.use && !choice.tool.skips?.(choice, path));
  const edited = choices.length > 0 && editedFileOf({ path, operation: "write" }, scope);
  return edited && !isUnfinishedOrTemplate(edited.text, file, start) ? choices : [];
}

async function checkStyle(
  choice: Choice<Formatter>,
  files: readonly string[],
  tree: Tree,
  scope: ToolScope,
): Promise<CheckOutcome> {
  const timeLeft = countdown(scope.config.timeouts.lint);
  const present = files.filter((file) => isFile(join(tree.root, file)));
  const diagnostics: Diagnostic[] = [];
  for (const file of await suspects(choice, present, tree, scope, timeLeft)) {
    if (timeLeft() <= 1) throw new ToolFailure("timed out", "timed-out");
    const line = await firstLineOutOfStyle(choice, file, tree, scope);
    const edited = line &&
      editedFileOf({ path: join(tree.liveRoot, file), operation: "write" }, scope);
    if (!line || (edited && !tree.isBaseline && await edited.isIgnored())) continue;
    const message =
      `Not formatted as ${choice.use?.source} requires. Run the formatter on this file.`;
    diagnostics.push({ file, line, code: "", message, severity: "error" });
  }
  return { kind: "checked", diagnostics };
}

async function suspects(
  choice: Choice<Formatter>,
  files: readonly string[],
  { root }: Tree,
  { machine }: ToolScope,
  timeLeft: () => number,
): Promise<readonly string[]> {
  const { tool, folder, use } = choice;
  if (!tool.listing || files.length <= FEW_FILES) return files;
  const cwd = join(root, folder.relativePath);
  const names = files.map((file) => `./${relative(cwd, join(root, file))}`);
  let said = "";
  for (const batch of inBatches(names, machine)) {
    const args = [...tool.listing, ...flagsOf(use, folder.relativePath), ...batch];
    const options = { cwd, env: tool.env, timeoutMs: timeLeft() };
    const { code, stdout, stderr } = await launch(programOf(choice, machine), args, options);
    if (code > 1) return files;
    if (code === 1) said += `${stdout}${stderr}\n`;
  }
  const named = files.filter((file) => said.includes(basename(file)));
  return said && named.length === 0 ? files : named;
}

/** 0 for a file that is in style, or that post-edit would leave alone. */
async function firstLineOutOfStyle(
  choice: Choice<Formatter>,
  file: string,
  tree: Tree,
  scope: ToolScope,
): Promise<number> {
  const { root } = tree;
  const { format } = chosenFormatter(choice, tree, scope);
  const plain = (text: string) => text.replaceAll("\r\n", "\n").replace(/^\ufeff/, "");
  const text = plain(exactText(join(root, file)) ?? "");
  try {
    const formatted = plain(await format(file, text));
    const tags = (source: string) => tagsIn(source, file, new Folder(root).folderOf(file));
    if (formatted === text || tags(formatted) !== tags(text)) return 0;
    const lines = formatted.split("\n");
    return text.split("\n").findIndex((line, i) => line !== lines[i]) + 1 || 1;
  } catch (error) {
    if (asToolFailure(error).kind !== "syntax") throw error;
    // What did not parse was not in style. Other checks say so now of source and data.
    const isReported = isSourceFile(file) || formatOf(file);
    return tree.isBaseline || !isReported ? 1 : 0;
  }
}
