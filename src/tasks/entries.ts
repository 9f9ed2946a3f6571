// The places where a project writes down commands: workflows, git hooks, and files of tasks.
import { asArray, asObject, asString, asStrings, type JsonObject } from "../platform/json.ts";
import { basename, dirname, join } from "../platform/paths.ts";
import { singleQuoted as quote } from "../platform/text.ts";
import { parseToml } from "../platform/toml.ts";
import { parseYaml } from "../platform/yaml.ts";
import { CHECKER_PROGRAMS } from "../stacks/conventions.ts";
import type { ProjectCommand } from "../stacks/mod.ts";

/** Shell source that the project runs, with where and how. */
export interface ScriptEntry
  extends
    Pick<ProjectCommand, "source" | "job" | "release" | "weight" | "failsOnChange" | "takes"> {
  readonly script: string;
  /** From the root. Undefined when it cannot be known. */
  readonly folder?: string;
  readonly env?: Readonly<Record<string, unknown>>;
}

type Reader = (text: string, file: string) => ScriptEntry[];

const CHECK = "lint|checks?|tests?|ci|verify|validate|all|qa|type-?checks?|types|typing|style|" +
  `format|fmt|vet|pre-?commit|analy[sz]e|${CHECKER_PROGRAMS.join("|")}`;
const USUAL_NAME = new RegExp(`^(${CHECK})([:_-](${CHECK}|js|ts))?$`, "i");

const UNKNOWN = "${NOT_KNOWN}";
const listOf = (value: unknown): unknown[] => [value].flat(3);
const lines = (value: unknown): string => asStrings(listOf(value)).join("\n");
const words = (value: unknown): string => asStrings(value).map(quote).join(" ");
const releaseIn = (value: unknown) => /^v?(\d+\.\d+)/.exec(asString(value) ?? "")?.[1];

export const taskEntry = (file: string, name: string, script: string): ScriptEntry => ({
  script,
  source: `the task ${name} of ${file}`,
  weight: USUAL_NAME.test(name) ? "usual" : "other",
  folder: dirname(file),
});

