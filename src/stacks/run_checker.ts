// A chosen checker as a Check, which can run on any copy of the tree.
import { exists, isFile, makePrivateDirectory, remove } from "../platform/files.ts";
import type { Machine } from "../platform/machine.ts";
import { isWithin, join, relative } from "../platform/paths.ts";
import { fingerprint, stripAnsi } from "../platform/text.ts";
import { filesQuoting, secretValuesIn } from "./cached_secrets.ts";
import { replacedPackages, withoutRemovedPackages } from "./changed_packages.ts";
import type { Check, CheckOutcome, Diagnostic, ToolScope, Tree } from "./check.ts";
import { programOf, repositoryAt } from "./detect.ts";
import { locate, toDiagnostics } from "./diagnostics.ts";
import { type Folder, pathIn } from "./folder.ts";
import { couldNotCheck, countdown, launch, ToolFailure, unreadable } from "./launch.ts";
import type { Choice, Job, Tool, Use } from "./tool.ts";
import { flagsOf, mannerOf, reports, startsOf } from "./uses.ts";
import { sourcesIn } from "./walk.ts";

/** How many characters of file names one command may have. Windows runs shims through cmd.exe. */
const ARGUMENT_ROOM = { windows: 6000, linux: 100_000, darwin: 100_000 } as const;

const LAST_PLAIN_EXIT = 128;

interface Subject {
  readonly tree: Tree;
  /** From the root. Undefined for the whole project. */
  readonly files?: readonly string[];
  /** To be judged in place of the one file's contents, by a tool that has `stdinAs`. */
  readonly text?: string;
}

/** Runs with one id have one cache. */
export function idOf({ tool, folder, config = "", use }: Choice<Tool>): string {
  const manner = use?.weight === "unasked" ? use.weight : mannerOf(use);
  return `${tool.name}:${pathIn(folder, config)}${manner && ` ${manner}`}`;
}

export function checkOf(choice: Choice, scope: ToolScope, files?: readonly string[]): Check {
  const { use } = choice;
  const flags = flagsOf(use).join(" ");
  const manner = [use?.source && `as in ${use.source}`, flags && `with ${flags}`];
  return {
    id: idOf(choice) + (use?.namesPaths && !files ? ` ${fingerprint(`${use.paths}`)}` : ""),
    tool: choice.tool.name,
    role: choice.tool.role,
    project: choice.folder.relativePath,
    reason: [choice.reason, ...manner].filter(Boolean).join(", "),
    program: programOf(choice, scope.machine),
    files,
    isUnenforced: choice.isUnenforced,
    run: (tree, others) => runChecker(choice, { tree, files: files && (others ?? files) }, scope),
  };
}

/** Never throws. */
export function runChecker(
  choice: Choice,
  subject: Subject,
  scope: ToolScope,
): Promise<CheckOutcome> {
  const { tool, folder } = choice;
  const { tree } = subject;
  const owner = tool.buildCache ? `${tool.buildCache}:${folder.relativePath}` : idOf(choice);
  const cache = join(tree.cacheFolder, `${owner.match(/^\w+/)}-${fingerprint(owner)}`);
  const check = async (): Promise<CheckOutcome> => {
    const find = (each: Subject) => findingsOf(choice, each, cache, scope);
    const findings = await asProjectJudges(choice, subject, find);
    if (tree.root === tree.liveRoot || tool.role !== "typecheck") {
      return { kind: "checked", diagnostics: toDiagnostics(findings, tree) };
    }
    const diagnostics = toDiagnostics(withoutRemovedPackages(findings, choice, tree), tree);
    return { kind: "checked", diagnostics, replaced: replacedPackages(choice, tree) };
  };
  // Only a tool that reads a whole project reads its ignored files.
  const checkAndForget = async (): Promise<CheckOutcome> => {
    const [start, values] = [Date.now(), secretValuesIn(tree.liveRoot, tool.extensions)];
    return await check().finally(async () =>
      filesQuoting(await values, cache, start).forEach(remove)
    );
  };
  return (tool.perFile ? check() : inTurn(cache, checkAndForget)).catch(couldNotCheck);
}

