import { asObject, asString, parseJson } from "../../platform/json.ts";
import { dirname, isWithin, normalize, relative } from "../../platform/paths.ts";
import { literally } from "../../platform/patterns.ts";
import { type Exited, findProgram } from "../../platform/process.ts";
import { linesOf } from "../diagnostics.ts";
import type { Folder } from "../folder.ts";
import {
  ask,
  helper,
  matching,
  orCrash,
  type TestResult,
  type TestRunner,
  type Trial,
} from "../test_runner.ts";
import { moduleNameOf, ofWorkspace } from "./workspace.ts";

const OFFLINE = { GOPROXY: "off", GOFLAGS: "-buildvcs=false" };
const LISTING = `{{.ImportPath}}\t{{.Dir}}\t{{join .Deps "\\t"}}`;

const packageOf = (file: string): string => file.includes("/") ? `./${dirname(file)}` : ".";

/** The packages whose tests are built from a changed one. Undefined when that cannot be told. */
async function reachedPackages(
  { changed, cwd, start }: Trial,
  env: Record<string, string>,
): Promise<string[] | undefined> {
  if (!changed?.every((file) => file.endsWith(".go") && isWithin(cwd, file))) return undefined;
  const { stdout } = await start(["list", "-e", "-test", "-f", LISTING, "./..."], env);
  const rows = linesOf(stdout).filter((line) => line.includes("\t")).map((line) =>
    line.replace(/ \[.*?\]/g, "").split("\t")
  );
  const folders = new Set(changed.map(dirname));
  const edited = new Set(rows.filter(([, at]) => folders.has(normalize(at))).map(([path]) => path));
  const reached = rows.filter(([path, , ...deps]) =>
    path.endsWith(".test") && [path, ...deps].some((each) => edited.has(each))
  ).map(([, at]) => `./${relative(cwd, at)}`);
  return reached.length > 0 ? reached : undefined;
}

function readEvents({ stdout, stderr }: Exited, module: Folder): TestResult[] {
  const prefix = moduleNameOf(module) ?? "";
  // Go names no file, so the test's declaration is looked for.
  const declared = new Map<string, string>();
  const fileOf = (path: string, name: string) => {
    const folder = module.at(`.${path.slice(prefix.length)}`);
    if (!declared.has(`${path} `)) {
      for (const each of [...folder.names].filter((it) => it.endsWith("_test.go")).sort()) {
        const file = `${folder.path}/${each}`.slice(module.path.length + 1);
        const names = folder.text(each).match(/(?<=^func )\w+/gm) ?? [];
        for (const test of ["", ...names]) declared.set(`${path} ${test}`, file);
      }
    }
    return declared.get(`${path} ${name.split("/")[0]}`) ?? declared.get(`${path} `) ?? "";
  };
  const printed = new Map<string, string>();
  const ends: { path: string; name: string; failure?: string }[] = [];
  for (const event of linesOf(stdout).map(parseJson).map(asObject)) {
    const path = asString(event.Package ?? event.ImportPath) ?? "";
    const [name = "", output] = [event.Test, event.Output].map(asString);
    const key = `${path} ${name}`;
    if (output && !/^\s*(===|---) /.test(output)) {
      printed.set(key, (printed.get(key) ?? "") + output);
    }
    if (event.Action === "pass" && name) ends.push({ path, name });
    // A test or package also fails for the failure of one within it.
    const isParent = () =>
      ends.some((end) =>
        end.failure !== undefined && end.path === path && (!name || end.name.startsWith(`${name}/`))
      );
    if (event.Action === "fail" && !isParent()) {
      const failure = printed.get(`${event.FailedBuild} `) ??
        (name ? printed.get(key) ?? "" : `${stderr}${printed.get(key) ?? ""}`);
      ends.push({ path, name, failure });
    }
  }
  return ends.map(({ path, name, failure }) => ({
    file: fileOf(path, name),
    name,
    // A panic is printed afterwards, under the outermost test.
    failure: failure === "" ? printed.get(`${path} ${name.split("/")[0]}`) ?? "" : failure,
  })).filter(({ file }) => file);
}

const goTest: TestRunner = {
  name: "go test",
  extensions: [".go"],
  startsIn: (folder) => folder.has("go.mod"),
  testsAmong: (files, folder) =>
    matching(/_test\.go$/)(files).filter((file) =>
      !/(^|\/)(_|testdata\/)/.test(file) &&
      folder.folderOf(file).nearestWith("go.mod") === folder
    ),
  async toolchain(folder, machine) {
    const program = findProgram("go", machine);
    const [root, modules] = (await ask(program, ["env", "GOROOT", "GOMODCACHE"], folder, OFFLINE))
      .map(normalize);
    const own = findProgram("go", machine, [`${root}/bin`]) ?? program!;
    const places = { GOROOT: root, GOMODCACHE: modules };
    return {
      command: [own],
      reads: [own, root, modules, ...helper("gcc", machine)],
      env: { ...OFFLINE, ...places, ...ofWorkspace(folder), GOTOOLCHAIN: "local" },
    };
  },
  async run(trial) {
    const env = { GOCACHE: trial.cache };
    const packages = trial.isWhole
      ? await reachedPackages(trial, env) ?? ["./..."]
      : trial.files.map(packageOf);
    const args = ["test", "-json", "-count=1", "-vet=off", ...new Set(packages)];
    const ended = await trial.start(args, env);
    return orCrash(readEvents(ended, trial.folder), ended);
  },
  rerun: ({ file, name }) => [
    ...["go", "test", file ? packageOf(file) : "./..."],
    ...name ? ["-run", name.split("/").map((part) => `^${literally(part)}$`).join("/")] : [],
  ],
};

export const runners = [goTest];
