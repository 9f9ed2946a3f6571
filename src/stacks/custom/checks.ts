import { basename } from "../../platform/paths.ts";
import type { Check, ToolScope } from "../check.ts";
import type { Folder } from "../folder.ts";
import { commandCheck } from "./command.ts";
import type { CustomCommand, CustomStack } from "./stack.ts";

export const CUSTOM_REASON = "the custom stack";

export function customCheck(
  { project }: CustomStack,
  role: "typecheck" | "lint",
  command: CustomCommand,
  { machine, config }: ToolScope,
  files?: readonly string[],
): Check {
  const [tool, reason, seconds] = [basename(command[0]), CUSTOM_REASON, config.timeouts[role]];
  // What lints one file is run after each edit anyway.
  const waitsForStop = !files;
  return commandCheck(
    { tool, role, reason, command, project, seconds, files, waitsForStop },
    machine,
  );
}

/** The checks for changed files, each given with the custom stack that claims it. */
export function customChecks(
  claimed: readonly (readonly [string, CustomStack])[],
  scope: ToolScope,
): Check[] {
  const same = Map.groupBy(
    claimed,
    ([, { project, typecheck, lint, lintFile }]) =>
      JSON.stringify([project.path, typecheck, lint, lintFile]),
  );
  const checks = [...same.values()].flatMap((group) => {
    const [[, stack]] = group;
    const lint = stack.lint ?? stack.lintFile;
    const files = stack.lint ? undefined : group.map(([file]) => file);
    return [
      ...stack.typecheck ? [customCheck(stack, "typecheck", stack.typecheck, scope)] : [],
      ...lint ? [customCheck(stack, "lint", lint, scope, files)] : [],
    ];
  });
  return [...new Map(checks.map((check) => [check.id, check])).values()];
}

export function extraChecks(root: Folder, { machine, config }: ToolScope): Check[] {
  return config.extraChecks.map(({ name, command: [program, ...args], timeout, background }) =>
    commandCheck({
      tool: name,
      role: "extra",
      reason: "extraChecks in the config",
      command: [program, ...args],
      project: root,
      seconds: timeout ?? config.timeouts.extra,
      waitsForStop: !background,
    }, machine)
  );
}
