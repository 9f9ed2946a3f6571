// The test suites that a change can reach.
import { dependentsOf } from "./dependents.ts";
import { projectsOf, repositoryAt } from "./detect.ts";
import type { Folder } from "./folder.ts";
import { isSourceFile, LANGUAGES } from "./languages.ts";
import type { ProjectCommand } from "./repository.ts";
import type { TestRunner } from "./test_runner.ts";
import { hasExtension } from "./walk.ts";

const PROSE = /\.(mdx?|rst|adoc|png|jpe?g|gif|svg)$|(^|\/)(LICEN[CS]E|AUTHORS|\.git\w*|\.vscode)\b/;
const AMONG_TESTS = /(^|\/)(_*tests?_*|testdata|_*fixtures_*|_*snapshots_*)\//;

export interface Suite {
  readonly runner: TestRunner;
  readonly folder: Folder;
  /** From its folder. */
  readonly testFiles: readonly string[];
  readonly flags?: readonly string[];
}

/** With no `changed` files, all suites of the tree. */
export async function planSuites(
  root: string,
  changed?: readonly string[],
  readCommands?: (files: readonly string[]) => Promise<ProjectCommand[]>,
): Promise<Suite[]> {
  const repository = repositoryAt(root);
  const top = repository.root;
  const all = await repository.files();
  const files = (changed ?? all).filter((file) =>
    repository.owns(file) && (!PROSE.test(file) || AMONG_TESTS.test(file))
  );
  const suites: Suite[] = [];
  const loaded = await Promise.all(LANGUAGES.map(({ testRunners }) => testRunners?.()));
  for (const runner of loaded.flatMap((each) => each?.runners ?? [])) {
    const read = files.filter((file) =>
      hasExtension(file, runner.extensions) || !isSourceFile(file)
    );
    const starts = new Set(read.map((file) => top.folderOf(file)));
    if (read.length === 0 || !all.some((file) => hasExtension(file, runner.extensions))) continue;
    const projects = changed ? [...starts].flatMap(projectsOf) : [];
    for (const [stack, own] of Map.groupBy(projects, ({ stack }) => stack)) {
      const dependents = await dependentsOf(new Set(own.map((it) => it.folder)), stack, repository);
      for (const folder of dependents) starts.add(folder);
    }
    // A package without tests of its own may be tested from further up.
    const known = new Map<Folder, Suite | undefined>();
    const suiteIn = (folder: Folder) => {
      if (!known.has(folder)) known.set(folder, suiteOf(runner, folder, all));
      return known.get(folder);
    };
    for (const start of starts) start.lineage().find(suiteIn);
    suites.push(...[...known.values()].flatMap((suite) => suite ?? []));
  }
  if (!readCommands || !suites.some(({ runner }) => runner.flagsFor)) return suites;
  repository.commands = await readCommands(all);
  return suites.map((it) => ({ ...it, flags: it.runner.flagsFor?.(it.folder, repository) }));
}

function suiteOf(runner: TestRunner, folder: Folder, all: readonly string[]): Suite | undefined {
  if (!runner.startsIn(folder)) return undefined;
  const prefix = folder.relativePath && `${folder.relativePath}/`;
  const files = all.filter((file) => file.startsWith(prefix)).map((it) => it.slice(prefix.length));
  const testFiles = runner.testsAmong(files, folder);
  return testFiles.length > 0 ? { runner, folder, testFiles } : undefined;
}
