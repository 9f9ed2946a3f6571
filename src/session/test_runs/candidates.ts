// The programs of a command line that run tests, or may, followed through tasks and scripts.
import { readText } from "../../platform/files.ts";
import { remembered } from "../../platform/once.ts";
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
type Followed = Candidate | "dry-run";

const MAX_FILE_BYTES = 256 << 10;
const MAX_CACHED_FILES = 200;
const MAX_EXPANSIONS = 40;
const HOOK_RUNS_TESTS = new RegExp(
  String.raw`^[^#\n]{0,200}?(?:\b(?:${RUNNER_NAMES.join("|")})\b|\w test\b(?! [-!"$]))`,
  "m",
);

export const isCertain = ({ certainty }: Candidate): boolean => certainty === "certain";

const quote = (word: string): string => isKnown(word) ? singleQuoted(word) : '"$UNKNOWN"';

/** A program that goes on to something else shares its status with that. */
function goingOn(base: Candidate, doesMore: boolean): Candidate {
  return { ...base, doesMore, status: doesMore && base.status === "own" ? "shared" : base.status };
}

/** Serves one judgement, and reads each of the project's files at most once. */
export class CandidateFinder {
  readonly #read = remembered(
    (path: string) => isKnown(path) ? readText(path, MAX_FILE_BYTES) : undefined,
    MAX_CACHED_FILES,
  );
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

  #find(runs: readonly Run[]): Followed[] {
    const reaches = reachOf(runs);
    return runs.flatMap((run, i) => {
      const role = roleOf(run.argv, run.stdin);
      return this.#follow(role, { run, certainty: "certain", ...reaches[i] });
    });
  }

  #follow(role: Role, base: Candidate): Followed[] {
    switch (role.kind) {
      case "inert":
        return [];
      case "dry-run":
        return ["dry-run"];
      case "runner": {
        const { ecosystem, doesMore, program, args } = role;
        const call = { program, args, cwd: base.run.cwd };
        return [{ ...goingOn(base, doesMore), ecosystem, call }];
      }
      case "other":
        return [{ ...base, certainty: role.certainty }];
      case "hooked": {
        const runsTests = this.#hookRunsTests(role.hook, base.run);
        return [{ ...base, certainty: runsTests ? "possible" : "unlikely" }];
      }
      case "script":
        return this.#followScript(role.path, { ...base, certainty: role.certainty });
      case "tasks":
        return role.call.names.flatMap((name, i, { length }) => {
          const isFirst = base.isFirst && i === 0;
          return this.#followTask(name, role.call, { ...goingOn(base, i < length - 1), isFirst });
        });
    }
  }

  #followTask(task: string, { source, folder, args }: TaskCall, base: Candidate): Followed[] {
    const cwd = this.lines.locate(folder, base.run.cwd);
    const call = { program: base.run.program, args, cwd };
    const certainty = certaintyOfName(task) ?? "unlikely";
    const named: Candidate = { ...base, task, certainty, call };
    const found = source && isKnown(cwd) ? findTask(source, task, cwd, this.#read) : undefined;
    if (!found) return [named];
    return this.#expand(named, [found.commands, ...args.map(quote)].join(" "), found.cwd);
  }

  #followScript(path: string, base: Candidate): Followed[] {
    const { cwd, argv } = base.run;
    const call = { program: path, args: isSingleTest(path) ? [path] : [], cwd };
    const named: Candidate = { ...base, isOpaqueScript: true, call };
    const text = /\.(?!sh$|bash$)\w+$/.test(path)
      ? undefined
      : this.#read(this.lines.locate(path, cwd));
    if (!text || !(SHELL_SCRIPT.test(text) || /\.(?:ba)?sh$/.test(path))) return [named];
    const args = argv.slice(argv.indexOf(path) + 1).map(quote).join(" ");
    const stopsAtFailure = /^#![^\n]* -\w*e/.test(text) ? "-e" : "";
    const command = `bash ${stopsAtFailure} -c ${quote(text)} ${quote(path)} ${args}`;
    const found = this.#expand(named, command, cwd);
    // A script that calls no runner can still be a test: one that compares files, say.
    return isCertain(named) && found.length === 0 ? [named] : found;
  }

  #expand(outer: Candidate, text: string, cwd: string): Followed[] {
    if (++this.#expansions > MAX_EXPANSIONS) return [outer];
    const runs = this.lines.runsOf({ text, cwd, shell: "posix" });
    const inner = this.#find(runs);
    const candidates = inner.filter((found) => found !== "dry-run");
    if (isCertain(outer) && !candidates.some(isCertain)) {
      if (inner.includes("dry-run")) return ["dry-run"];
      // Its name says tests, so whatever it runs is taken for them, unless that is only talk.
      const onlyTalks = runs.every(({ program }) => /^(?:echo|printf|true)$/.test(program));
      return onlyTalks ? [] : [{ ...outer, task: undefined }];
    }
    return candidates.map((each) => {
      // A runner in a branch of a script may not have been reached.
      const isInDoubt = isCertain(each) && each.isConditional && !isCertain(outer);
      const certainty = isInDoubt ? "possible" : each.certainty;
      const doesMore = outer.doesMore || each.doesMore || each.status !== "own";
      const runner = each.runner ?? each.run.argv[0];
      return { ...each, ...reachThrough(outer, each), certainty, doesMore, runner, run: outer.run };
    });
  }

  #hookRunsTests(hook: string, { cwd }: Run): boolean {
    const root = isKnown(cwd) ? repositoryRoot(cwd) : undefined;
    const files = [".git/hooks", ".husky", ".githooks"].map((folder) => `${folder}/${hook}`)
      .concat(".pre-commit-config.yaml", "lefthook.yml");
    return root !== undefined &&
      files.some((file) => HOOK_RUNS_TESTS.test(this.#read(join(root, file)) ?? ""));
  }
}
