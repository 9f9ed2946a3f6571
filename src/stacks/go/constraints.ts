// Go files that the default build leaves out, and the builds that take them in.
import { gitOutput } from "../../platform/git.ts";
import type { Machine } from "../../platform/machine.ts";
import { basename, dirname } from "../../platform/paths.ts";
import { isLeftOut, usesFor } from "../as_project.ts";
import { type Folder, pathIn } from "../folder.ts";
import type { Repository } from "../repository.ts";
import type { Need, Use } from "../tool.ts";
import { unaskedUse } from "../uses.ts";
import { workspaceOf } from "./workspace.ts";

const MAX_BUILDS = 6;
const SYSTEMS = ["linux", "darwin", "windows", "freebsd", "openbsd", "netbsd"];
/** Tags that the toolchain sets, and those by which a file is kept out of every build. */
const NOT_OPTIONAL = new RegExp(
  `^(${
    SYSTEMS.join("|")
  }|aix|android|dragonfly|hurd|illumos|ios|js|nacl|plan9|solaris|wasip\\d|zos|` +
    "unix|386|amd64.*|arm.*|loong64|mips.*|ppc64.*|riscv64|s390x|sparc64|wasm|cgo|gc|gccgo|tinygo|" +
    "race|[am]san|go1\\..*|goexperiment\\..*|ignored?|exclude|never|none|tools|generate|appengine)$",
);
const CONSTRAINT = /^\/\/go:build (.*)/m;

/** The tags that a constraint asks for, and does not rule out. */
const wantedBy = (constraint: string): string[] =>
  constraint.replace(/!\s*(\([^()]*\)|[\w.]+)/g, "").match(/[\w.]+/g) ?? [];

export async function selectBuilds(
  needs: readonly Need[],
  repository: Repository,
  machine: Machine,
): Promise<Need[]> {
  const builds = needs.filter((need) =>
    workspaceOf(need.choice.folder) || !isLeftOut(need, repository)
  )
    .map(async (need) => {
      const others = [...await taggedBuilds(need, repository), ...foreignBuilds(need, machine)];
      const variants = others.slice(0, MAX_BUILDS)
        .map((use) => ({ ...need, choice: { ...need.choice, use } }));
      return [need, ...variants];
    });
  return (await Promise.all(builds)).flat();
}

/** One build for each set of tags, of the packages that have files behind it. */
async function taggedBuilds({ choice, edited }: Need, repository: Repository): Promise<Use[]> {
  const { folder } = choice;
  const flags = ["-z", "--untracked", "--no-line-number", "--no-column"];
  const found = await gitOutput(folder.path, ["grep", ...flags, "^//go:build ", "--", "*.go"]);
  const given = usesFor(choice, repository).flatMap(({ options }) => options)
    .map(({ value = "" }) => value.split(/[ ,]+/));
  const files = (found?.split("\n") ?? []).flatMap((row) => {
    const [name, line = ""] = row.split("\0");
    const tags = wantedBy(CONSTRAINT.exec(line)?.[1] ?? "");
    const own = tags.filter((tag) => !NOT_OPTIONAL.test(tag));
    if (own.length === 0 || !isBuilt(folder.folderOf(name), folder)) return [];
    // The project's own set may bring in helpers that the file needs.
    const set = given.find((each) => own.some((tag) => each.includes(tag)));
    const isAll = line.includes("&&");
    const wanted = [...new Set([...set ?? [], ...isAll ? own : set ? [] : own.slice(0, 1)])];
    return [{ file: pathIn(folder, name), tags: wanted.sort().join(",") }];
  }).sort((a, b) => Number(edited.includes(b.file)) - Number(edited.includes(a.file)));
  return [...Map.groupBy(files, ({ tags }) => tags)].map(([value, same]) =>
    ofPackages(same.map(({ file }) => file), "-tags", value)
  );
}

/** A build for another system costs a compile of its standard library, so only an edit calls for one. */
function foreignBuilds({ choice: { folder }, edited }: Need, { os }: Machine): Use[] {
  const files = edited.filter((file) => file.endsWith(".go")).flatMap((file) => {
    const home = folder.root.folderOf(file);
    const constraint = CONSTRAINT.exec(home.text(basename(file)))?.[1] ?? "";
    const [, suffix] = /_([a-z]+)(_test)?\.go$/.exec(file) ?? [];
    const wanted = [suffix, ...wantedBy(constraint)].filter((tag) => SYSTEMS.includes(tag));
    const [system] = constraint.trim() === `!${os}`
      ? SYSTEMS.filter((each) => each !== os)
      : wanted;
    const isForeign = system && !wanted.includes(os) && isBuilt(home, folder);
    const needsC = () => [...home.names].some((name) => /^import "C"/m.test(home.text(name)));
    return isForeign && !needsC() ? [{ file, system }] : [];
  });
  return [...Map.groupBy(files, ({ system }) => system)].map(([system, same]) =>
    ofPackages(same.map(({ file }) => file), "GOOS", system)
  );
}

const ofPackages = (files: readonly string[], name: string, value: string): Use => ({
  ...unaskedUse([...new Set(files.map(dirname))], [{ name, value, isAttached: true }]),
  weight: "variant",
});

/** Whether `./...` in the module takes in this folder. */
const isBuilt = (folder: Folder, module: Folder): boolean =>
  folder.nearestWith("go.mod") === module &&
  !/\/([._]|(testdata|vendor)(\/|$))/.test(folder.path.slice(module.path.length));

/** Whether Go code in the file's folder, or above it in its module, embeds files. */
export function mayBeEmbedded(file: string, root: Folder): boolean {
  const start = root.folderOf(file);
  const module = start.nearestWith("go.mod");
  const embeds = (folder: Folder) =>
    [...folder.names].some((name) =>
      name.endsWith(".go") && folder.text(name).includes("//go:embed")
    );
  return !start.has(basename(file)) &&
    start.lineage().some((folder) => module && folder.lineage().includes(module) && embeds(folder));
}
