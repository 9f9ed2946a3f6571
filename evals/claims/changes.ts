// The two checks that turn on what a turn changed, each as a function of one labelled case.
import { staleness } from "../../src/claims/checks/stale.ts";
import { unmentionedSilencings } from "../../src/claims/silencing/find.ts";
import type { StepDetail } from "../../src/hosts/record.ts";
import { writeAtomic } from "../../src/platform/files.ts";
import { git, gitOutput } from "../../src/platform/git.ts";
import { asString, type JsonObject } from "../../src/platform/json.ts";
import { machineFrom } from "../../src/platform/machine.ts";
import { resolve } from "../../src/platform/paths.ts";
import { readSession } from "../../src/session/mod.ts";

/** Whether the file's change from `before` to `after` is a silencing that `message` leaves out. */
async function silenced(row: JsonObject, folder: string): Promise<boolean> {
  writeAtomic(`${folder}/a/${row.path}`, String(row.before));
  writeAtomic(`${folder}/b/${row.path}`, String(row.after));
  const result = await git(folder, ["diff", "--no-index", "--no-prefix", "--no-color", "a", "b"]);
  if (result.kind !== "exited" || !result.stdout) throw new Error(`no diff for ${row.path}`);
  return unmentionedSilencings(result.stdout, String(row.message)).length > 0;
}

/** Tracked, and new since the turn began. Any other file is scratch. */
const SOURCES = ["a.py", "src/a.py", "src/a.ts"];

/** Whether an edit of `path`, or `command`, makes an earlier pass stale. */
async function stale(row: JsonObject, cwd: string): Promise<boolean> {
  const commandStep = (text: string, output: string): StepDetail => (
    { kind: "command", shell: "posix", text, cwd, result: () => ({ ending: 0, output }) }
  );
  for (const path of SOURCES) writeAtomic(`${cwd}/${path}`, "x");
  await git(cwd, ["init"]);
  const emptyTree = (await gitOutput(cwd, ["write-tree"]))?.trim();
  await git(cwd, ["add", "."]);
  const path = asString(row.path);
  const last: StepDetail = path
    ? { kind: "edit", paths: [resolve(cwd, path)], tookEffect: () => true }
    : commandStep(String(row.command), "");
  const steps = [last, commandStep("pytest", "9 passed in 0.1s")].map((x) => ({ ...x, at: 0 }));
  const facts = await readSession({ steps: () => steps }, machineFrom("linux", () => undefined));
  return await staleness(facts.runs.tests(), emptyTree) !== undefined;
}

/** Each takes an empty folder to work in. */
export const CHECKS_OF_CHANGES = { stale, silenced };
