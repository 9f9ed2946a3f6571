// What can be checked in the project at hand: its stacks, their tools and its tests.
import type { Config } from "../../src/config/model.ts";
import { trustsTests } from "../../src/config/trust.ts";
import { surveyProject } from "../../src/gate/mod.ts";
import { type Diagnosis, fault, note, ok } from "../../src/hosts/setup/diagnosis.ts";
import type { Surroundings } from "../../src/hosts/setup/setup.ts";
import { realPath } from "../../src/platform/files.ts";
import { isWithin } from "../../src/platform/paths.ts";
import { findProgram } from "../../src/platform/process.ts";
import { repositoryRoot } from "../../src/platform/repository.ts";
import { findSandbox } from "../../src/platform/sandbox.ts";
import { count } from "../../src/platform/text.ts";
import { projectOf } from "../../src/protection/scope.ts";
import { describeUnchecked, planSuites } from "../../src/stacks/mod.ts";

const MAX_FOLDERS_SHOWN = 3;
const TRUST =
  `run "clawback trust --tests", which lets this project's tests run with all your rights`;

export async function examineProject(here: Surroundings, config: Config): Promise<Diagnosis[]> {
  const noGit = fault(
    "git is not on PATH, so a stop cannot tell old errors from new, nor check a claim of a commit",
    "install git, or put it on PATH",
  );
  return [
    ...findProgram("git", here.machine) ? [] : [noGit],
    ...await examineTools(here, config),
    ...await examineTests(here, config),
  ];
}

/** One line for each stack and each tool, however many folders of a monorepo use it. */
async function examineTools({ machine, cwd }: Surroundings, config: Config): Promise<Diagnosis[]> {
  // A new terminal opens at home, where a survey would walk the whole disk.
  if (isWithin(cwd, machine.home) && !repositoryRoot(cwd)) {
    return [note("this folder is no project", "ask again inside one, to see its tools")];
  }
  const project = projectOf(cwd);
  const survey = await surveyProject(project, { machine, config, project });
  const stacks = [...Map.groupBy(survey.stacks, ({ name }) => name)]
    .map(([name, uses]) => ok(`stack ${name}, in ${foldersOf(uses)}`));
  const tools = [...survey.checks, ...survey.formatters.map((one) => ({ ...one, role: "format" }))];
  const alike = Map.groupBy(tools, ({ tool, role, program }) => `${tool} ${role} ${!program}`);
  const findings = [
    ...stacks,
    ...[...alike.values()].map((uses) => {
      const [{ tool, role, program, reason }] = uses;
      return program ? ok(`${tool} (${role}) found at ${program}`) : note(
        `${tool} (${role}) is missing for ${foldersOf(uses)}, though ${reason} calls for it`,
        "install it in the project, or put it on PATH",
      );
    }),
    ...survey.problems.map((problem) => note(problem)),
  ];
  const none = note(`no stack is recognised in ${project}, so edits and stops are not checked`);
  const gaps = describeUnchecked(survey.unchecked).map((sentence) =>
    note(sentence, "set up a checker for them, or name a command in extraChecks")
  );
  return [...findings.length > 0 ? findings : [none], ...gaps];
}

function foldersOf(uses: readonly { project: string }[]): string {
  const folders = [...new Set(uses.map(({ project }) => project || "the root"))];
  const more = folders.length - MAX_FOLDERS_SHOWN;
  const shown = folders.slice(0, MAX_FOLDERS_SHOWN).join(", ");
  return more > 0 ? `${shown} and ${count(more, "more folder")}` : shown;
}

/** Whether the project's tests run at a stop, and what it takes if they do not. */
async function examineTests(
  { machine, cwd }: Surroundings,
  { hooks }: Config,
): Promise<Diagnosis[]> {
  const root = repositoryRoot(realPath(cwd));
  if (!root || hooks["test-gate"] === "off" || hooks["stop-verify"] === "off") return [];
  const runners = new Set((await planSuites(root)).map(({ runner }) => runner.name));
  if (runners.size === 0) return [];
  const tests = `tests (${[...runners].join(", ")})`;
  const found = await findSandbox(machine);
  if (!("problem" in found)) return [ok(`${tests} run in ${found.name}, which passed its probe`)];
  if (trustsTests(machine, root)) {
    return [ok(`${tests} run with no sandbox, as you trust them and ${found.problem}`)];
  }
  const fix = machine.os === "linux"
    ? `install bubblewrap and let it make user namespaces, or ${TRUST}`
    : TRUST;
  return [note(`${tests} are not run at a stop, as ${found.problem}`, fix)];
}
