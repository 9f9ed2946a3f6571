import { asArray, asObject, asString } from "../../platform/json.ts";
import { finding, jsonIn } from "../diagnostics.ts";
import { launch, orIfRefused, ToolFailure } from "../launch.ts";
import type { Checker, Job } from "../tool.ts";
import { goVet, packagesOf, readDiagnostics } from "./checkers.ts";
import { environmentOf } from "./workspace.ts";

const ASKING_MS = 15_000;
const CONFIGS = ["yml", "yaml", "toml", "json"].map((ending) => `.golangci.${ending}`);
/** Its limits would hide a new finding behind old ones. */
const FLAGS = [
  ...["run", "--fix=false", "--allow-parallel-runners", "--issues-exit-code=1"],
  ...["--max-issues-per-linter=0", "--max-same-issues=0"],
];
/** A config may send each of these reports to a file in the project. */
const OTHER_REPORTS = "text tab html checkstyle code-climate junit-xml teamcity sarif".split(" ");
const REPORT = [
  ...["--output.json.path=stdout", "--show-stats=false", "--path-mode=abs", "--uniq-by-line=false"],
  ...OTHER_REPORTS.map((name) => `--output.${name}.path=`),
];
const REPORT_OF_VERSION_1 = "--out-format=json";

/** Each release brings new findings, and nothing keeps the one on PATH in step with the project's. */
async function requirePinnedRelease({ choice, program, folder }: Job): Promise<void> {
  const { release, source } = choice.use ?? {};
  if (!release) return;
  const options = { cwd: folder.path, timeoutMs: ASKING_MS };
  const { stdout } = await launch(program, ["--version"], options);
  if (/ version v?(\d+\.\d+)/.exec(stdout)?.[1] === release) return;
  throw new ToolFailure(`has findings, but is not release ${release}, which ${source} uses`);
}

export const golangciLint: Checker = {
  name: "golangci-lint",
  role: "lint",
  extensions: [".go"],
  configs: CONFIGS,
  calls: [{
    commands: ["golangci-lint", "golangci-lint-full", "golangci-lint-action"],
    passed: "-c=@ --config=@ --no-config --default= -D= --disable= -E= --enable= --enable-only= " +
      "--disable-all --enable-all --fast --fast-only --tests --build-tags=",
    unless: / (fmt|version|config|custom|cache|linters|migrate) /,
  }],
  env: goVet.env,
  skips: goVet.skips,
  buildsToLint: true,
  harmlessFailure: /no go files to analyze/,
  // One config may serve several modules, and each is linted from its own folder.
  expand: (choice) => [{ ...choice, folder: choice.project, config: "go.mod" }],
  async check(job) {
    const [hasConfig, hadConfig] = [job.choice.folder, job.folder]
      .map((start) => start.lineage().some((folder) => folder.find(CONFIGS)));
    if (!hadConfig && (hasConfig || !job.choice.use)) {
      throw new ToolFailure("had no config for this module");
    }
    const env = { ...environmentOf(job), GOLANGCI_LINT_CACHE: job.cache };
    const run = (...report: string[]) =>
      job.run([...FLAGS, ...job.flags, ...report, packagesOf(job)], { env });
    const findings = await orIfRefused(
      run(...REPORT),
      "unknown flag",
      () => run(REPORT_OF_VERSION_1),
    );
    if (findings.length > 0) await requirePinnedRelease(job);
    return findings;
  },
  read({ stdout }) {
    const report = asObject(jsonIn(stdout));
    if (!("Issues" in report) || /GOPROXY=off/.test(stdout)) return undefined;
    // What go build or go vet also says is given in their words, so that it is listed once.
    return asArray(report.Issues).map(asObject).flatMap(({ FromLinter: linter, Text, Pos }) => {
      const text = asString(Text) ?? "";
      const { Filename: file, Line: line, Column: column } = asObject(Pos);
      const said = { file, line, column, message: text };
      if (linter === "govet") return finding({ ...said, message: text.replace(/^\w+: /, "") });
      if (linter !== "typecheck") return finding({ ...said, code: linter });
      if (!text.includes("\n")) return finding(said, "dependents");
      return text.startsWith("could not import") ? [] : readDiagnostics(text, true) ?? [];
    });
  },
};
