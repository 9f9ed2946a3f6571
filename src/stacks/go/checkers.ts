import { dirname } from "../../platform/paths.ts";
import type { Exited } from "../../platform/process.ts";
import type { Diagnostic } from "../check.ts";
import { finding, hidingAll, linesOf } from "../diagnostics.ts";
import type { Checker, Choice, Job, Tool } from "../tool.ts";
import { mayBeEmbedded, selectBuilds } from "./constraints.ts";
import { environmentOf } from "./workspace.ts";

const DIAGNOSTIC =
  /^(go: can't load test package: |\S+: )?(\S.*?\.(?:go|mod)):(\d+)(?::(\d+))?: (.*)$/;
const BAD_IMPORT = /^(no required module|cannot find|missing go.sum)| is not in (std|GOROOT)/;
const IMPORT_CYCLE = /import cycle not allowed/;
/** A module that is required but not on this machine yet is no fault of the code. */
const NOT_DOWNLOADED = /^go: downloading |: module lookup disabled by GOPROXY=off$/m;

/** `compiles` says that every diagnostic is the compiler's, which hides those of importers. */
export function readDiagnostics(output: string, compiles: boolean): Diagnostic[] | undefined {
  if (NOT_DOWNLOADED.test(output)) return undefined;
  let isCompilerOutput = compiles;
  return linesOf(output).flatMap((text): Diagnostic[] => {
    if (text.startsWith("# ")) isCompilerOutput = true;
    const [, prefix, file, line, column, message] = DIAGNOSTIC.exec(text) ?? [];
    if (!file) return IMPORT_CYCLE.test(text) ? [finding({ message: text }, "project")] : [];
    const parts = { file, line, column, message };
    if (BAD_IMPORT.test(message) || file.endsWith(".mod")) return [finding(parts, "project")];
    return [finding(parts, prefix || isCompilerOutput ? "dependents" : undefined)];
  });
}

/** `stdout` lists the packages that were not built, and `stderr` names those that were tried. */
function skippedAnyPackage({ stdout, stderr }: Exited): boolean {
  const packageOf = (name: string) => name.split(" ", 1)[0].replace(/[._]test$/, "");
  const failed = new Set(
    linesOf(stderr).filter((text) => text.startsWith("# ")).map((text) => packageOf(text.slice(2))),
  );
  return linesOf(stdout).some((name) => name && !failed.has(packageOf(name)));
}

/** Go passes over these, which often hold code that is wrong on purpose. */
export const isTestData = ({ folder }: Choice<Tool>, path: string): boolean =>
  path.slice(folder.path.length).includes("/testdata/");

/** A file is linted with its package, whose other files it needs. */
export const packagesOf = ({ targets: [target] }: Job): string =>
  target === "." ? "./..." : `./${dirname(target)}`;

const goProgram = {
  program: "go",
  extensions: [".go"],
  standard: true,
  env: { GOPROXY: "off" },
  harmlessFailure: /matched no packages|no packages to vet|build constraints exclude all/,
};

export const goBuild: Checker = {
  ...goProgram,
  name: "go build",
  role: "typecheck",
  calls: [{
    commands: ["go build", "go test", "go vet", "go install", "gotestsum", "golangci-lint"],
    passed: "-tags= --tags= --build-tags=",
  }],
  select: selectBuilds,
  dependsOn: mayBeEmbedded,
  // The compile step of `go build`, with no binary linked, and with the tests, which that skips.
  async check(job) {
    const system = job.flags.find((flag) => flag.startsWith("GOOS="))?.slice("GOOS=".length);
    const findings = await job.run([
      "list",
      "-export",
      "-test",
      "-buildvcs=false",
      "-gcflags=-e",
      "-f",
      "{{if and .GoFiles (not .Export)}}{{.ImportPath}}{{end}}",
      ...system ? [] : job.flags,
      ...job.paths.length > 0 ? job.paths : ["./..."],
    ], { env: { ...environmentOf(job), ...system && { GOOS: system, CGO_ENABLED: "0" } } });
    // Code behind a tag is often left broken, which is not worth a word at every turn.
    return job.choice.use ? findings.map((each) => ({ ...each, hides: "dependents" })) : findings;
  },
  read(output) {
    const findings = readDiagnostics(output.stderr, true);
    return skippedAnyPackage(output) ? findings?.map(hidingAll) : findings;
  },
};

const ANALYZERS = "-appends -asmdecl -assign -atomic -bools -buildtag -cgocall -composites " +
  "-copylocks -defers -directive -errorsas -httpresponse -ifaceassert -loopclosure -lostcancel " +
  "-nilfunc -printf -shift -sigchanyzer -slog -std* -stringintconv -structtag -test* -timeformat " +
  "-unmarshal -unreachable -unsafeptr -unusedresult";

export const goVet: Checker = {
  ...goProgram,
  name: "go vet",
  role: "lint",
  skips: isTestData,
  // An analyzer is switched off as in -composites=false. -vettool would run a program.
  calls: [{ commands: ["go vet"], passed: `-tags= --tags= ${ANALYZERS}`, unless: / --?vettool/ }],
  check: (job) =>
    job.run(["vet", "-buildvcs=false", ...job.flags, packagesOf(job)], { env: environmentOf(job) }),
  read: ({ stderr }) => readDiagnostics(stderr, false),
};
