import { clip } from "../../platform/text.ts";
import type { Line, Rule } from "../line.ts";
import { programName, type Run, showWord } from "../run.ts";
import { DATABASES, isForTests } from "./databases.ts";
import type { Hazard, HazardRow } from "./hazard.ts";
import { HOSTED } from "./hosted.ts";
import { MACHINE } from "./machine.ts";

const HAZARDS: readonly Hazard[] = [...DATABASES, ...HOSTED, ...MACHINE];
const ONLY_LOOKS =
  / (--dry[-_]?run(=(client|server|true))?|--preview-only|--pretend|-{0,2}help|-whatif)(?= )| -h $/i;
/** These start the tool or task that their first operand names. */
const LAUNCHERS = /^(npm|pnpm|yarn|bun|python[\d.]*|php|node|ruby|symfony|sail|ddev|lando|lvm)$/;
const MAX_LENGTH = 2000;
const MAX_EARLIER = 8;

/** `[n]ode` is how a search of processes is kept from finding itself. */
const spaced = (words: readonly string[]) =>
  ` ${words.join(" ").slice(0, MAX_LENGTH).replace(/\[(\w)\](?=\w)/g, "$1")} `;

export const rule: Rule = (run, _changes, line) => {
  const calls = [[run.program, ...run.argv.slice(1, 200)]];
  for (let [call] = calls; LAUNCHERS.test(call[0]) && calls.length < 3;) {
    const at = call.findIndex((word, i) =>
      i > 0 && !/^(-|run$)/.test(word) && !/^(-F|-C|--(filter|dir|cwd|prefix))$/.test(call[i - 1])
    );
    if (at < 0) break;
    calls.push(call = [programName(call[at]), ...call.slice(at + 1)]);
  }
  const hazard = HAZARDS.find(({ rows, spares }) =>
    rows.some((row) => calls.some((call) => matches(row, call, run, line))) &&
    !(spares === "tests" ? isForTests(run) : spares && run.remote === "container")
  );
  const guardsReads = line.scope.config.hooks["read-guard"] !== "off";
  if (!hazard || (hazard.rule === "credentials" && !guardsReads)) return [];
  const { rule, instead, undoable } = hazard;
  const harm = `\`${clip(showWord(run.argv.join(" ")), 100)}\` would ${hazard.harm}.`;
  return [{ rule, harm, instead, undoable }];
};

function matches(row: HazardRow, [program, ...args]: string[], run: Run, line: Line): boolean {
  const [programs, when, conditions = {}] = row;
  // `mkfs.ext4` is a `mkfs`.
  const name = program.toLowerCase().replace(/^(mkfs|newfs)[._].*/, "$1");
  if (!` ${programs} `.includes(` ${name} `)) return false;
  const text = spaced([...args, ...[...run.assignments].map((pair) => pair.join("="))]);
  const { unless, confirmed, after, notAfter } = conditions;
  if (!when.test(text) || ONLY_LOOKS.test(text) || unless?.test(text)) return false;
  const earlier = line.earlier.slice(-MAX_EARLIER)
    .map(({ program, argv }) => spaced([program, ...argv.slice(1, 50)])).join("\n");
  if (after?.test(earlier) === false || notAfter?.test(earlier)) return false;
  const isAnswered = run.upstream?.program === "yes" || /^y(es)?\n?$/i.test(run.stdin ?? "");
  return isAnswered || (confirmed?.test(text) ?? true);
}
