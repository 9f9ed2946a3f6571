// What is noted before and after a command or an MCP tool that may write.
import { realPath } from "../platform/files.ts";
import { asNumber } from "../platform/json.ts";
import { fingerprint } from "../platform/text.ts";
import { holdsSecret } from "../secrets/redact.ts";
import { isKnown, locate, type Run, startIn, trace } from "../shell/mod.ts";
import { rootsOf, treeNow } from "../snapshots/mod.ts";
import { cachesFolder } from "../state/home.ts";
import { readState, writeState } from "../state/session.ts";
import type { CallEvent, Reach, Row, Seen } from "./activity.ts";
import { markFile } from "./marks.ts";
import type { TurnScope } from "./record.ts";

const MAX_FILES = 50;
const MAX_ROOTS = 4;
/** A host allows a call's hook 30 s, and the guard's verdict must not be lost to a snapshot. */
const TIME_LIMIT_MS = 5000;
/** After a snapshot that failed, commands are not kept waiting for another so soon. */
const REST_MS = 10 * 60_000;

const GIT_MOVES = /^(?:stash|apply|am|checkout|switch|restore|reset|cherry-pick|merge|mv)$/;

export async function beforeCommand(
  event: CallEvent,
  scope: TurnScope,
  onlyInstalls: boolean,
): Promise<Seen> {
  const { call: { action }, cwd, startFolder } = event;
  const start = startIn(cwd, scope.machine);
  const traced = action.kind === "command" ? await trace(action, start) : undefined;
  const runs = traced?.runs.filter(({ remote }) => !remote) ?? [];
  const reach: Reach = onlyInstalls ? "installs" : runs.some(movesWork) ? "moves" : "writes";
  const named = runs.flatMap((run) =>
    run.effects.filter(({ kind }) => kind !== "read" && kind !== "permissions")
      .map(({ word }) => locate(word, run.cwd, start))
  ).filter((path) => isKnown(path) && !/^\/dev\/|[*?]/.test(path));
  const paths = [...new Set(named)].slice(0, MAX_FILES);
  const folders = [...new Set(runs.map((run) => run.cwd))].filter(isKnown).slice(0, MAX_FILES);
  const roots = rootsOf([cwd, startFolder, ...folders, ...paths]).slice(0, MAX_ROOTS);
  return { reach, ...await look(event, scope, paths, roots) };
}

export function afterCommand(event: CallEvent, scope: TurnScope, begun: Row): Promise<Seen> {
  return look(event, scope, begun.files.map(({ path }) => path), Object.keys(begun.trees ?? {}));
}

const movesWork = ({ program, argv, effects }: Run): boolean =>
  effects.some(({ kind }) => kind === "move") ||
  (program === "git" && argv.some((word) => GIT_MOVES.test(word)));

async function look(
  { call: { action } }: CallEvent,
  scope: TurnScope,
  paths: readonly string[],
  roots: readonly string[],
): Promise<Seen> {
  const { session, config: { hooks, undo } } = scope;
  const isWanted = undo.retentionDays > 0 ||
    [hooks["stop-verify"], hooks["claim-check"], hooks["shell-guard"]]
      .some((level) => level !== "off");
  // A secret in a command may now be in the files that it wrote, so no text of those is kept.
  const mayLeak = paths.length > 0 && action.kind === "command" && holdsSecret(action.text);
  const [trees, files] = await Promise.all([
    Promise.all(isWanted ? roots.map((root) => treeOf(root, scope)) : []),
    Promise.all(paths.map((path) => markFile(path, mayLeak ? undefined : session))),
  ]);
  const taken = trees.flatMap((tree, i) => tree ? [[roots[i], tree]] : []);
  return { files, trees: Object.fromEntries(taken) };
}

async function treeOf(root: string, { machine, session }: TurnScope): Promise<string | undefined> {
  const failure = `no-snapshot-${fingerprint(root)}`;
  if (Date.now() - (asNumber(readState(session, failure)?.at) ?? 0) < REST_MS) return undefined;
  try {
    return await treeNow(realPath(cachesFolder(machine)), root, Date.now() + TIME_LIMIT_MS);
  } catch {
    writeState(session, failure, { at: Date.now() });
    return undefined;
  }
}