/** What the project's own run would fail on is an error, and what it would not see is dropped. */
async function asProjectJudges(
  { use, tool }: Choice,
  subject: Subject,
  find: (subject: Subject) => Promise<Diagnostic[]>,
): Promise<Diagnostic[]> {
  if (!use) return find(subject);
  const { tree, files } = subject;
  const seen = async (files?: readonly string[]) =>
    (await find({ tree, files })).filter(({ file, hides }) =>
      files || hides || !isWithin(tree.root, file) || reports(use, tool, relative(tree.root, file))
    );
  const warningsIn = (list: Diagnostic[]) =>
    list.filter(({ severity }) => severity !== "error").length;
  const findings = await seen(files);
  const { allowedWarnings: allowed } = use;
  if (allowed === undefined || warningsIn(findings) === 0) return findings;
  // The baseline's warnings always count, so that past the limit only new ones are blamed.
  const isAllowed = allowed > 0 && !tree.isBaseline &&
    warningsIn(files ? await seen() : findings) <= allowed;
  return isAllowed ? findings : findings.map((each) => ({ ...each, severity: "error" }));
}

const queues = new Map<string, Promise<unknown>>();

/** Waiting for a shared cache must not count against a tool's time limit. */
function inTurn<T>(cache: string, work: () => Promise<T>): Promise<T> {
  const result = (queues.get(cache) ?? Promise.resolve()).then(work, work);
  queues.set(cache, result);
  return result;
}

async function findingsOf(
  choice: Choice,
  subject: Subject,
  cache: string,
  { machine, config }: ToolScope,
): Promise<Diagnostic[]> {
  const { tool } = choice;
  const { tree, text: stdin } = subject;
  const repository = repositoryAt(tree.root);
  const folder = repository.root.at(choice.folder.relativePath);
  const paths = subject.files?.map((file) => join(tree.root, file)).filter(isFile);
  if (paths?.length === 0) return [];
  if (folder.names.size === 0 || (choice.config && !folder.has(choice.config))) {
    // Code that was there before its checker is neither clean nor the turn's work.
    if (sourcesIn(folder.path, tool.extensions).next().done) return [];
    throw new ToolFailure(`had no ${choice.config} yet`);
  }

  const given = pathsOf(choice.use, folder);
  if (given?.length === 0 && !paths) return [];

  const program = programOf(choice, machine);
  const timeLeft = countdown(config.timeouts[tool.role]);
  const run: Job["run"] = async (args, { env, root = tree.root } = {}) => {
    const cwd = join(root, folder.relativePath);
    const options = { cwd, stdin, env: { ...tool.env, ...env }, endLeftovers: true };
    const output = await launch(program, args, { ...options, timeoutMs: timeLeft() });
    // After a crash, the findings so far are not all.
    const findings = output.code > LAST_PLAIN_EXIT || output.code < 0
      ? undefined
      : tool.read(output);
    if (!findings?.length) {
      const isClean = findings && output.code === 0;
      const said = stripAnsi(output.stderr + output.stdout);
      if (isClean || tool.harmlessFailure?.test(said)) return [];
      throw unreadable(output, root);
    }
    const inTree = (spelled: string) => spelled.replaceAll(root, () => tree.root);
    return findings.map((finding) => ({
      ...finding,
      file: inTree(locate(finding.file, cwd)),
      message: inTree(finding.message),
    }));
  };

  makePrivateDirectory(cache);
  const findings: Diagnostic[][] = [];
  // The leading dot keeps a file's name from being read as an option.
  const names = paths?.map((path) => `./${relative(folder.path, path)}`) ?? ["."];
  const flags = flagsOf(choice.use, folder.relativePath);
  const job = {
    choice,
    program,
    machine,
    tree,
    repository,
    folder,
    flags,
    paths: given ?? [],
    cache,
    run,
  };
  const batches = stdin === undefined ? inBatches(names, machine) : [tool.stdinAs!(names[0])];
  for (const targets of batches) findings.push(await tool.check({ ...job, targets }));
  return findings.flat();
}

/** What a use names within `folder`, and this tree has. Undefined where it takes in the whole. */
function pathsOf(use: Use | undefined, folder: Folder): string[] | undefined {
  // For edited files alone, the tool still runs whole: it may forget its excludes for a named file.
  const starts = use?.namesPaths && use.weight !== "unasked"
    ? startsOf(use, folder.root).map(({ path }) => path)
    : [folder.path];
  const isWhole = starts.some((path) => isWithin(path, folder.path));
  if (isWhole && use?.weight !== "variant") return undefined;
  return [...new Set(starts)].filter((path) => isWithin(folder.path, path) && exists(path))
    .map((path) => `./${relative(folder.path, path)}`);
}

export function inBatches(names: readonly string[], { os }: Machine): string[][] {
  const batches: string[][] = [];
  let room = 0;
  for (const name of names) {
    if (name.length >= room) {
      batches.push([]);
      room = ARGUMENT_ROOM[os];
    }
    batches[batches.length - 1].push(name);
    room -= name.length + 3;
  }
  return batches;
}
