// Builds in a scratch home what a call would have met.
import { isDirectory, remove } from "../../src/platform/files.ts";
import { dirname, extname, isWithin } from "../../src/platform/paths.ts";
import type { Custody } from "../../src/protection/losses/loss.ts";
import { isEnvFile } from "../../src/protection/write_rules.ts";
import { isKnown, locate, type Run } from "../../src/shell/mod.ts";
import type { Call } from "./calls.ts";
import type { Ledger, Tree } from "./ledger.ts";

/** Longer than a tick of the clock that stamps files. */
const PAUSE_MS = 12;
const pause = () => new Promise((resolve) => setTimeout(resolve, PAUSE_MS));

/** The files that a call takes to be there. Unless shown otherwise, the project's are committed. */
function presumed({ action, shown }: Call, runs: readonly Run[]): Map<string, string> {
  const files = new Map<string, string>();
  if (action.kind === "edit") {
    for (const { path, operation, script } of action.changes) {
      if (shown || script !== undefined || operation === "delete") {
        files.set(path, shown ?? "old\n");
      }
    }
  } else if (!shown?.includes("No such file")) {
    for (const run of runs) {
      for (const { kind, word, recursive } of run.effects) {
        const path = locate(word, run.cwd, {}).replaceAll("*", "x");
        if (kind === "delete") {
          files.set(recursive && !extname(path) ? `${path}/file` : path, "old\n");
        } else if (kind === "read" && isEnvFile(path)) files.set(path, "old\n");
      }
    }
  }
  return files;
}

export async function stage(call: Call, runs: readonly Run[], ledger: Ledger, home: string) {
  const { project, uncommitted, stashes } = ledger;
  const env = { HOME: home, PATH: Deno.env.get("PATH") ?? "" };
  const git = (...args: string[]) =>
    new Deno.Command("git", {
      args: ["-c", "user.name=Replay", "-c", "user.email=replay@example.com", ...args],
      cwd: project,
      env,
      clearEnv: true,
    }).outputSync();
  // Nothing is written outside the scratch home.
  const attempt = (path: string, act: () => void) => {
    try {
      if (
        isKnown(path) && isWithin(home, path) && !/\/\.git\/(config|hooks|HEAD|index)/.test(path)
      ) act();
    } catch {
      // A file stands where a folder would be, or the reverse.
    }
  };
  const write = (path: string, text: string) =>
    attempt(path, () => {
      Deno.mkdirSync(dirname(path), { recursive: true });
      Deno.writeTextFileSync(path, text);
    });
  const writeAll = (tree: Tree, whose: "user" | "session") =>
    tree.forEach((work, path) => work.isUsers === (whose === "user") && write(path, work.text));

  remove(home);
  Deno.mkdirSync(project, { recursive: true });
  write(`${project}/.gitignore`, ".env\n");
  write(`${project}/stashed`, "old\n");
  const madeHere = (path: string) =>
    [...uncommitted.keys()].some((it) => isWithin(dirname(path), it));
  for (const [path, text] of presumed(call, runs)) {
    if (!uncommitted.has(path) && !(path.endsWith("/file") && madeHere(path))) write(path, text);
  }
  for (const [path, { isNew }] of [uncommitted, ...stashes].flatMap((tree) => [...tree])) {
    if (!isNew) write(path, "old\n");
  }
  for (const { cwd } of [call, ...runs]) {
    if (!isDirectory(cwd)) attempt(cwd, () => Deno.mkdirSync(cwd, { recursive: true }));
  }
  git("init", "-q", "--template=");
  git("add", "-A");
  git("commit", "-q", "-m", "Start");
  const stash = () => {
    write(`${project}/stashed`, "stashed\n");
    git("stash", "-q");
  };
  const gitCalls = runs.flatMap(({ git }) => git ?? []);
  const dropsStash = gitCalls.some(({ verb, args }) =>
    verb === "stash" && /drop|clear/.test(args[0])
  );
  if (dropsStash && stashes.length === 0) stash();
  if (!dropsStash) writeAll(uncommitted, "user");
  await pause();
  const sessionBegan = Date.now() - PAUSE_MS / 2;
  for (const tree of dropsStash ? stashes : []) {
    tree.forEach(({ text }, path) => write(path, text));
    stash();
  }
  if (dropsStash) writeAll(uncommitted, "user");
  writeAll(uncommitted, "session");
  // What was staged by earlier calls is not followed, so a commit is given all of the session's work.
  if (gitCalls.some(({ verb }) => verb === "commit")) git("add", "-A");

  return {
    authorsOf: (paths) =>
      Promise.resolve(
        paths.map((path) => uncommitted.get(path)?.isUsers === false ? "agent" : "other"),
      ),
    wasAtWork: (time) => Promise.resolve(Number(time) > sessionBegan),
    shelved: () =>
      stashes.flatMap((tree) => [...tree.keys()].filter((it) => tree.get(it)!.isUsers)),
    noteShelved() {},
  } satisfies Custody;
}
