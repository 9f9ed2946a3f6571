import { paint, print } from "../cli/terminal.ts";
import type { Shell } from "../hosts/event.ts";
import { displayPath } from "../platform/paths.ts";
import { clip, printable } from "../platform/text.ts";
import type { Scope } from "../protection/scope.ts";
import { isKnown, judgeCommand, type JudgedRun, showWord } from "../shell/mod.ts";
import { printExplanation, printVerdict, verdictOf } from "./explain_verdict.ts";

const MAX_STEPS = 50;
const MAX_CHANGES = 8;
const VERBS = {
  write: "writes",
  delete: "deletes",
  move: "moves",
  touch: "creates",
  update: "may update",
  permissions: "changes permissions of",
  read: "reads",
} as const;

/** Prints the shell guard's verdict on a command, and what it takes the command to do. */
export async function explainCommand(
  text: string,
  shell: Shell,
  cwd: string,
  scope: Scope,
  json: boolean,
): Promise<number> {
  const { steps, denials } = await judgeCommand({ text, shell }, cwd, scope);
  const verdict = verdictOf(denials, "shell-guard", scope.config);
  if (json) {
    printExplanation({ ...verdict, steps: steps.map(asData) });
    return 0;
  }
  printVerdict(verdict);
  if (steps.length > 0) print("\nIt would run:");
  const shown = steps.filter((step, i) => i < MAX_STEPS || step.denials.length > 0);
  for (const step of shown) printStep(step, cwd, scope);
  if (shown.length < steps.length) print(`  and ${steps.length - shown.length} more`);
  if (steps.some(({ run }) => !run.argv.every(isKnown))) {
    print(paint("dim", "\n… is text that cannot be known before the command runs. It is allowed."));
  }
  return 0;
}

function asData({ run, changes, denials, allowedBy }: JudgedRun): object {
  return {
    argv: run.argv.map(showWord),
    cwd: showWord(run.cwd),
    wrappers: run.wrappers.map(([name]) => showWord(name)),
    changes: changes.map(({ kind, path, contents }) => ({ kind, path, contents })),
    rules: denials.map(({ rule }) => rule),
    allowedBy,
  };
}

function printStep(
  { run, changes, denials, allowedBy }: JudgedRun,
  cwd: string,
  scope: Scope,
): void {
  const show = (path: string) => displayPath(path, scope.machine.home, scope.project);
  const words = run.argv.map((word) => /^$|\s/.test(word) ? `'${word}'` : word);
  const line = (text: string) => printable(clip(showWord(text), 200));
  const details = [
    run.wrappers.length > 0 && `through ${run.wrappers.map(([name]) => name).join(", ")}`,
    run.remote ? `in another ${run.remote}` : run.cwd !== cwd && `in ${show(run.cwd)}`,
    ...changes.slice(0, MAX_CHANGES).map(({ kind, path, contents }) =>
      `${VERBS[kind]} ${contents ? `${contents} of what is in ` : ""}${show(path)}`
    ),
    changes.length > MAX_CHANGES && `and ${changes.length - MAX_CHANGES} more paths`,
    allowedBy && `allowed by \`${allowedBy}\` in allowedCommands`,
  ];
  print(`  ${line(words.join(" ") || "(a redirect)")}`);
  for (const detail of details) if (detail) print(paint("dim", `    ${line(detail)}`));
  for (const rule of new Set(denials.map(({ rule }) => rule))) {
    print(paint("red", `    breaks ${rule}`));
  }
}
