// What the checks may consult. Nothing is read, and no git is started, until a check asks.
import type { CurrentTurn, TurnChanges } from "../turn/turn.ts";
import type { EventOf } from "../hosts/event.ts";
import type { SessionRecord } from "../hosts/record.ts";
import { openRecord } from "../hosts/transcripts.ts";
import { isDirectory, realPath } from "../platform/files.ts";
import type { Machine } from "../platform/machine.ts";
import { once } from "../platform/once.ts";
import { dirname } from "../platform/paths.ts";
import { repositoryRoot } from "../platform/repository.ts";
import { activityOf } from "../state/activity.ts";
import type { Session } from "../state/session.ts";
import { judgeTests, type TestFindings } from "./checks/judge_tests.ts";
import { type TurnFacts, TurnReader } from "../session/turn.ts";

export interface Setting {
  readonly event: EventOf<"stop">;
  readonly host: string;
  readonly machine: Machine;
  readonly project: string;
  readonly session: Session;
  readonly current: CurrentTurn | undefined;
  /** Whether the gate or a claim has refused a stop in this turn. */
  readonly wasBlocked: boolean;
  changes(): Promise<TurnChanges | undefined>;
}

/** Where a member gives undefined, there is no evidence. */
export interface Evidence extends Setting {
  record(): SessionRecord | undefined;
  tests(): TestFindings;
  turn(): TurnFacts | undefined;
  /** The whole session's commits, pushes and tags. */
  history(): TurnFacts | undefined;
  /** When the turn began, or 0. */
  began(): number;
  /** Absolute, with links followed: what the turn's calls wrote. */
  editedFiles(): readonly string[];
  /** The roots of the repositories that the turn worked in, the project's first. */
  repositories(): readonly string[];
}

const MAX_REPOSITORIES = 12;

export function rootOf(folder: string): string | undefined {
  return isDirectory(folder) ? repositoryRoot(realPath(folder)) : undefined;
}

export function rootsOf(folders: readonly string[]): string[] {
  const roots = [...new Set(folders)].flatMap((folder) => rootOf(folder) ?? []);
  return [...new Set(roots)].slice(0, MAX_REPOSITORIES);
}

export function evidenceFrom(setting: Setting): Evidence {
  const { event, host, machine, project, session, current } = setting;
  const record = once(() => openRecord(host, event.transcript, event.cwd));
  const reader = once(() => record() && new TurnReader(record()!, machine));
  const turn = once(() => reader()?.turn());
  const history = once(() => reader()?.history());
  const tests = once(() => reader() ? judgeTests(reader()!, machine) : {});
  const began = () => current?.began ?? turn()?.startedAt ?? 0;
  const editedFiles = once(() =>
    [...new Set([...turn()?.editedFiles ?? [], ...filesSince(session, current?.began)])].map((
      path,
    ) => realPath(path))
  );
  const repositories = once(() =>
    rootsOf([
      project,
      event.cwd,
      event.startFolder,
      ...turn()?.git.map(({ folder }) => folder) ?? [],
      ...editedFiles().map((path) => dirname(path)),
    ])
  );
  return { ...setting, record, tests, turn, history, began, editedFiles, repositories };
}

function* filesSince(session: Session, began: number | undefined): Generator<string> {
  if (began === undefined) return;
  for (const { at, phase, files } of activityOf(session)) {
    if (at < began) return;
    if (phase === "end") yield* files.map(({ path }) => path);
  }
}

/** Every repository of the session. Undefined when one that it used is gone or not on record. */
export function allRepositories({ history, repositories }: Evidence): string[] | undefined {
  const folders = history()?.git.map(({ folder }) => folder) ?? [];
  if (history()?.complete === false || !folders.every(isDirectory)) return undefined;
  return rootsOf([...repositories(), ...folders.reverse()]);
}
