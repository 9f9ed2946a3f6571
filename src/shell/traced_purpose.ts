// The purpose of a line that needs the parser: one with variables, loops, wrappers or redirects.
import { ofEveryLanguage } from "../stacks/languages.ts";
import { nameSet } from "./options.ts";
import { furthest, type Purpose, purposeOfProgram, type RunnerTest } from "./purpose.ts";
import type { Effect, Run, Trace } from "./run.ts";

/** They change the shell itself, and no file. */
const BUILTINS = nameSet("export unset set local read shift exit return pushd popd wait type tee");
const LOG = /^\/dev\/|\.(?:log|out)$/;
const ASKS_FOR_REWRITE = /UPDATE|BLESS|OVERWRITE|REGEN/i;
const INSTALLED = /^\/(?:usr|bin|opt)\/|(?:\.bin|venv\/bin|vendor\/bin)\/|\/(?:gradlew|mvnw)$/;

/** These change something elsewhere, which is the guard's business, but no source here. */
const ACTS_ELSEWHERE = /^(?:git push|gh api|gh (?:pr|issue) (?:create|comment|edit|review|ready)) /;
const INSTALLING_VERBS = "i install add require remove uninstall update upgrade sync lock".split(
  " ",
);
const INSTALLS = ofEveryLanguage(({ packageManagers = [], installCommands = [] }) => [
  ...packageManagers.flatMap((program) => INSTALLING_VERBS.map((verb) => `${program} ${verb}`)),
  ...installCommands,
]);

const maySetSource = ({ kind, word }: Effect): boolean =>
  kind !== "read" && kind !== "update" && !LOG.test(word);

function purposeOfRun(run: Run, isTestRunner: RunnerTest): Purpose {
  const { program, argv, git, effects, assignments } = run;
  if (effects.some(maySetSource)) return "unknown";
  if (argv.length === 0 || BUILTINS.has(program)) return "looks";
  // A script of the project's may share its name with a known program.
  if (argv[0].includes("/") && !INSTALLED.test(argv[0])) return "unknown";
  const words = [program, ...git ? [git.verb, ...git.args] : argv.slice(1)];
  // `python manage.py test`
  if (/^python[\d.]*$/.test(program) && words[1]?.endsWith(".py")) words.shift();
  const start = `${words.slice(0, 3).join(" ")} `;
  if (ACTS_ELSEWHERE.test(start)) return "looks";
  if (INSTALLS.some((command) => start.startsWith(`${command} `))) return "installs";
  const purpose = purposeOfProgram(words, isTestRunner);
  const rewrites = [...assignments.keys()].some((name) => ASKS_FOR_REWRITE.test(name));
  return purpose === "checks" && rewrites ? "upkeep" : purpose;
}

export async function purposeOfTrace({ runs, exceeded }: Trace): Promise<Purpose> {
  if (exceeded) return "unknown";
  const given = (test: RunnerTest) => furthest(runs.map((run) => purposeOfRun(run, test)));
  // The records of every language's test runners are loaded only where they could matter.
  const withoutRunners = given(() => false);
  if (given((program) => program !== "git") === withoutRunners) return withoutRunners;
  const { ECOSYSTEMS } = await import("../stacks/conventions.ts");
  return given((program, args) =>
    ECOSYSTEMS.flatMap(({ runners }) => runners).some(({ programs, when }) =>
      programs.split(" ").includes(program) &&
      (when?.test(` ${args.slice(0, 50).join(" ")} `) ?? true)
    )
  );
}
