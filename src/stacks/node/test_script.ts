// How a package's own script calls its test runner.
import { asString } from "../../platform/json.ts";
import type { Folder } from "../folder.ts";

const WORD = /(?:"[^"]*"|'[^']*'|[^\s"'])+/g;
/** Suites that are kept apart for their needs, and scripts that never end. */
const SPECIAL = /e2e|integration|browser|live|smoke|bench|watch|debug|update/;

export interface TestScript {
  readonly env: Readonly<Record<string, string>>;
  /** What follows the runner's name. */
  readonly args: readonly string[];
}

const scriptsOf = (folder: Folder) => folder.table("package.json", "scripts");

/** The first call that matches `call` among the test scripts, the shortest name first. */
export function scriptCalling(
  call: RegExp,
  folder: Folder,
  scripts = scriptsOf(folder),
): TestScript | undefined {
  const command = Object.keys(scripts).filter((name) => /test|unit|spec/.test(name))
    .filter((name) => !SPECIAL.test(name)).sort((a, b) => a.length - b.length)
    .flatMap((name) => asString(scripts[name])?.split(/&&|\|\||[;|]/) ?? [])
    .find((each) => call.test(each));
  if (command === undefined) return undefined;
  const { index, 0: name } = call.exec(command)!;
  const wordsOf = (text: string) =>
    (text.match(WORD) ?? []).map((word) => word.replace(/(["'])(.*?)\1/g, "$2"));
  const settings = wordsOf(command.slice(0, index)).flatMap((word) => {
    const [, variable, value] = /^(\w+)=([^$`]*)$/.exec(word) ?? [];
    if (word === "--experimental-vm-modules") return [["NODE_OPTIONS", word]];
    return variable ? [[variable, value]] : [];
  });
  return { env: Object.fromEntries(settings), args: wordsOf(command.slice(index + name.length)) };
}

/** The script's options that match `valued`, with their values, and those that match `plain`. */
export function optionsOf(script: TestScript | undefined, valued: RegExp, plain: RegExp): string[] {
  return (script?.args ?? []).filter((word, i, words) =>
    valued.test(word.split("=")[0]) || plain.test(word) ||
    (i > 0 && !words[i - 1].includes("=") && valued.test(words[i - 1]))
  );
}

/** The words that give a command the script's variables. */
export function withVariables(script: TestScript | undefined): string[] {
  const settings = Object.entries(script?.env ?? {}).map((pair) => pair.join("="));
  return settings.length > 0 ? ["env", ...settings] : [];
}

export function buildsFirst(folder: Folder): boolean {
  const { pretest = "", test = "" } = scriptsOf(folder);
  const before = `${pretest} ${String(test).split("&&").slice(0, -1)}`;
  return /\b(build|compile|generate|codegen)\b|\btsc\b(?!.*--noEmit)/.test(before);
}
