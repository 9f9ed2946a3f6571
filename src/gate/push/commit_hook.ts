// A linter or formatter that runs at each commit either mends what it finds, or refuses the commit.
import { isFile, readObject, readText, stat } from "../../platform/files.ts";
import { gitOutput } from "../../platform/git.ts";
import { basename, resolve } from "../../platform/paths.ts";
import { pathsIn } from "../../snapshots/mod.ts";

/** By the runner that a hook names, the files that say what it runs. */
const SETTINGS: readonly (readonly [runner: RegExp, files: RegExp])[] = [
  [/(lint|nano)-staged/, /^\.?(lint-?staged|nano-staged)/],
  [/pre_commit|prek/, /^\.pre-commit-config\./],
  [/lefthook/, /^\.?lefthook\./],
];

/** The text of the installed pre-commit hook and of its settings. Empty when there is none. */
export async function commitHookText(root: string): Promise<string> {
  const named = await gitOutput(root, ["rev-parse", "--git-path", "hooks/pre-commit"]);
  const hook = resolve(root, named ?? "");
  if (!isFile(hook) || Deno.build.os !== "windows" && !(stat(hook)!.mode! & 0o111)) return "";
  // Husky's own script only starts the one in the folder above.
  const scripts = new Set([hook, hook.replace("/_/pre-commit", "/pre-commit")]);
  const script = [...scripts].map((path) => readText(path)?.replace(/^\s*#.*/gm, "")).join("\n");
  const settings = SETTINGS.filter(([runner]) => runner.test(script)).flatMap(([runner, files]) => [
    ...pathsIn(root).filter((path) => files.test(basename(path))).map((path) => readText(path)),
    JSON.stringify(readObject(`${root}/package.json`)[runner.exec(script)![0]]),
  ]);
  return [script, ...settings].join("\n");
}