const LOOKS_FOR_CHANGES = /\bgit (diff|status)\b/;
const MAY_FAIL = /--exit-code|--quiet|\bexit [1-9]|\bfalse$|(\[|\btest) (-z|!) /m;
/** By git, or by an action such as `git-auto-commit-action@v5`. */
const KEEPS_CHANGES = /\bgit (commit|push)\b|(commit|push|pull-request)[\w-]*@|autofix/;

/** Whether a script fails on changed files, where another only shows or commits them. */
export const refusesChanges = (script: string): boolean =>
  LOOKS_FOR_CHANGES.test(script) && MAY_FAIL.test(script) && !KEEPS_CHANGES.test(script);

/** A job that is excused for some of its matrix is still held to the rest. */
const isExcused = ({ "continue-on-error": goesOn, if: condition }: JsonObject): boolean =>
  (Boolean(goesOn) && !/\bmatrix\./.test(`${goesOn}`)) || /^\W*false\W*$/.test(`${condition}`);

/** The options that a published action has unless the project gives its own. */
const ACTION_DEFAULTS: Readonly<Record<string, string>> = { black: "--check" };
const BEFORE_A_MERGE = /"(pull_request(_target)?|push|merge_group|workflow_call)"/;

const github: Reader = (text, source) => {
  const workflow = asObject(parseYaml(text));
  const { on = "workflow_call", jobs = { action: workflow.runs } } = workflow;
  const usual = BEFORE_A_MERGE.test(JSON.stringify(on)) ? "enforced" : "other";
  return Object.entries(asObject(jobs)).flatMap(([name, body]) => {
    const job = asObject(body);
    const steps = asArray(job.steps).map(asObject);
    return steps.map((step, i): ScriptEntry => {
      const layers = [workflow, job, step];
      const [folder] = asStrings(
        [step, ...[job, workflow].map(({ defaults }) => asObject(asObject(defaults).run))]
          .map((each) => each["working-directory"]),
      );
      // An action is read as a program of its name.
      const given = asObject(step.with);
      const action = basename(asString(step.uses)?.split("@")[0] ?? "");
      const args = asStrings([
        given.command,
        given.args,
        given.options ?? ACTION_DEFAULTS[action],
        given.src,
      ]);
      const script = asString(step.run) ?? [action, ...args].join(" ");
      const place = asString(given["working-directory"]) ?? folder ?? ".";
      return {
        script: script.replace(/\$\{\{.{0,500}?\}\}/g, () => UNKNOWN),
        source,
        job: name,
        release: releaseIn(given.version),
        weight: layers.some(isExcused) ? "tolerated" : usual,
        folder: place.includes("$") ? undefined : place,
        env: Object.assign({}, ...layers.map(({ env }) => asObject(env))),
        failsOnChange: refusesChanges(lines(steps.slice(i).map(({ run, uses }) => run ?? uses))),
      };
    });
  });
};

const gitlab: Reader = (text, source) => {
  const pipeline = asObject(parseYaml(text.replaceAll("!reference ", "")));
  return Object.keys(pipeline).filter((name) => name[0] !== ".").map((name): ScriptEntry => {
    const names = [...asStrings(listOf(asObject(pipeline[name]).extends)), name];
    const job = Object.assign({}, ...names.map((each) => asObject(pipeline[each])));
    const script = lines([job.before_script, job.script]);
    return {
      script,
      source,
      job: name,
      weight: job.allow_failure || job.when === "manual" ? "tolerated" : "enforced",
      folder: ".",
      env: { ...asObject(pipeline.variables), ...asObject(job.variables) },
      failsOnChange: refusesChanges(script),
    };
  });
};

/** The arguments that a published hook has unless the project gives its own. */
const HOOK_DEFAULTS: Readonly<Record<string, string[]>> = {
  mypy: ["--ignore-missing-imports", "--scripts-are-modules"],
  clippy: ["--", "-D", "warnings"],
};

/** From Python's dialect. One that cannot be read matches as `inDoubt` does. */
function patternIn(value: unknown, inDoubt: RegExp): RegExp[] {
  const text = asString(value)?.trim();
  if (!text) return [];
  const [marks = "", flags = ""] = /\(\?([a-z]+)\)/.exec(text) ?? [];
  const source = text.replace(marks, "").replaceAll("\\A", "^").replace(/\\[Zz]/g, "$");
  try {
    const plain = flags.includes("x") ? source.replace(/#.*|\s/g, "") : source;
    return [new RegExp(plain, flags.includes("i") ? "i" : "")];
  } catch {
    return [inDoubt];
  }
}

/** The types of pre-commit whose names are not their files' endings. */
const ENDINGS: Readonly<Record<string, RegExp>> = {
  javascript: /\.[cm]?js$/,
  markdown: /\.md$/,
  python: /\.py$/,
  rust: /\.rs$/,
  yaml: /\.ya?ml$/,
  file: /./,
  text: /./,
};

function hasTypes(
  file: string,
  { types, types_or: some, exclude_types: none }: JsonObject,
): boolean {
  const is = (type: string) =>
    Object.hasOwn(ENDINGS, type) ? ENDINGS[type].test(file) : file.endsWith(`.${type}`);
  return asStrings(types).every(is) && (!some || asStrings(some).some(is)) &&
    !asStrings(none).some(is);
}

const preCommit: Reader = (text, source) => {
  const config = asObject(parseYaml(text));
  const hooks = asArray(config.repos).map(asObject).flatMap(({ hooks, rev }) =>
    asArray(hooks).map((hook): JsonObject => ({ ...asObject(hook), rev }))
  );
  return hooks.map((hook): ScriptEntry => {
    const id = asString(hook.id) ?? "";
    const wanted = [config, hook].flatMap(({ files }) => patternIn(files, /(?!)/));
    const unwanted = [config, hook].flatMap(({ exclude }) => patternIn(exclude, /./));
    const args = words(hook.args ?? (hook.entry ? [] : HOOK_DEFAULTS[id]));
    return {
      script: `${asString(hook.entry) ?? quote(id)} ${args}`,
      source,
      release: releaseIn(hook.rev),
      weight: `${hook.stages}` === "manual" ? "other" : "enforced",
      folder: dirname(source),
      failsOnChange: true,
      takes: hook.pass_filenames === false
        ? undefined
        : (file) =>
          hasTypes(file, hook) && wanted.every((each) => each.test(file)) &&
          !unwanted.some((each) => each.test(file)),
    };
  });
};

const taskfile: Reader = (text, file) =>
  Object.entries(asObject(asObject(parseYaml(text)).tasks)).map(([name, body]) => {
    const { cmd, cmds = cmd ?? body, dir, env } = asObject(body);
    const script = lines(listOf(cmds).map((each) => asObject(each).cmd ?? each))
      .replace(/\{\{.{0,500}?\}\}/g, (all) => /CLI_ARGS/.test(all) ? "" : UNKNOWN);
    const place = asString(dir) ?? ".";
    return {
      ...taskEntry(file, name, script),
      folder: place.includes("{") ? undefined : join(dirname(file), place),
      env: asObject(env),
    };
  });

/** The placeholders of tox and Hatch. */
const filled = (script: string): string =>
  script.replace(/\{(?:pos)?args(?::([^{}]*))?\}/g, "$1")
    .replace(/\{(toxinidir|tox_root|root)\}/g, ".")
    .replace(/\{env_?python\}/g, "python").replace(/\{[^{}]*\}/g, () => UNKNOWN);

const toxIni: Reader = (text, file) =>
  text.replace(/\r\n?/g, "\n").split(/^(?=\[)/m).flatMap((section) => {
    const [header, name = "test"] = /^\[testenv(?::(.*))?\]/.exec(section) ?? [];
    const [, commands] = /^commands *=(.*(?:\n(?:[ \t].*)?)*)/m.exec(section) ?? [];
    // A line may start with the environments that it is for, or with a dash if it may fail.
    const script = commands?.replace(/^[ \t]*[\w!,-]+: /gm, "")
      .replace(/^[ \t]*-.*(?<!\\\n.*)/gm, "");
    return header && script ? [taskEntry(file, name, filled(script))] : [];
  });

function toxTables(tox: unknown, file: string): ScriptEntry[] {
  const { env, env_run_base: test } = asObject(tox);
  return Object.entries({ test, ...asObject(env) }).flatMap(([name, table]) =>
    asArray(asObject(table).commands).map((command) => {
      const argv = asArray(command).flatMap((word) => asObject(word).default ?? word);
      return taskEntry(file, name, asStrings(argv).map((word) => `"${filled(word)}"`).join(" "));
    })
  );
}

const pyproject: Reader = (text, file) => {
  const { tox, poe, pdm, taskipy, hatch, rye, pixi } = asObject(asObject(parseToml(text)).tool);
  const holders = [poe, pdm, taskipy, rye, pixi, ...Object.values(asObject(asObject(hatch).envs))];
  const scriptOf = (body: unknown): string => {
    const { cmd, shell, sequence, composite } = asObject(body);
    if (Array.isArray(cmd)) return words(cmd);
    const inner = cmd ?? shell ?? sequence ?? composite;
    if (inner !== undefined) return scriptOf(inner);
    return Array.isArray(body) ? body.map(scriptOf).join("\n") : asString(body) ?? "";
  };
  const named = holders.map(asObject).flatMap((it) =>
    Object.entries(asObject(it.tasks ?? it.scripts))
  );
  return named.map(([name, body]) => taskEntry(file, name, filled(scriptOf(body)))).concat(
    toxTables(tox, file),
  );
};

const nox: Reader = (text, file) =>
  text.split(/^def /m).slice(1).flatMap((body) =>
    [...body.matchAll(/\.run\(([^()]{0,2000})\)/g)].map(([, args]) => {
      const argv = args.split(",").map((each) => each.trim())
        .filter((each) => each && !/^(\w+ ?=|\*session\.posargs$)/.test(each))
        .map((each) => /^(["'])[^"']*\1$/.test(each) ? quote(each.slice(1, -1)) : UNKNOWN);
      return taskEntry(file, body.split("(", 1)[0], argv.join(" "));
    })
  );

const READERS: readonly (readonly [path: RegExp, read: Reader])[] = [
  [/^\.(github|gitea|forgejo)\/(workflows\/[^/]+|actions\/.+\/action)\.ya?ml$/, github],
  [/^\.gitlab(-ci|\/.+)\.ya?ml$/, gitlab],
  [/^\.pre-commit-config\.ya?ml$/, preCommit],
  [/(^|\/)[Tt]askfile(\.dist)?\.ya?ml$/, taskfile],
  [/(^|\/)tox\.ini$/, toxIni],
  [/(^|\/)tox\.toml$/, (text, file) => toxTables(parseToml(text), file)],
  [/(^|\/)pyproject\.toml$/, pyproject],
  [/(^|\/)noxfile\.py$/, nox],
];

/** `file` starts at the root. `read` is called only for a file of a kind that is known here. */
export function entriesIn(file: string, read: () => string | undefined): ScriptEntry[] {
  return READERS.find(([path]) => path.test(file))?.[1](read() ?? "", file) ?? [];
}
