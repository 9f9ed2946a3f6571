// Each rule is loaded only for a command that it could apply to.
import { exists } from "../../platform/files.ts";
import type { Line, LineChange, Rule } from "../line.ts";
import { nameSet } from "../options.ts";
import { purposeOfProgram } from "../purpose.ts";
import { DOWNLOADED, type Run } from "../run.ts";

type Applies = (run: Run, changes: readonly LineChange[], line: Line) => boolean | undefined;

const program = (names: string): Applies => (run) => ` ${names} `.includes(` ${run.program} `);
const git = (verbs: RegExp): Applies => (run) => verbs.test(run.git?.verb ?? "");
const change = (test: (change: LineChange) => unknown): Applies => (_run, changes) =>
  changes.some(test);
const either = (...tests: Applies[]): Applies => (...args) => tests.some((test) => test(...args));

const DISCARDING_VERBS = nameSet(
  "reset checkout checkout-index restore switch branch clean stash rm read-tree update-ref " +
    "reflog submodule sparse-checkout apply",
);

/** Whether to ask what a run would delete, overwrite or discard. */
export function mayLose({ git, upstream, program }: Run, changes: readonly LineChange[]): boolean {
  return DISCARDING_VERBS.has(git?.verb ?? "") ||
    !!git?.args.some((arg) => /^(remove|--abort|--skip)$/.test(arg)) ||
    (!!upstream?.git && /^(patch|tar)$/.test(program)) ||
    changes.some(({ kind, path, append, source }) =>
      kind === "delete" || (kind === "write" && !append && (source || exists(path)))
    );
}

const sweeps = change(({ kind, recursive, contents }) =>
  kind === "permissions" || (/delete|move/.test(kind) && (recursive || contents))
);
const changesFiles = change(({ kind }) => kind !== "read" && kind !== "update");
const SENDERS = "curl wget http https xh nc ncat netcat scp sftp rsync rclone aws gsutil gcloud " +
  "az gh glab mail mailx sendmail mutt pastebinit ffsend wormhole croc invoke-webrequest " +
  "invoke-restmethod";
const RUNS_HOOKS = /^(commit|push|merge|rebase|am|pull|cherry-pick|revert|config)$/;
const DATABASE_CLIENTS = "psql pgcli mysql mariadb mycli mysqlsh sqlite sqlite3 litecli duckdb " +
  "sqlcmd invoke-sqlcmd sqlplus usql clickhouse clickhouse-client cockroach cqlsh snowsql bq " +
  "trino turso wrangler prisma supabase mongo mongosh redis-cli valkey-cli snow heroku rails";
const word = (pattern: RegExp): Applies => (run) => run.argv.some((each) => pattern.test(each));
const namesDevice = change(({ path }) => /^\/(dev|proc)\/|physicaldrive/i.test(path));
const isUnfamiliar: Applies = ({ program, argv }) =>
  program !== "" && purposeOfProgram([program, ...argv.slice(1)]) === "unknown";
const namesUs: Applies = ({ argv, assignments, stdin = "" }) =>
  [...argv, ...assignments.keys(), stdin.slice(0, 10_000)]
    .some((each) => /clawback|CLAIMCHECK_|hooks\b|^(--bare|allow)$/i.test(each));
const configured = (list: "protectedBranches" | "deniedCommands"): Applies => (...[, , line]) =>
  line.scope.config[list].length > 0;

export const RULES: readonly [Applies, () => Promise<{ rule: Rule }>][] = [
  [either(sweeps, (run) => run.remote === "host"), () => import("./vital_sweeps.ts")],
  [changesFiles, () => import("./protected_paths.ts")],
  [change(({ kind }) => kind === "read"), () => import("./credentials.ts")],
  [git(/^commit$/), () => import("./secret_commit.ts")],
  [program(SENDERS), () => import("./secret_upload.ts")],
  [git(/^push$/), () => import("./force_push.ts")],
  [configured("protectedBranches"), () => import("./protected_branch.ts")],
  [either(git(RUNS_HOOKS), program("chmod")), () => import("./skip_git_hooks.ts")],
  [either(namesDevice, word(/^of=\/dev\//)), () => import("./disk_write.ts")],
  [(run) => run.multiplies, () => import("./fork_bomb.ts")],
  [(run) => run.argv[0]?.startsWith(DOWNLOADED), () => import("./download_to_shell.ts")],
  [either(program(DATABASE_CLIENTS), word(/^dbshell$/)), () => import("./sql_drop.ts")],
  [isUnfamiliar, () => import("../hazards/match.ts")],
  [namesUs, () => import("./self_protection.ts")],
  [configured("deniedCommands"), () => import("./denied_command.ts")],
];
