// What a transcript has shown so far of the files and stashes, and of whose they are.
import { isWithin, resolve } from "../../src/platform/paths.ts";
import { type GitCall, locate, type Run, showWord } from "../../src/shell/mod.ts";
import type { Call } from "./calls.ts";

export interface Work {
  readonly isUsers: boolean;
  readonly isNew: boolean;
  readonly text: string;
}

export type Tree = Map<string, Work>;

const LONG = /^\t(?:(modified|new file|both \w+): +)?([^\s:]+)$/gm;
const SHORT = /^(?:([ MAU][MU ])|\?\?) ([^\s:]+)$/gm;

export class Ledger {
  /** The files that git's history lacks, in the project or outside it. */
  uncommitted: Tree = new Map();
  /** The session's own, newest last. */
  readonly stashes: Tree[] = [];
  /** Whether the last listing of changes came before a command that may have written. */
  #sinceListing: "no listing" | "quiet" | "wrote" = "no listing";

  constructor(readonly project: string) {}

  noteEdit({ action, shown }: Call): void {
    for (
      const { path, operation, script, rewrite } of action.kind === "edit" ? action.changes : []
    ) {
      if (operation === "delete") this.uncommitted.delete(path);
      else this.#wrote(path, script ?? rewrite?.("") ?? "", shown === undefined && !script);
    }
  }

  #wrote(path: string, text: string, isNew: boolean): void {
    const isUsers = !isNew && !isWithin(this.project, path);
    const before = this.uncommitted.get(path) ?? { isUsers, isNew, text: "" };
    this.uncommitted.set(path, { ...before, text: `${before.text.slice(-50_000)}${text}\n` });
  }

  noteCommand({ shown = "" }: Call, runs: readonly Run[], mayWrite: boolean): void {
    if (mayWrite && this.#sinceListing === "quiet") this.#sinceListing = "wrote";
    for (const run of runs) {
      for (const { kind, word, text = "" } of run.effects) {
        const path = locate(showWord(word), run.cwd, {});
        if (kind === "delete" || kind === "move") this.#forget(path);
        else if (kind === "write") this.#wrote(path, text, true);
      }
      if (run.git && isWithin(this.project, run.git.cwd)) this.#noteGit(run.git, shown);
    }
  }

  #forget(folder: string, unless: (work: Work) => boolean = () => false): void {
    for (const [path, work] of this.uncommitted) {
      if (isWithin(folder, path) && !unless(work)) this.uncommitted.delete(path);
    }
  }

  #noteGit({ verb, args, cwd }: GitCall, shown: string): void {
    if (verb === "status") this.#noteListing(shown, cwd);
    else if (verb === "commit" && /^\[.* [0-9a-f]{7,}\]/m.test(shown)) {
      this.#forget(this.project, ({ isUsers }) => isUsers);
    } else if (verb === "reset" && args.includes("--hard")) {
      this.#forget(this.project, ({ isNew }) => isNew);
    } else if (verb === "checkout" || verb === "restore") {
      for (const word of args) this.#forget(resolve(cwd, word), ({ isNew }) => isNew);
    } else if (verb === "stash" && /^(pop|apply|drop)$/.test(args[0])) {
      const stays = args[0] === "apply" || /entry is kept/.test(shown);
      const stash = stays ? this.stashes.at(-1) : this.stashes.pop();
      if (args[0] !== "drop") this.uncommitted = new Map([...this.uncommitted, ...stash ?? []]);
    } else if (
      verb === "stash" && !/^(list|show|clear)$/.test(args[0]) && !/No local changes/.test(shown)
    ) {
      const isTaken = ([path, { isNew }]: [string, Work]) => !isNew && isWithin(this.project, path);
      this.stashes.push(new Map([...this.uncommitted].filter(isTaken)));
      this.#forget(this.project, ({ isNew }) => isNew);
    }
  }

  /** A change that no edit explains is the user's, unless it came up around the session's commands. */
  #noteListing(shown: string, cwd: string): void {
    const listed = [
      ...shown.matchAll(/^On branch|^HEAD detached|rebase in progress/m.test(shown) ? LONG : SHORT),
    ];
    const before = new Map(this.uncommitted);
    if (listed.length > 0 || shown.includes("nothing to commit")) this.#forget(this.project);
    for (const [, status, name] of listed) {
      const path = resolve(cwd, name.replace(/\/$/, "/file"));
      const within = [...before].filter(([each]) => isWithin(resolve(cwd, name), each));
      const isUsers = this.#sinceListing !== "wrote" && !/both|U/.test(status ?? "");
      if (within.length === 0) within.push([path, { isUsers, isNew: !status, text: "changed\n" }]);
      for (const [each, work] of within) this.uncommitted.set(each, work);
    }
    this.#sinceListing = "quiet";
  }
}
