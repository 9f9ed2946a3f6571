// What the checks may consult. Nothing is read, and no git is started, until a check asks.
import { isDirectory, realPath } from "../platform/files.ts";
import { gitOutput } from "../platform/git.ts";
import { once } from "../platform/once.ts";
import { dirname } from "../platform/paths.ts";
import { repositoryRoot } from "../platform/repository.ts";
import { readSession, type SessionFacts } from "../session/mod.ts";
import type { StopFacts } from "./stop.ts";

export interface StopEvidence extends StopFacts {
  /** Undefined without a transcript that can be read. */
  readonly facts: SessionFacts | undefined;
  /** When the turn began, or 0. */
  began(): number;
  /** Absolute, with links followed: what the turn's calls wrote. */
  editedFiles(): readonly string[];
  /** The roots of the repositories that the turn worked in, the project's first. */
  repositories(): readonly string[];
  /** Their tracked and untracked files. Undefined outside git. */
  files(): Promise<string[] | undefined>;
}

const MAX_REPOSITORIES = 12;

export function rootOf(folder: string): string | undefined {
  return isDirectory(folder) ? repositoryRoot(realPath(folder)) : undefined;
}

export function rootsOf(folders: readonly string[]): string[] {
  const roots = [...new Set(folders)].flatMap((folder) => rootOf(folder) ?? []);
  return [...new Set(roots)].slice(0, MAX_REPOSITORIES);
}

export async function evidenceFrom(stop: StopFacts): Promise<StopEvidence> {
  const { event, host, machine, project, turn } = stop;
  const record = event.transcript && (await host.transcripts()).open(event.transcript, event.cwd);
  const facts = record ? await readSession(record, machine) : undefined;
  const began = () => turn?.began ?? facts?.turn().startedAt ?? 0;
  const editedFiles = once(() => {
    const paths = new Set([...facts?.turn().editedFiles ?? [], ...turn?.editedFiles() ?? []]);
    return [...paths].map((path) => realPath(path));
  });
  const repositories = once(() =>
    rootsOf([
      project,
      event.cwd,
      event.startFolder,
      ...facts?.turn().git.map(({ folder }) => folder) ?? [],
      ...editedFiles().map((path) => dirname(path)),
    ])
  );
  const files = once(() => listFiles(repositories()));
  return { ...stop, facts, began, editedFiles, repositories, files };
}

async function listFiles(roots: readonly string[]): Promise<string[] | undefined> {
  const args = ["ls-files", "-z", "--cached", "--others", "--exclude-standard"];
  const lists = await Promise.all(
    roots.map(async (root) =>
      (await gitOutput(root, args))?.split("\0").map((path) => `${root}/${path}`)
    ),
  );
  return lists.length > 0 && lists.every(Boolean) ? lists.flatMap((list) => list ?? []) : undefined;
}

/** Every repository of the session. Undefined when one that it used is gone or not on record. */
export function allRepositories({ facts, repositories }: StopEvidence): string[] | undefined {
  const folders = facts?.history().git.map(({ folder }) => folder) ?? [];
  if (facts?.history().complete === false || !folders.every(isDirectory)) return undefined;
  return rootsOf([...repositories(), ...folders.reverse()]);
}
