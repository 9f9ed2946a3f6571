import { anyOf } from "../../platform/patterns.ts";
import type { Run } from "../run.ts";
import { ALWAYS, type Hazard } from "./hazard.ts";

/** A test environment, or a database that is named for tests. */
const FOR_TESTS = anyOf(
  /(_ENV|--env(ironment)?|-e)[ =]test(ing)? |[\w-][_:.-]test(ing|s)?[ ?:]|[ /=]test_\w+[ ?]/,
  /[./]test\.(db|sqlite3?) |compose[.-]test(ing|s)?\.ya?ml |(sqlite:\/+|file:\/)tmp\//,
);

export function isForTests({ argv, assignments, wrappers }: Run): boolean {
  // A statement has spaces, and the tables that it names say nothing of its database.
  const settings = [...assignments].map((pair) => pair.join("="));
  const words = [...wrappers.flat(), ...argv.slice(1), ...settings]
    .filter((word) => word.length < 300 && !word.includes(" "));
  return FOR_TESTS.test(` ${words.slice(0, 100).join(" ")} `);
}

export const DATABASES: readonly Hazard[] = [{
  rule: "sql-drop",
  harm: "wipe a database's data",
  instead: "Write a migration that keeps the data, or use a database that is made for tests.",
  undoable: false,
  spares: "tests",
  rows: [
    ["prisma", / migrate reset | db push .*--(force-reset|accept-data-loss) /],
    ["drizzle-kit", / push\S* .*--force /],
    ["supabase", / db reset | stop .*--no-backup /],
    ["sequelize sequelize-cli", / db:(drop|migrate:undo:all) /],
    ["typeorm typeorm-ts-node-commonjs typeorm-ts-node-esm", / schema:drop /],
    ["knex", / migrate:rollback .*--all /],
    ["mikro-orm", / migration:fresh | schema:(drop|fresh) .*(-r|--run) /],
    ["alembic flask aerich", / downgrade base /],
    ["manage.py django-admin django", / (flush|reset_db|reset_schema) | migrate \w+ zero /],
    ["manage.py django-admin", / shell\w* .*\.objects(\.all\(\))?\.delete\(\)/],
    ["rails", / (runner|r) (.*[ ;])?[A-Z][\w:]*(\.all)?\.(delete|destroy)_all\b/],
    ["rails rake", / db:(drop|reset|purge|truncate_all|schema:load|migrate:reset|seed:replant)\b/],
    ["rails rake", / db:migrate .*VERSION=0 /],
    ["artisan ace", / (migrat(e|ion):(fresh|refresh|reset)|db:(wipe|truncate)) /],
    ["console", / (doctrine:(database|schema):drop|d:[ds]:d) .*(-f|--force) /],
    ["console", / doctrine:fixtures:load /, { unless: / --append / }],
    ["wp drush", / (db (reset|drop|clean)|site empty|sql[:-]drop) /],
    ["mix", / (ecto|ash)\.(drop|reset),? | ecto\.rollback .*--all /],
    ["dotnet dotnet-ef", / database (drop|update 0) /],
    ["diesel sqlx cargo", / (database|db) (drop|reset) /],
    ["sea-orm-cli", / migrate (fresh|refresh|reset) /],
    ["goose dbmate migrate", / (reset|drop|down-to 0|down --?all) /],
    ["atlas", / schema clean /],
    ["flyway", / clean /],
    ["liquibase", / drop-?all /i],
    ["mvn mvnw gradle gradlew", / (flyway:?clean|(liquibase:)?dropAll) /i],
    ["npm pnpm yarn bun make just task", / (db[:_-](reset|drop|wipe|nuke)|(reset|drop)[:_-]db) /],
    ["dropdb pg_dropcluster", ALWAYS],
    ["mysqladmin mariadb-admin", / drop /],
    ["pg_restore", / (-c|--clean) /],
    ["mongorestore mongoimport", / --drop /],
    ["redis-cli valkey-cli", / (del|unlink) \0/i, {
      after: /-cli .*((keys|--pattern) \*|--scan) $/im,
    }],
    ["etcdctl", / del .*--(prefix|from-key) /],
    ["influx", / bucket delete /],
    ["kafka-topics kafka-topics.sh", / --delete /],
    ["rabbitmqctl", / (force_)?reset /],
    ["curl", /(-X ?|--request )DELETE /, { unless: /^(?!.*:9200\/(_all|[^/_ ][^/ ]*)\/? )/ }],
  ],
}, {
  rule: "infra-teardown",
  harm: "delete volumes, and the data in them",
  instead: "Stop or remove the containers, and leave their volumes.",
  undoable: false,
  spares: "tests",
  rows: [
    ["docker podman nerdctl docker-compose podman-compose sail", / down (.* )?(-v|--volumes?) /],
    ["docker podman nerdctl", / volume (rm|remove|prune) | system (reset|prune .*--volumes) /],
    ["kubectl oc", /(?<!can-i) delete (-\S+ (\S+ )?){0,5}(pvc?|persistentvolume(claim)?s?)[ /,]/],
    ["colima", /^ delete /],
    ["podman", /^ machine (rm|reset) /],
    ["lando ddev", /^ (destroy|delete) /],
    ["wsl", / --unregister /],
  ],
}];
