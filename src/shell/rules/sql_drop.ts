import { anyOf } from "../../platform/patterns.ts";
import { clip } from "../../platform/text.ts";
import { isScratch } from "../../protection/places.ts";
import { isForTests } from "../hazards/databases.ts";
import type { Line, Rule } from "../line.ts";
import { nameSet, parseOptions } from "../options.ts";
import { isKnown, type Run, showWord } from "../run.ts";
import { locate } from "../state.ts";

/** An opening with no end takes the rest of the text, which keeps the search linear. */
const STRINGS_AND_COMMENTS = /'[^']*'?|"[^"]*"?|--[^\n]*|\/\*[^]*?(?:\*\/|$)/g;
const STRINGS = /'[^']*'?|"[^"]*"?/g;
/** Matched against a statement in lower case. */
const DESTROYS = anyOf(
  /^(?:(?:do \$\w*\$ )?begin |if .{0,200} )?(drop \w+|truncate\b(?! ?\())/,
  /^alter table .{0,200} drop (column|partition)\b/,
  /^(with \w+ as \( ?)?(delete from|update) (?!.* (where (?!(1( ?= ?1)?|true)$)|limit |using |join ))\S/,
);
const TEST_DATABASE = /^drop database (if exists )?(test_\w+|\w+_test)\b/;
/** These have other jobs too, and take SQL only after one of the verbs. */
const MANY_JOBS = nameSet("prisma supabase wrangler turso heroku rails snow bq cockroach");
const SQL_VERB = /^(execute|query|shell|sql|pg:psql|psql|db|dbconsole)$/;
const MAX_COMPARED = 200;
const REDIS_OPTIONS = "-h -p -n -a -u -s --user --pass";

export const rule: Rule = (run, _changes, line) => {
  const statement = isDisposable(run, line) || isForTests(run)
    ? undefined
    : destructivePart(run, line);
  return statement === undefined ? [] : [{
    rule: "sql-drop",
    harm: `\`${clip(showWord(statement), 80)}\` would destroy data that git cannot bring back.`,
    instead: "Write it as a migration for the user to review and apply.",
    undoable: false,
  }];
};

function destructivePart({ program, argv, stdin, cwd }: Run, line: Line): string | undefined {
  if (MANY_JOBS.has(program) && !argv.some((word) => SQL_VERB.test(word))) return undefined;
  if (argv.some((word) => /^--dry[-_]run$/.test(word))) return undefined;
  if (/^(redis|valkey)-cli$/.test(program)) {
    const [command = stdin ?? ""] = parseOptions(argv.slice(1), REDIS_OPTIONS).operands;
    return /^flush(all|db)\b/im.exec(command)?.[0];
  }
  const args = argv.slice(1).map((arg) => arg.replace(/^(--[\w-]+=|-[ceQq](?=.))/, ""));
  const written = args.flatMap((arg) => line.trace.files.get(locate(arg, cwd, line.start)) ?? []);
  const texts = [...args, ...written, stdin ?? ""];
  if (program.startsWith("mongo")) {
    return texts.find((text) =>
      /\.drop(Database)? ?\(|\.(deleteMany|remove)\( ?(\{ ?\})? ?\)/.test(text.replace(STRINGS, ""))
    );
  }
  const statements = texts.flatMap((text) =>
    text.replace(STRINGS_AND_COMMENTS, (found) => /^['"]/.test(found) ? "…" : " ")
      .split(/;|^[\\.][a-z].*$|^go$/im)
  ).map((statement) => statement.trim().slice(0, 4000).replace(/\s+/g, " "));
  const lower = statements.map((statement) => statement.toLowerCase());
  return statements.find((_, i) =>
    lower[i].includes(" ") && DESTROYS.test(lower[i]) && !TEST_DATABASE.test(lower[i]) &&
    (lower.length > MAX_COMPARED || !isMadeGood(lower[i], lower.slice(0, i), lower.slice(i + 1)))
  );
}

/** Whether it is rolled back, drops a temporary table, or drops what holds no data to remake it. */
function isMadeGood(statement: string, before: string[], after: string[]): boolean {
  if (/^(delete|update) /.test(statement)) {
    const isEdge = (each: string) => /^(begin|start transaction|commit|end|rollback)\b/.test(each);
    return /^(begin|start)/.test(before.findLast(isEdge) ?? "") &&
      after.find(isEdge) === "rollback";
  }
  const [, kind, name] = /^drop (\w+) (?:if exists )?(\w+)( on \w+)?$/.exec(statement) ?? [];
  const makes = (what: string) => (each: string) =>
    new RegExp(`^create ${what} (if not exists )?${name}\\b`).test(each);
  if (kind === "table") return before.some(makes("temp(orary)? table"));
  return /^(index|view|trigger)$/.test(kind) && after.some(makes(`(unique )?${kind}`));
}

/** A database in memory or in a temp folder. */
function isDisposable({ program, argv, cwd, remote }: Run, line: Line): boolean {
  if (!/^(sqlite3?|duckdb)$/.test(program)) return false;
  const [file = ":memory:"] = parseOptions(argv.slice(1), "-cmd -c -separator").operands;
  const path = locate(file, cwd, line.start);
  return file === ":memory:" || (!remote && isKnown(path) && isScratch(path, line.scope));
}
