import { lines, paint, paragraphs } from "../../cli/terminal.ts";
import type { Shell } from "../../hosts/event.ts";
import { displayPath } from "../../platform/paths.ts";
import { clip, printable } from "../../platform/text.ts";
import type { Scope } from "../../protection/scope.ts";
import { isKnown, judgeCommand, type JudgedRun, showWord } from "../../shell/mod.ts";
import { describeVerdict, type Explanation, verdictOf } from "./verdict.ts";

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

/** The shell guard's verdict on a command, and what it takes the command to do. */
export async function explainCommand(
  command: string,
  shell: Shell,
  cwd: string,
  scope: Scope,
): Promise<Explanation> {
  const { steps, denials } = await judgeCommand({ text: command, shell }, cwd, scope);
  const verdict = verdictOf(denials, "shell-guard", scope.config);
  const shown = steps.filter((step, i) => i < MAX_STEPS || step.denials.length > 0);
  const text = paragraphs(
    describeVerdict(verdict),
    steps.length > 0 && lines(
      "It would run:",
      ...shown.map((step) => describeStep(step, cwd, scope)),
      shown.length < steps.length && `  and ${steps.length - shown.length} more`,
    ),
    steps.some(({ run }) => !run.argv.every(isKnown)) &&
      paint("dim", "… is text that cannot be known before the command runs. It is allowed."),
  );
  return { json: { ...verdict, steps: steps.map(asData) }, text };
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

function describeStep(step: JudgedRun, cwd: string, scope: Scope): string {
  const { run, changes, denials, allowedBy } = step;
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
  return lines(
    `  ${line(words.join(" ") || "(a redirect)")}`,
    ...details.map((detail) => detail && paint("dim", `    ${line(detail)}`)),
    ...new Set(denials.map(({ rule }) => paint("red", `    breaks ${rule}`))),
  );
}
