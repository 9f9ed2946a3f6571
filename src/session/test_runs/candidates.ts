// The programs of a command line that run tests, or may, followed through tasks and scripts.
import { readText } from "../../platform/files.ts";
import { join } from "../../platform/paths.ts";
import { repositoryRoot } from "../../platform/repository.ts";
import { singleQuoted } from "../../platform/text.ts";
import { isKnown, type Run, type TaskCall } from "../../shell/mod.ts";
import type { Ecosystem } from "../../stacks/conventions.ts";
import { RUNNER_NAMES } from "../../stacks/languages.ts";
import { type Certainty, certaintyOfName } from "./names.ts";
import { isSingleTest, type Role, roleOf } from "./programs.ts";
import { reachOf, reachThrough, type StatusReach } from "./reach.ts";
import { findTask, SHELL_SCRIPT } from "../../tasks/sources.ts";
import type { LineTracer } from "../lines.ts";

export interface Candidate extends StatusReach {
  /** The program on the line itself, which may be a task or a script around the runner. */
  readonly run: Run;
  readonly certainty: Certainty;
  /** Set when the runner is known. */
  readonly ecosystem?: Ecosystem;
  /** The program that a task or a script around it starts. */
  readonly runner?: string;
  /** Whether the program on the line goes on to something else that can fail, such as a linter. */
  readonly doesMore?: boolean;
  /** The innermost runner, task or script that is known, with its own arguments. */
  readonly call?: { program: string; args: readonly string[]; cwd: string };
  /** The name of a task whose commands were not found. */
  readonly task?: string;
  /** A script that was not read may go on past a failure, and exit well. */
  readonly isOpaqueScript?: boolean;
}

/** `dry-run` stands for a runner that was told not to run. */
type Found = Candidate | "dry-run";

const MAX_FILE_BYTES = 256 << 10;
const MAX_CACHED_FILES = 200;
const MAX_EXPANSIONS = 40;
const HOOK_RUNS_TESTS = new RegExp(
  String.raw`^[^#\n]{0,200}?(?:\b(?:${RUNNER_NAMES.join("|")})\b|\w test\b(?! [-!"$]))`,
  "m",
);

const quote = (word: string): string => isKnown(word) ? singleQuoted(word) : '"$UNKNOWN"';

/** Serves one judgement, and reads each of the project's files at most once. */
export class CandidateFinder {
  readonly #files = new Map<string, string | undefined>();
  #expansions = 0;

  constructor(private readonly lines: LineTracer) {}

  candidatesIn(runs: readonly Run[]): Candidate[] {
    this.#expansions = 0;
    return this.#find(runs).filter((found) => found !== "dry-run");
  }

  /** The candidates among the commands that `outer` turns out to run. */
  candidatesWithin(outer: Candidate, commands: string): Candidate[] {
    return this.#expand(outer, commands, outer.run.cwd).filter((found) => found !== "dry-run");
  }

  readonly #read = (path: string): string | undefined => {
    if (this.#files.size > MAX_CACHED_FILES) this.#files.clear();
    if (!this.#files.has(path)) {
      this.#files.set(path, isKnown(path) ? readText(path, MAX_FILE_BYTES) : undefined);
    }
    return this.#files.get(path);
  };

