import { exists, realPath } from "../../platform/files.ts";
import { dirname, isWithin, normalize } from "../../platform/paths.ts";
import { findProgram, pathFolders } from "../../platform/process.ts";
import type { Folder } from "../folder.ts";
import { ToolFailure } from "../launch.ts";
import {
  ask,
  installationOf,
  matching,
  orCrash,
  readResultLines,
  type TestRunner,
} from "../test_runner.ts";
import { interpreterOf, NO_BYTECODE, programFoldersOf } from "./environment.ts";
import { dependenciesOf, iniSection, PYPROJECT, PYTHON } from "./project.ts";
import { stack } from "./stack.ts";

const NO_TESTS_FOUND = 5;
/** With -S no .pth file runs, and so no code of the project. */
const WHERE = `import site, sys
print(sys.executable, site.getuserbase(), site.getusersitepackages(), sep="\\n")`;
/** Under xdist the main process hears of every result too. */
const PLUGIN = `import json, os
report_file = None if "PYTEST_XDIST_WORKER" in os.environ else os.environ.pop("CLAWBACK_REPORT", None)
def pytest_configure(config):
    global root, out
    root, out = str(config.rootdir), report_file and open(report_file, "a", buffering=1)
def note(report, name):
    row = {"file": os.path.join(root, report.nodeid.partition("::")[0]), "name": name}
    if report.failed:
        lines = report.longreprtext.splitlines()
        row["failure"] = "\\n".join([line[1:] for line in lines if line.startswith("E ")] + lines[-1:])
    if out:
        out.write(json.dumps(row) + "\\n")
def pytest_collectreport(report):
    if report.failed:
        note(report, "")
def pytest_runtest_logreport(report):
    if report.failed or (report.passed and report.when == "call"):
        note(report, report.nodeid.partition("::")[2])
`;

const isAskedFor = (folder: Folder): boolean =>
  Boolean(
    folder.find(["pytest.ini", ".pytest.ini", "pytest.toml"]) ??
      folder.value(PYPROJECT, "tool", "pytest") ??
      iniSection(folder.text("setup.cfg"), "tool:pytest") ??
      iniSection(folder.text("tox.ini"), "pytest"),
  ) || (dependenciesOf(folder).includes("pytest") && !stack.declines?.(folder));

const pytest: TestRunner = {
  name: "pytest",
  extensions: PYTHON,
  startsIn: (folder) =>
    folder === folder.root || isAskedFor(folder) ||
    (folder.find(stack.markers) !== undefined && !stack.declines?.(folder)),
  testsAmong: matching(/(^|\/)(test_[^/]*|[^/]*_test|tests)\.py$/),
  async toolchain(folder, machine) {
    const folders = [...programFoldersOf(folder, machine), ...pathFolders(machine)];
    const script = findProgram("pytest", machine, folders);
    if (!script && !isAskedFor(folder)) return undefined;
    if (!script) throw new ToolFailure("is not installed", "not-installed");
    const beside = (name: string) => findProgram(name, machine, [dirname(realPath(script))]);
    const interpreter = beside("python") ?? beside("python3") ?? findProgram("python3", machine);
    const [program, userBase, userPackages] =
      (await ask(interpreter, ["-I", "-S", "-c", WHERE], folder)).map(normalize);
    const environment = realPath(dirname(dirname(program)));
    const inEnvironment = environment + program.slice(dirname(dirname(program)).length);
    const isVirtual = exists(`${environment}/pyvenv.cfg`);
    return {
      command: [isVirtual ? inEnvironment : realPath(program), "-m", "pytest"],
      reads: [...installationOf(program, machine), isVirtual ? environment : userPackages],
      env: { ...NO_BYTECODE, PYTHONHASHSEED: "0", PYTHONUSERBASE: userBase },
    };
  },
  async run({ folder, machine, root, cwd, files, isWhole, home, reportFile, start }) {
    Deno.writeTextFileSync(`${home}/clawback_report.py`, PLUGIN);
    const separator = machine.os === "windows" ? ";" : ":";
    const tree = { root, liveRoot: folder.root.path };
    const { PYTHONPATH = machine.env("PYTHONPATH") ?? "" } =
      interpreterOf(folder, tree, machine).env;
    const own = PYTHONPATH.split(separator).filter((path) =>
      path[0] !== "/" || isWithin(root, path)
    );
    const sources = folder.has("src") && !folder.at("src").has("__init__.py") ? `${cwd}/src` : "";
    const ended = await start([
      ...["-p", "clawback_report", "-q", "--maxfail=0", "--continue-on-collection-errors"],
      ...isWhole ? [] : files.map((file) => `./${file}`),
    ], {
      PYTHONPATH: [...own, sources, home].filter(Boolean).join(separator),
      CLAWBACK_REPORT: reportFile,
    });
    return ended.code === NO_TESTS_FOUND ? [] : orCrash(readResultLines(ended.report), ended);
  },
  rerun: ({ file, name }) => ["pytest", name ? `${file}::${name}` : file],
};

export const runners = [pytest];
