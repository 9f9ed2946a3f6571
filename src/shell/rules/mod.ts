// Each rule is loaded only for a command that it could apply to.
import { exists } from "../../platform/files.ts";
import type { Line, LineChange, Rule } from "../line.ts";
import { nameSet } from "../options.ts";
import { purposeOfProgram } from "../purpose.ts";
import { DOWNLOADED, type Run } from "../run.ts";

type Applies = (run: Run, changes: readonly LineChange[], line: Line) => boolean | undefined;

function program(names: string): Applies {
  let set: ReadonlySet<string>;
  return (run) => (set ??= nameSet(names)).has(run.program);
}

const git = (verbs: RegExp) => (run: Run): boolean =>
  run.program === "git" && run.argv.some((word) => verbs.test(word) || word.startsWith("alias."));
const change = (test: (change: LineChange) => unknown): Applies => (_run, changes) =>
  changes.some(test);
const either = (...tests: Applies[]): Applies => (...args) => tests.some((test) => test(...args));

const DISCARDS = git(
  /^(reset|checkout(-index)?|restore|switch|branch|clean|stash|rm|read-tree|update-ref|reflog|remove|submodule|sparse-checkout|--abort|--skip|apply)$/,
);

/** Whether to ask what a run would delete, overwrite or discard. */
export function mayLose(run: Run, changes: readonly LineChange[]): boolean {
  return DISCARDS(run) || run.upstream?.program === "git" && /^(patch|tar)$/.test(run.program) ||
    changes.some(({ kind, path, append, source }) =>
      kind === "delete" || (kind === "write" && !append && (source || exists(path)))
    );
}

export const RULES: readonly [Applies, () => Promise<{ rule: Rule }>][] = [
  [
    either(
      change(({ kind, recursive, contents }) =>
        /delete|move/.test(kind) && (recursive || contents)
      ),
      (run) => run.remote === "host",
    ),
    () => import("./recursive_delete.ts"),
  ],
  [change(({ kind }) => kind === "permissions"), () => import("./recursive_permissions.ts")],
  [
    change(({ kind }) => kind !== "read" && kind !== "update"),
    () => import("./protected_paths.ts"),
  ],
  [change(({ kind }) => kind === "read"), () => import("./credentials.ts")],
  [git(/^commit$/), () => import("./secret_commit.ts")],
  [
    program(
      "curl wget http https xh nc ncat netcat scp sftp rsync rclone aws gsutil gcloud az gh " +
        "glab mail mailx sendmail mutt pastebinit ffsend wormhole croc invoke-webrequest invoke-restmethod",
    ),
    () => import("./secret_upload.ts"),
  ],
  [git(/^push$/), () => import("./force_push.ts")],
  [
    (_run, _changes, { scope }) => scope.config.protectedBranches.length > 0,
    () => import("./protected_branch.ts"),
  ],
  [
    either(
      git(/^(commit|push|merge|rebase|am|pull|cherry-pick|revert|config)$/),
      program("chmod"),
    ),
    () => import("./skip_git_hooks.ts"),
  ],
  [
    either(
      change(({ path }) => /^\/(dev|proc)\/|physicaldrive/i.test(path)),
      (run) => run.argv.some((word) => word.startsWith("of=/dev/")),
    ),
    () => import("./disk_write.ts"),
  ],
  [(run) => run.multiplies, () => import("./fork_bomb.ts")],
  [(run) => run.argv[0]?.startsWith(DOWNLOADED), () => import("./download_to_shell.ts")],
  [
    either(
      program(
        "psql pgcli mysql mariadb mycli mysqlsh sqlite sqlite3 litecli duckdb " +
          "sqlcmd invoke-sqlcmd sqlplus usql clickhouse clickhouse-client cockroach cqlsh snowsql bq " +
          "trino turso wrangler prisma supabase mongo mongosh redis-cli valkey-cli snow heroku rails",
      ),
      (run) => run.argv.includes("dbshell"),
    ),
    () => import("./sql_drop.ts"),
  ],
  [
    ({ program, argv }) =>
      program !== "" && purposeOfProgram([program, ...argv.slice(1)]) === "unknown",
    () => import("../hazards/match.ts"),
  ],
  [
    (run) =>
      [...run.argv, ...run.assignments.keys(), run.stdin?.slice(0, 10_000) ?? ""]
        .some((word) => /clawback|CLAIMCHECK_|hooks\b|^(--bare|allow)$/i.test(word)),
    () => import("./self_protection.ts"),
  ],
  [
    (_run, _changes, { scope }) => scope.config.deniedCommands.length > 0,
    () => import("./denied_command.ts"),
  ],
];
