// What a Python project declares, in any of the files that it may use.
import { asObject, asString, asStrings } from "../../platform/json.ts";
import { linesOf } from "../diagnostics.ts";
import type { Folder } from "../folder.ts";

export const PYTHON = [".py", ".pyi"];
export const PYPROJECT = "pyproject.toml";
const REQUIREMENTS = /requirements.*\.(txt|in)$/;

/** The name at the start of a requirement, as package indexes compare names. */
function nameIn(requirement: string): string {
  return /^\s*([\w.-]*)/.exec(requirement)![1].toLowerCase().replace(/[._]/g, "-");
}

export function packageNameOf(folder: Folder): string | undefined {
  const name = folder.value(PYPROJECT, "project", "name") ??
    folder.value(PYPROJECT, "tool", "poetry", "name");
  return nameIn(asString(name) ?? "") || undefined;
}

export function dependenciesOf(folder: Folder): string[] {
  const table = (...keys: string[]) => folder.table(PYPROJECT, ...keys);
  const poetry = table("tool", "poetry");
  const lists = [
    table("project").dependencies,
    table("tool", "uv")["dev-dependencies"],
    ...Object.values(table("project", "optional-dependencies")),
    ...Object.values(table("dependency-groups")),
    ...Object.values(table("tool", "pdm", "dev-dependencies")),
    ...Object.values(table("tool", "hatch", "envs")).map((env) => asObject(env).dependencies),
  ];
  const tables = [
    poetry.dependencies,
    poetry["dev-dependencies"],
    ...Object.values(asObject(poetry.group)).map((group) => asObject(group).dependencies),
    folder.value("Pipfile", "packages"),
    folder.value("Pipfile", "dev-packages"),
  ];
  const requirements = folder.has("requirements") ? folder.at("requirements") : undefined;
  const texts = [
    ...[...folder.names].filter((it) => REQUIREMENTS.test(it)).map((name) => folder.text(name)),
    ...[...requirements?.names ?? []].map((name) => requirements?.text(name) ?? ""),
    ...Object.values(iniSection(folder.text("setup.cfg"), "options.extras_require") ?? {}),
  ];
  const quotedInSetup = folder.text("setup.py").match(/(?<=["'])[\w.-]+(?=["'<>=~[])/g) ?? [];
  return [
    ...lists.flatMap(asStrings),
    ...tables.flatMap((each) => Object.keys(asObject(each))),
    ...texts.flatMap(linesOf),
    ...quotedInSetup,
  ].map(nameIn);
}

/** Whether it pins a version of `name`, and names no place in the repository for it. */
export function usesRelease(folder: Folder, name: string): boolean {
  const pinned = [
    ...asStrings(folder.value(PYPROJECT, "project", "dependencies")),
    ...linesOf(folder.text("requirements.txt")),
  ].filter((each) => each.includes("==")).map(nameIn);
  const local = folder.lineage()
    .flatMap((each) => Object.keys(each.table(PYPROJECT, "tool", "uv", "sources")));
  return pinned.includes(name) && !local.map(nameIn).includes(name);
}

const TASK_FILES = [
  ...[".pre-commit-config.yaml", "lefthook.yml", "Makefile", "justfile", "Taskfile.yml"],
  ...["tox.ini", PYPROJECT],
];

/** Whether a line of the folder's git hooks or task runners matches, other than in a comment. */
export function tasksMatch(folder: Folder, pattern: RegExp): boolean {
  return TASK_FILES.flatMap((name) => linesOf(folder.text(name)))
    .some((line) => pattern.test(line.split("#", 1)[0]));
}

/** For `Tool.section`: a table of pyproject.toml. */
export function toolTable(name: string): (folder: Folder) => string | undefined {
  return (folder) => folder.value(PYPROJECT, "tool", name) ? PYPROJECT : undefined;
}

/** The keys of one section of an INI file. Undefined when it has no such section. */
export function iniSection(text: string, name: string): Record<string, string> | undefined {
  const lines = linesOf(text).filter((line) => !/^\s*([#;]|$)/.test(line));
  const start = lines.findIndex((line) => line.trim() === `[${name}]`);
  if (start < 0) return undefined;
  const section: Record<string, string> = {};
  let key = "";
  for (const line of lines.slice(start + 1)) {
    if (line.startsWith("[")) break;
    const [, name, value] = /^([\w-]+)\s*[=:](.*)$/.exec(line) ?? [];
    if (name) section[key = name.replaceAll("-", "_")] = value;
    else section[key] += `\n${line}`;
  }
  return section;
}
