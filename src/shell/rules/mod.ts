// Each rule is loaded only for a command that it could apply to.
import type { Change, Line, Rule } from "../line.ts";
import { nameSet } from "../options.ts";
import { DOWNLOADED, type Run } from "../run.ts";

type Applies = (run: Run, changes: readonly Change[], line: Line) => boolean | undefined;

function program(names: string): Applies {
  let set: ReadonlySet<string>;
  return (run) => (set ??= nameSet(names)).has(run.program);
}

const git = (verbs: RegExp): Applies => (run) =>
  run.program === "git" && run.argv.some((word) => verbs.test(word) || word.startsWith("alias."));
const change = (test: (change: Change) => unknown): Applies => (_run, changes) =>
  changes.some(test);
const either = (...tests: Applies[]): Applies => (...args) => tests.some((test) => test(...args));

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
  [
    git(
      /^(reset|checkout(-index)?|restore|switch|clean|drop|clear|rm|read-tree|update-ref|reflog|remove)$/,
    ),
    () => import("./git_discard.ts"),
  ],
  [git(/^push$/), () => import("./force_push.ts")],
  [
    either(
      git(/^(commit|push|merge|rebase|am|pull|cherry-pick|revert|config)$/),
      program("chmod husky lefthook pre-commit prek overcommit"),
    ),
    () => import("./skip_git_hooks.ts"),
  ],
  [
    either(
      change(({ path }) => /^\/(dev|proc)\/|physicaldrive/i.test(path)),
      (run) => run.argv.some((word) => /^(of=)?\/dev\//.test(word)),
      program(
        "diskutil lvremove vgremove zpool zfs format format-volume clear-disk remove-partition " +
          "initialize-disk",
      ),
    ),
    () => import("./disk_write.ts"),
  ],
  [(run) => run.multiplies, () => import("./fork_bomb.ts")],
  [(run) => run.argv[0]?.startsWith(DOWNLOADED), () => import("./download_to_shell.ts")],
  [
    either(
      program(
        "psql pgcli dropdb mysql mariadb mycli mysqlsh mysqladmin sqlite sqlite3 litecli duckdb " +
          "sqlcmd invoke-sqlcmd sqlplus usql clickhouse clickhouse-client cockroach cqlsh snowsql bq " +
          "trino turso wrangler prisma supabase mongo mongosh redis-cli valkey-cli snow heroku rails",
      ),
      (run) => run.argv.includes("dbshell"),
    ),
    () => import("./sql_drop.ts"),
  ],
  [
    (run) =>
      run.argv.some((word) =>
        /^-{0,2}(\w+:)?(destroy|delete|down|remove|reset|terminate|uninstall|apply|r[mb]$)/.test(
          word,
        )
      ),
    () => import("./infra_teardown.ts"),
  ],
  [
    (run) =>
      [...run.argv, ...run.assignments.keys()]
        .some((word) =>
          /(^|[/\\.])clawback(\.exe)?$|CLAWBACK_|CLAIMCHECK_|hooks\b|^--bare$/i.test(word)
        ),
    () => import("./self_protection.ts"),
  ],
  [
    (_run, _changes, { scope }) => scope.config.deniedCommands.length > 0,
    () => import("./denied_command.ts"),
  ],
];
