// Runs the suites that the work in one tree can reach.
import { quote } from "../hosts/setup/quoting.ts";
import { readText } from "../platform/files.ts";
import type { Machine } from "../platform/machine.ts";
import { basename, dirname, join } from "../platform/paths.ts";
import { clip, describeError, nameParts } from "../platform/text.ts";
import { OutOfTime } from "../platform/time_limit.ts";
import { redact } from "../secrets/redact.ts";
import type { Work } from "../snapshots/mod.ts";
import { isSourceFile } from "../stacks/languages.ts";
import type { Suite } from "../stacks/mod.ts";
import { compareTests, type FailedTest, namesWithheld, withheldIn } from "./compare.ts";
import { editedTests } from "./edited.ts";
import { runSuite, type Selection, type Side, type TestRig } from "./trial.ts";

/** In a suite of more files, those near the change are judged first. */
const MANY_FILES = 25;
const MAX_TRACED_FILES = 200;
const KEPT_FINDINGS = 200;
const FAILURE_LINES = 5;
const NOISE = /^\s*(at .*(node:|node_modules|ext:|<anonymous>\)?$)|note: run with|\^*$)/;

export interface ReportedTest extends FailedTest {
  readonly command: string;
}

/** What came of one suite. It is stored as it is. */
export interface SuiteOutcome {
  readonly suite: string;
  readonly passed: number;
  /** Their files are absolute. */
  readonly findings: readonly ReportedTest[];
  /** Completes the sentence "The suite …". */
  readonly problem?: string;
  readonly isLate?: boolean;
}

export const nameOf = ({ runner, folder }: Suite): string =>
  folder.relativePath ? `${runner.name} in ${folder.relativePath}` : runner.name;

/** Never throws. */
export async function testSuite(suite: Suite, work: Work, rig: TestRig): Promise<SuiteOutcome> {
  const { runner, folder, flags = [] } = suite;
  const { machine } = rig;
  let outcome: SuiteOutcome = { suite: nameOf(suite), passed: 0, findings: [] };
  let isInDoubt = runner.needsBuild?.(folder);
  const report = (finding: FailedTest): ReportedTest => {
    const dialect = machine.os === "windows" ? "powershell" : "posix";
    const words = (all: readonly string[]) =>
      all.filter(Boolean).map((it) => quote(it, dialect)).join(" ");
    const lines = (finding.failure ?? "").split(/\r?\n/).filter((line) => !NOISE.test(line));
    const isAtRoot = folder === folder.root;
    return {
      kind: finding.kind === "broken" && isInDoubt ? "unsure" : finding.kind,
      file: finding.file && join(folder.path, finding.file),
      name: redact(finding.name),
      failure: redact(lines.slice(0, FAILURE_LINES).map((it) => clip(it.trim(), 200)).join("\n")),
      command: redact(
        (isAtRoot ? "" : `${words(["cd", folder.path])} && `) +
          words(runner.rerun(finding, folder, flags)),
      ),
    };
  };
  try {
    const toolchain = await runner.toolchain(folder, machine);
    if (!toolchain) return outcome;
    const { withheld } = await rig.copies.now();
    const comparer = {
      run: (side: Side, selection: Selection) => runSuite(rig, suite, toolchain, side, selection),
      isEdited: await editedTests(work, suite),
      namesWithheld: (failure: string) => namesWithheld(failure, withheld, machine),
    };
    for (const selection of selectionsOf(suite, work)) {
      const { passed, findings } = await compareTests(comparer, selection);
      isInDoubt ||= findings.length > 0 && await newlyNeeds(work, withheld, machine);
      const gravestFirst = findings.toSorted((a, b) =>
        +(b.kind === "broken") - +(a.kind === "broken")
      );
      outcome = { ...outcome, passed, findings: gravestFirst.slice(0, KEPT_FINDINGS).map(report) };
      if (findings.some(({ kind }) => kind === "broken")) break;
    }
    return outcome;
  } catch (error) {
    const isLate = error instanceof OutOfTime;
    return { ...outcome, problem: redact(describeError(error)), isLate };
  }
}

/** Code that now reads what the copy lacks may fail there alone, and without naming it. */
async function newlyNeeds(work: Work, withheld: ReadonlySet<string>, machine: Machine) {
  const sources = work.files.map(({ path }) => path).filter(isSourceFile).slice(
    0,
    MAX_TRACED_FILES,
  );
  return [...await work.earlierTexts(sources)].some(([path, before]) => {
    const [old, now] = [before, readText(`${work.root}/${path}`) ?? ""].map((text) =>
      withheldIn(text, withheld, machine)
    );
    return now.some((name) => !old.includes(name));
  });
}

/** A large suite may never finish in time, while the tests nearest to the change do. */
function selectionsOf({ runner, folder, testFiles }: Suite, { files }: Work): Selection[] {
  const isTraceable = files.length <= MAX_TRACED_FILES &&
    files.every(({ status }) => status === "added" || status === "modified");
  const whole = { changed: isTraceable ? files.map(({ path }) => path) : undefined };
  if (testFiles.length <= MANY_FILES || runner.runsWhole) return [whole];
  const stemOf = (path: string) =>
    nameParts(basename(path).split(".")[0]).filter((word) => !/^(test|spec)s?$/.test(word)).join();
  const stems = new Set(files.map(({ path }) => stemOf(path)));
  const folders = new Set(files.map(({ path }) => dirname(path)));
  const near = [
    testFiles.filter((file) => stems.has(stemOf(file))),
    testFiles.filter((file) => folders.has(dirname(join(folder.relativePath, file)))),
  ].find(({ length }) => length > 0 && length <= MANY_FILES);
  return near ? [{ files: near }, whole] : [whole];
}
