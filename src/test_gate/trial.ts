// One run of a suite on one copy, with a home of its own and none of the user's variables.
import {
  exists,
  linkInfo,
  makePrivateDirectory,
  readText,
  realPath,
  remove,
} from "../platform/files.ts";
import type { Machine } from "../platform/machine.ts";
import { once } from "../platform/once.ts";
import { dirname, isWithin, relative, resolve } from "../platform/paths.ts";
import { pathFolders } from "../platform/process.ts";
import { type Mount, NO_SANDBOX, runConfined, type Sandbox } from "../platform/sandbox.ts";
import { stripAnsi } from "../platform/text.ts";
import { OutOfTime } from "../platform/time_limit.ts";
import type { Comparison } from "../snapshots/mod.ts";
import { linkWithFolders, type Suite, type TestResult, type Toolchain } from "../stacks/mod.ts";
import { planTestCopy, unlockFolders } from "./copy.ts";

const PASSED_ON = ["LANG", "LC_ALL", "TZ", "SystemRoot", "ComSpec", "PATHEXT"];

export type Side = "before" | "now";

/** Where and until when suites run. Its folder holds the copies, the caches and the home. */
export function rigFor(
  comparison: Comparison,
  machine: Machine,
  sandbox: Sandbox,
  deadline: number,
) {
  const { store, baseline, now } = comparison;
  const folder = `${store.folder}/tests`;
  const copyOf = (side: Side, tree: string) =>
    once(() => planTestCopy(comparison, tree, `${folder}/${side}`, sandbox.movesFolders));
  const copies = { before: copyOf("before", baseline), now: copyOf("now", now.tree) };
  return { machine, sandbox, folder, deadline, copies };
}

export type TestRig = ReturnType<typeof rigFor>;

export interface Selection {
  /** From the suite's folder. Undefined for all that the runner finds. */
  readonly files?: readonly string[];
  /** From the root. */
  readonly changed?: readonly string[];
}

/** Throws when the runner gave no answer. Each result's file is from the suite's folder. */
export async function runSuite(
  { machine, sandbox, folder: rig, deadline, copies }: TestRig,
  { runner, folder, testFiles, flags = [] }: Suite,
  toolchain: Toolchain,
  side: Side,
  selection: Selection,
): Promise<TestResult[]> {
  const copy = await copies[side]();
  const files = (selection.files ?? testFiles)
    .filter((file) => copy.has(relative(folder.root.path, resolve(folder.path, file))));
  if (files.length === 0) return [];
  await copy.reset();

  const home = `${rig}/home`;
  const cacheName = runner.name.split(" ")[0] + (runner.cachesEachCopy ? `-${side}` : "");
  const cache = realPath(`${rig}/caches/${cacheName}`);
  unlockFolders(home);
  remove(home);
  for (const path of [`${home}/tmp`, cache]) makePrivateDirectory(path);
  const links = Object.entries(toolchain.links ?? {}).filter(([, target]) => exists(target));
  for (const [name, target] of links) linkWithFolders(target, `${home}/${name}`);
  const isNeeded = (path: string) =>
    exists(path) && !isWithin(path, folder.root.path) && !isWithin(folder.root.path, path);
  const mounts: Mount[] = [
    ...[...new Set([...toolchain.reads, ...links.map(([, target]) => target)])].filter(isNeeded)
      .map((path) => ({ path })),
    ...copy.mounts,
    ...[home, cache].map((path) => ({ path, isWritable: true })),
  ];
  const cwd = copy.placeOf(folder.path);
  const command = toolchain.command.map(copy.placeOf);
  const temporary = sandbox.movesFolders ? "/tmp" : `${home}/tmp`;
  const programs = [
    ...folder.lineage().map(({ path }) => `${copy.placeOf(path)}/node_modules/.bin`),
    dirname(command[0]),
    ...pathFolders(machine),
  ];
  const env = {
    ...Object.fromEntries(PASSED_ON.map((it) => [it, machine.env(it)]).filter(([, set]) => set)),
    ...toolchain.env,
    ...{ HOME: home, USERPROFILE: home, TMPDIR: temporary, TEMP: temporary, TMP: temporary },
    PATH: programs.join(machine.os === "windows" ? ";" : ":"),
    CI: "true",
    // Without a sandbox, git must not find a repository above the copy.
    ...sandbox === NO_SANDBOX && { GIT_CEILING_DIRECTORIES: rig },
  };
  const reportFile = `${home}/report`;
  const results = await runner.run({
    ...{ folder, machine, root: copy.root, cwd, files, flags, home, cache, reportFile },
    isWhole: !selection.files,
    changed: selection.changed?.map((path) => `${copy.root}/${path}`),
    async start(args, more) {
      remove(reportFile);
      const confinement = { mounts, cwd, env: { ...env, ...more } };
      const left = deadline - Date.now();
      const ended = left > 0 &&
        await runConfined(sandbox, [...command, ...args], confinement, left);
      if (!ended || ended.kind === "timed-out") throw new OutOfTime("did not finish in time");
      if (ended.kind !== "exited") throw new Error(ended.problem);
      // A link in its place could lead to any file of the user's.
      const report = linkInfo(reportFile)?.isFile && readText(reportFile) || "";
      return { ...ended, report, stdout: stripAnsi(ended.stdout), stderr: stripAnsi(ended.stderr) };
    },
  });
  const short = (text: string) => text.replaceAll(`${copy.root}/`, "");
  return results.map(({ file, name, failure }) => ({
    file: file && relative(cwd, resolve(cwd, file)),
    name: short(name),
    failure: failure && short(stripAnsi(failure).replaceAll("file://", "")),
  }));
}
