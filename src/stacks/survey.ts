// What a whole project has chosen, for `doctor` and `check --plan`.
import { basename, dirname, extname } from "../platform/paths.ts";
import type { Check, Plan, ToolScope } from "./check.ts";
import { CUSTOM_REASON } from "./custom/checks.ts";
import { findCommand } from "./custom/command.ts";
import { detectCustomStacks } from "./custom/detect.ts";
import { type CommandReader, programOf, projectsOf, repositoryAt } from "./detect.ts";
import { chooseFormatters } from "./formatters.ts";
import { planChecks } from "./plan.ts";
import { STACKS } from "./stacks.ts";
import { SYNTAX_CHECK } from "./syntax/check.ts";
import { uncheckedAmong, type UncheckedFile } from "./unchecked.ts";

interface FoundStack {
  readonly name: string;
  /** From the root, and empty for the root itself. */
  readonly project: string;
}

type FoundFormatter = Pick<Check, "tool" | "project" | "reason" | "program">;

/** Its checks are for showing: a per-file linter is given only a sample of its files. */
export interface ProjectSurvey extends Plan {
  readonly stacks: readonly FoundStack[];
  readonly formatters: readonly FoundFormatter[];
  readonly unchecked: readonly UncheckedFile[];
}

export async function surveyProject(
  root: string,
  scope: ToolScope,
  readCommands?: CommandReader,
): Promise<ProjectSurvey> {
  const { machine } = scope;
  const repository = repositoryAt(root);
  const files = samplesOf(await repository.files());
  const folderOf = (file: string) => repository.root.folderOf(file);
  const custom = await detectCustomStacks(files.map(folderOf), scope);
  const stacks: FoundStack[] = [];
  const formatters: FoundFormatter[] = [];
  for (const file of files) {
    const start = folderOf(file);
    const own = custom.taking(file, start);
    if (own) {
      const project = own.project.relativePath;
      stacks.push({ name: "Custom", project });
      if (!own.format) continue;
      const program = findCommand(own.format, own.project, machine);
      formatters.push({ tool: basename(own.format[0]), project, reason: CUSTOM_REASON, program });
      continue;
    }
    for (const { stack, folder } of projectsOf(start)) {
      stacks.push({ name: stack.name, project: folder.relativePath });
    }
    const [choice] = chooseFormatters(start, basename(file), machine);
    if (!choice) continue;
    const { tool, folder: { relativePath: project }, reason } = choice;
    formatters.push({ tool: tool.name, project, reason, program: programOf(choice, machine) });
  }
  const plan = await planChecks(root, files, scope, readCommands);
  return {
    checks: plan.checks.filter(({ tool }) => tool !== SYNTAX_CHECK)
      .map((check) => ({ ...check, files: undefined })),
    problems: plan.problems,
    unchecked: await uncheckedAmong(root, await repository.files(), scope, readCommands),
    stacks: distinct(stacks, ({ name, project }) => `${name}:${project}`),
    formatters: distinct(formatters, ({ tool, project }) => `${tool}:${project}`),
  };
}

/** Every manifest, and one file of each kind in each folder. */
function samplesOf(files: readonly string[]): string[] {
  const markers = new Set(STACKS.flatMap((stack) => stack.markers));
  const kindOf = (file: string) => `${dirname(file)}/*${extname(file)}`;
  return distinct(files, (file) => markers.has(basename(file)) ? file : kindOf(file));
}

function distinct<T>(items: readonly T[], key: (item: T) => string): T[] {
  return [...new Map(items.map((item) => [key(item), item])).values()];
}
