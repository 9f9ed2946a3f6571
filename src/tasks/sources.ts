// A task's commands, as shell source, from the file that defines it or from its own banner.
import { matchesGlob } from "../platform/glob.ts";
import { asObject, asString, asStrings, parseJson } from "../platform/json.ts";
import { getNodeValue, readDocument } from "../platform/jsonc.ts";
import { ancestors, basename, join } from "../platform/paths.ts";
import type { TaskSource } from "../shell/mod.ts";

export type ReadFile = (path: string) => string | undefined;

export const SHELL_SCRIPT = /^#![^\n]{0,40}\b(?:ba|z|da|k)?sh\b/;

interface SourceFormat {
  readonly files: readonly string[];
  /** Whether the file is also looked for in the folders above. */
  readonly climbs: boolean;
  /** The words that run a task. */
  readonly call: string;
  names(text: string): string[];
  commands(text: string, task: string): string | undefined;
}

const scriptsIn = (text: string) => asObject(asObject(parseJson(text)).scripts);
const scriptNames = (text: string) => Object.keys(scriptsIn(text));
const ruleNames = (text: string) => text.match(/(?<=^@?)\w[\w-]*(?=[^:=#\n]{0,200}:(?!=))/gm) ?? [];

function denoTasks(text: string) {
  const { root } = readDocument(text);
  return asObject(asObject(root && getNodeValue(root)).tasks);
}

const FORMATS: Readonly<Record<TaskSource, SourceFormat>> = {
  package: {
    files: ["package.json"],
    climbs: true,
    call: "npm run",
    names: scriptNames,
    commands: (text, task) => asString(scriptsIn(text)[task]),
  },
  deno: {
    files: ["deno.json", "deno.jsonc"],
    climbs: true,
    call: "deno task",
    names: (text) => Object.keys(denoTasks(text)),
    commands(text, task) {
      const entry = denoTasks(text)[task];
      const { dependencies, command = entry } = asObject(entry);
      const before = asStrings(dependencies).map((name) => `deno task ${name}`);
      return inTurn([...before, ...asStrings([command])]);
    },
  },
  composer: {
    files: ["composer.json"],
    climbs: false,
    call: "composer run",
    names: scriptNames,
    commands(text, task) {
      const steps = asStrings([scriptsIn(text)[task]].flat());
      return inTurn(
        steps.map((step) => step.replace(/^@(?=php )/, "").replace(/^@/, "composer run ")),
      );
    },
  },
  make: {
    files: ["GNUmakefile", "makefile", "Makefile"],
    climbs: false,
    call: "make",
    names: ruleNames,
    commands: (text, task) => recipeOf(text, task, "make"),
  },
  just: {
    files: ["justfile", "Justfile", ".justfile"],
    climbs: true,
    call: "just",
    names: ruleNames,
    commands: (text, task) => recipeOf(text, task, "just"),
  },
};

const inTurn = (commands: readonly string[]): string | undefined =>
  commands.join(" && ") || undefined;

export function findTask(
  source: TaskSource,
  task: string,
  cwd: string,
  read: ReadFile,
): { commands: string; cwd: string } | undefined {
  const format = FORMATS[source];
  for (const folder of format.climbs ? ancestors(cwd) : [cwd]) {
    const text = format.files.map((name) => read(join(folder, name))).find(Boolean);
    if (!text) continue;
    const commands = format.commands(text, task);
    return commands === undefined ? undefined : { commands, cwd: folder };
  }
  return undefined;
}

/** All that a call of `name` runs. A package's scripts go by wildcards, and have hooks around them. */
export function tasksCalled(source: TaskSource, name: string, cwd: string, read: ReadFile) {
  const find = (task: string, isHook: boolean) =>
    [findTask(source, task, cwd, read) ?? []].flat().map((found) => ({ ...found, isHook }));
  if (source !== "package") return find(name, false);
  const wanted = name.replaceAll(":", "/");
  const names = name.includes("*")
    ? scriptNames(read(join(cwd, "package.json")) ?? "")
      .filter((each) => matchesGlob([wanted], each.replaceAll(":", "/")))
    : [name];
  return names.flatMap((each) => {
    const own = find(each, false);
    return own.length > 0
      ? [...find(`pre${each}`, true), ...own, ...find(`post${each}`, true)]
      : [];
  });
}

/** The tasks that the file at `path` defines, if it is of a kind that does. */
export function tasksIn(
  path: string,
  read: ReadFile,
): { source: TaskSource; call: string; name: string }[] {
  const source = (Object.keys(FORMATS) as TaskSource[])
    .find((each) => FORMATS[each].files.includes(basename(path)));
  if (!source) return [];
  const { call, names } = FORMATS[source];
  return names(read(path) ?? "").map((name) => ({ source, call, name }));
}

const RULE = /^@?([\w./-][^:=#]{0,200}):(?!=):?([^#;=]*)$/;
const VARIABLE = /^(?:export )?(\w+) {0,40}[:?]?= *(.*)$/;

/** Makefiles and justfiles share enough: a rule, what it depends on, and indented lines. */
function recipeOf(text: string, task: string, tool: "make" | "just"): string | undefined {
  const lines = text.replace(/\\\r?\n/g, " ").split(/\r?\n/);
  const ruleIn = (line: string) =>
    RULE.exec(line.replace(/#.*/, "").replace(/=(?:"[^"]*"|'[^']*')/g, ""));
  const start = lines.findIndex((line) => {
    const names = ruleIn(line)?.[1].trim().split(/\s+/).slice(0, tool === "just" ? 1 : undefined);
    return task ? names?.includes(task) : names && !names[0].startsWith(".");
  });
  if (start < 0) return undefined;
  const length = lines.slice(start + 1).findIndex((line) =>
    /^[^\s#]/.test(line) && !/^(?:ifn?(?:eq|def)|else|endif)\b/.test(line)
  );
  const body = lines.slice(start + 1, length < 0 ? undefined : start + 1 + length)
    .filter((line) => /^\s/.test(line)).map((line) => line.trim());

  const values = new Map<string, string>();
  for (const [, name, value] of lines.map((line) => VARIABLE.exec(line) ?? [])) {
    if (name) values.set(name, tool === "just" ? value.replace(/^["']|["']$/g, "") : value);
  }
  values.set("MAKE", "make");
  const reference = tool === "make" ? /(?<!\$)\$[({](\w+)[)}]/g : /\{\{ ?(\w+) ?\}\}/g;
  const fill = (line: string) =>
    line.replace(reference, (_, name) => values.get(name) ?? `\${${name}}`);

  const needs = (ruleIn(lines[start])?.[2] ?? "").split(/\s+/).filter((name) =>
    /^[\w-]+$/.test(name)
  );
  const steps = body[0]?.startsWith("#!") ? [body.join("\n")] : body
    .filter((line) => line && !/^@?#/.test(line))
    .map((line) => line.replace(/^[@+]*/, "").replace(/^-@?(.*)/, "$1 || true"));
  return inTurn([
    ...needs.map((name) => `${tool} ${name}`),
    ...steps.map((step) => `(${fill(fill(step)).replaceAll("$$", "$")}\n)`),
  ]);
}

/** npm, pnpm, Yarn, Bun and Deno each print a script's command before they run it. */
export function commandsInBanner(lines: readonly string[], task: string): string | undefined {
  const commands = lines.flatMap((line) => /^(?:[>$]|Task \S+) (.+)/.exec(line)?.[1] ?? [])
    .filter((command) => command !== task && !/^\S+@\S* /.test(command));
  return /^(?:[>$] |Task |yarn run v)/.test(lines[0] ?? "") ? inTurn(commands) : undefined;
}
