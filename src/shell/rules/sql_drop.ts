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
const DESTROYS =
  /^(?:(?:do \$\w*\$ )?begin |if .{0,200} )?(drop \w+|truncate\b(?! ?\())|^alter table .{0,200} drop (column|partition)\b|^(delete from|update) (?!.* (where (?!(1( ?= ?1)?|true)$)|limit |using |join ))\S/i;
const TEST_DATABASE = /^drop database (if exists )?(test_\w+|\w+_test)\b/i;
/** These have other jobs too, and take SQL only after one of the verbs. */
const MANY_JOBS = nameSet("prisma supabase wrangler turso heroku rails snow bq cockroach");
const SQL_VERB = /^(execute|query|shell|sql|pg:psql|psql|db|dbconsole)$/;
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
  return texts.flatMap((text) =>
    text.replace(STRINGS_AND_COMMENTS, (found) => /^['"]/.test(found) ? "…" : " ")
      .split(/;|^[\\.][a-z].*$|^go$/im)
  ).map((statement) => statement.trim().slice(0, 4000).replace(/\s+/g, " "))
    .find((statement) =>
      statement.includes(" ") && DESTROYS.test(statement) && !TEST_DATABASE.test(statement)
    );
}

/** A database in memory or in a temp folder. */
function isDisposable({ program, argv, cwd, remote }: Run, line: Line): boolean {
  if (!/^(sqlite3?|duckdb)$/.test(program)) return false;
  const [file = ":memory:"] = parseOptions(argv.slice(1), "-cmd -c -separator").operands;
  const path = locate(file, cwd, line.start);
  return file === ":memory:" || (!remote && isKnown(path) && isScratch(path, line.scope));
}
