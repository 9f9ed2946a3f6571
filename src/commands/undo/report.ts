import { structuredPatch } from "diff";
import { paint, print, printError } from "../../cli/terminal.ts";
import { quote } from "../../hosts/setup/quoting.ts";
import type { Machine } from "../../platform/machine.ts";
import { displayPath, isWithin } from "../../platform/paths.ts";
import { count, printable } from "../../platform/text.ts";
import type { FileStep, Point, UndoOutcome, Unkept } from "../../undo/mod.ts";
import { localTime } from "../local_time.ts";
import { nameIn } from "./list.ts";

const MAX_LISTED = 40;
const MAX_DIFF_EDITS = 5000;

const REASONS: Readonly<Record<Unkept["reason"], string>> = {
  secret: "a secret",
  ignored: "ignored by git",
  "too-large": "too large",
  repository: "a repository's history",
  "no-git": "outside git",
  failed: "it could not be copied",
};
const REPAIRS = {
  worktree: "the worktree",
  stash: "the stash",
  branch: "the branch",
  commits: "the earlier commits of",
};
const MOVES = {
  committed: (name: string) => `Commits were made on ${name}, and they stay.`,
  moved: (name: string) => `${name} was moved, and stays where it is.`,
  switched: (name: string) => `The checkout was switched, and stays on ${name}.`,
};

interface View {
  readonly dryRun: boolean;
  readonly isRefused: boolean;
  readonly cwd: string;
  readonly machine: Machine;
}

export function outcomeAsJson({ id, kind }: Point, outcome: UndoOutcome, root: string): object {
  const named = (path: string) => nameIn(root, path);
  const withReasons = (files: readonly Unkept[]) =>
    files.map(({ path, reason }) => ({ path: named(path), reason }));
  return {
    id,
    kind,
    undoId: outcome.saved ?? null,
    files: outcome.steps.map((step) => ({
      path: named(`${step.root}/${step.path}`),
      action: step.wanted ? "restore" : "remove",
    })),
    conflicts: outcome.conflicts.map(named),
    staged: outcome.staged.map(named),
    history: outcome.repairs.map(({ kind, name, commit }) => ({ kind, name, commit })),
    moves: outcome.moves,
    changedByOthers: outcome.others.map(named),
    notSaved: withReasons(outcome.unsaved),
    notKept: withReasons(outcome.unkept),
    failures: outcome.failures,
  };
}

export function printOutcome(
  point: Point,
  outcome: UndoOutcome,
  { dryRun, isRefused, cwd, machine }: View,
): void {
  const named = (path: string) => displayPath(path, machine.home, cwd);
  const section = (
    title: string,
    lines: readonly string[],
    write: (text: string) => void = print,
    limit = MAX_LISTED,
  ) => {
    if (lines.length === 0) return;
    const more = lines.length > limit ? [`and ${lines.length - limit} more`] : [];
    write(
      [title, ...[...lines.slice(0, limit), ...more].map((line) => `  ${printable(line)}`)].join(
        "\n",
      ),
    );
  };
  const withReasons = (files: readonly Unkept[]) =>
    files.map(({ path, reason }) => `${named(path)} (${REASONS[reason]})`);
  const subject = `${point.kind} ${point.id} of ${localTime(point.at)}`;
  const conflicts = outcome.conflicts.map(named);
  if (isRefused) {
    section(
      `Nothing was changed. To take back ${subject} would conflict with later edits in:`,
      conflicts,
      printError,
      Infinity,
    );
    printError(
      `Name other paths after "clawback undo ${point.id}", or add --force, which saves those edits first.`,
    );
    if (!dryRun) return;
  }
  const changes = [
    ...outcome.steps.map(({ root, path, wanted }) =>
      `${wanted ? "restore" : "remove "} ${named(`${root}/${path}`)}`
    ),
    ...outcome.repairs.map(({ kind, name, commit }) =>
      `restore ${REPAIRS[kind]} ${name} (${commit.slice(0, 12)})`
    ),
    ...outcome.staged.length > 0
      ? [`restore the index for ${count(outcome.staged.length, "file")}`]
      : [],
  ];
  if (changes.length === 0) print(`No file needs to change for ${subject}.`);
  section(dryRun ? `To take back ${subject}, undo would:` : `Took back ${subject}:`, changes);
  for (const step of dryRun ? outcome.steps : []) {
    print(diffOf(step, named(`${step.root}/${step.path}`)));
  }
  if (!dryRun) section("Later edits were saved, and overruled in:", conflicts);
  section("Left alone, since someone else changed them meanwhile:", outcome.others.map(named));
  section("Left alone, since no copy of them can be saved:", withReasons(outcome.unsaved));
  section("Not brought back, since there is no copy:", withReasons(outcome.unkept));
  section(
    "Could not be put back:",
    outcome.failures.map(({ name, cause }) => `${named(name)}: ${cause}`),
    printError,
  );
  for (const { root, name, kind, commands } of outcome.moves) {
    const start = isWithin(root, cwd) ? ["git"] : ["git", "-C", root];
    const dialect = machine.os === "windows" ? "powershell" : "posix";
    const lines = commands.map((words) =>
      [...start, ...words].map((word) => quote(word, dialect)).join(" ")
    );
    section(`${printable(MOVES[kind](name))} To go back, and keep the files as they are:`, lines);
  }
  if (outcome.saved && changes.length > 0) {
    print(`To take this undo back: clawback undo ${outcome.saved}`);
  }
}

/** For the eye only: bytes are decoded, and control characters are spelled out. */
function diffOf({ present, wanted }: FileStep, name: string): string {
  const [from, to] = [present, wanted].map((it) => new TextDecoder().decode(it?.bytes));
  const isBinary = (from + to).includes("\0");
  const patch = isBinary
    ? undefined
    : structuredPatch("", "", from, to, "", "", { context: 3, maxEditLength: MAX_DIFF_EDITS });
  const body = patch?.hunks.flatMap(({ oldStart, oldLines, newStart, newLines, lines }) => [
    paint("cyan", `@@ -${oldStart},${oldLines} +${newStart},${newLines} @@`),
    ...lines.map((line) => {
      const text = line.replace(/\r$/, "").split("\t").map(printable).join("\t");
      return line[0] === "+" ? paint("green", text) : line[0] === "-" ? paint("red", text) : text;
    }),
  ]);
  return [
    "",
    paint("bold", `--- ${present ? printable(name) : "/dev/null"}`),
    paint("bold", `+++ ${wanted ? printable(name) : "/dev/null"}`),
    ...present && wanted && present.mode !== wanted.mode
      ? [`mode ${present.mode} -> ${wanted.mode}`]
      : [],
    ...body ?? [isBinary ? "Binary files differ." : "The files differ too much to show."],
  ].join("\n");
}