  #find(runs: readonly Run[]): Found[] {
    const reaches = reachOf(runs);
    return runs.flatMap((run, i) => {
      const role = roleOf(run.argv, run.stdin);
      return this.#follow(role, { run, certainty: "certain", ...reaches[i] });
    });
  }

  #follow(role: Role, base: Candidate): Found[] {
    switch (role.kind) {
      case "inert":
        return [];
      case "dry-run":
        return ["dry-run"];
      case "runner": {
        const status = role.doesMore && base.status === "own" ? "shared" : base.status;
        const { ecosystem, doesMore, program, args } = role;
        const call = { program, args, cwd: base.run.cwd };
        return [{ ...base, ecosystem, status, doesMore, call }];
      }
      case "other":
        return [{ ...base, certainty: role.certainty }];
      case "hooked":
        return [{
          ...base,
          certainty: this.#hookRunsTests(role.hook, base.run) ? "possible" : "unlikely",
        }];
      case "script":
        return this.#followScript(role.path, {
          ...base,
          certainty: role.certainty,
          isOpaqueScript: true,
          call: {
            program: role.path,
            args: isSingleTest(role.path) ? [role.path] : [],
            cwd: base.run.cwd,
          },
        });
      case "tasks":
        return role.call.names.flatMap((name, i, { length }) => {
          const doesMore = i < length - 1;
          const status = doesMore && base.status === "own" ? "shared" : base.status;
          return this.#followTask(name, role.call, {
            ...base,
            status,
            doesMore,
            isFirst: base.isFirst && i === 0,
          });
        });
    }
  }

  #followTask(task: string, { source, folder, args }: TaskCall, base: Candidate): Found[] {
    const cwd = this.lines.locate(folder, base.run.cwd);
    const call = { program: base.run.program, args, cwd };
    const certainty = certaintyOfName(task) ?? "unlikely";
    const named: Candidate = { ...base, task, certainty, call };
    const found = source && isKnown(cwd) ? findTask(source, task, cwd, this.#read) : undefined;
    if (!found) return [named];
    return this.#expand(named, [found.commands, ...args.map(quote)].join(" "), found.cwd);
  }

  #followScript(path: string, named: Candidate): Found[] {
    const { cwd, argv } = named.run;
    const text = /\.(?!sh$|bash$)\w+$/.test(path)
      ? undefined
      : this.#read(this.lines.locate(path, cwd));
    if (!text || !(SHELL_SCRIPT.test(text) || /\.(?:ba)?sh$/.test(path))) return [named];
    const args = argv.slice(argv.indexOf(path) + 1).map(quote).join(" ");
    const stopsAtFailure = /^#![^\n]* -\w*e/.test(text) ? "-e" : "";
    const found = this.#expand(
      named,
      `bash ${stopsAtFailure} -c ${quote(text)} ${quote(path)} ${args}`,
      cwd,
    );
    // A script that calls no runner can still be a test: one that compares files, say.
    return named.certainty === "certain" && found.length === 0 ? [named] : found;
  }

  #expand(outer: Candidate, text: string, cwd: string): Found[] {
    if (++this.#expansions > MAX_EXPANSIONS) return [outer];
    const runs = this.lines.runsOf({ text, cwd, shell: "posix" });
    const inner = this.#find(runs);
    const candidates = inner.filter((found) => found !== "dry-run");
    if (
      !candidates.some(({ certainty }) => certainty === "certain") && outer.certainty === "certain"
    ) {
      // Its name says tests, so whatever it runs is taken for them, unless that is only talk.
      const onlyTalks = runs.every(({ program }) => /^(?:echo|printf|true)$/.test(program));
      return inner.includes("dry-run")
        ? ["dry-run"]
        : onlyTalks
        ? []
        : [{ ...outer, task: undefined }];
    }
    return candidates.map((each) => {
      // A runner in a branch of a script may not have been reached.
      const isInDoubt = each.certainty === "certain" && each.isConditional &&
        outer.certainty !== "certain";
      const certainty = isInDoubt ? "possible" : each.certainty;
      const doesMore = outer.doesMore || each.doesMore || each.status !== "own";
      const runner = each.runner ?? each.run.argv[0];
      return { ...each, ...reachThrough(outer, each), certainty, doesMore, runner, run: outer.run };
    });
  }

  #hookRunsTests(hook: string, { cwd }: Run): boolean {
    const root = isKnown(cwd) ? repositoryRoot(cwd) : undefined;
    const files = [
      `.git/hooks/${hook}`,
      `.husky/${hook}`,
      `.githooks/${hook}`,
      ".pre-commit-config.yaml",
      "lefthook.yml",
    ];
    return root !== undefined &&
      files.some((file) => HOOK_RUNS_TESTS.test(this.#read(join(root, file)) ?? ""));
  }
}
