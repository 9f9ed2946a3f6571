// Whose a `.env` is decides what may be done to it.
import { exists, listDirectory, readText } from "../platform/files.ts";
import { gitOutput } from "../platform/git.ts";
import { basename, dirname, join } from "../platform/paths.ts";
import type { Denial } from "./denial.ts";
import { isMadeBySession } from "./losses/owners.ts";
import { isScratch } from "./places.ts";
import type { Scope } from "./scope.ts";
import { isEnvTemplate, type Write, type WriteTarget } from "./write_rules.ts";

const instead = "Put a placeholder in .env.example, and tell the user which value to set.";

export async function judgeEnvFile(
  { path, key, shown }: WriteTarget,
  write: Write,
  scope: Scope,
): Promise<Denial | undefined> {
  if (isScratch(path, scope)) return undefined;
  const folder = dirname(path);
  // Some systems take other spellings for the same file.
  const file = [path, join(folder, basename(key))].find(exists);
  if (!file) {
    if (write.operation === "delete" || isTemplatesText(write.rewrite?.(""), folder)) return;
    const harm = `This would create ${shown}, whose settings take effect unseen by git.`;
    return { rule: "env-file", level: "ask", harm, instead };
  }
  const git = (...args: string[]) =>
    gitOutput(folder, [...args, "--", `:(literal)${basename(file)}`]);
  if (!await git("ls-files")) {
    if (await isMadeBySession(file, scope.custody)) return undefined;
    const harm = `${shown} holds local settings and secrets, which git cannot bring back.`;
    return { rule: "env-file", harm, instead };
  }
  const isChanged = await git("status", "--porcelain") !== "";
  if (isChanged && (await scope.custody?.authorsOf([file], "HEAD"))?.[0] === "agent") return;
  const harm = `${shown} is committed, so a change to its settings reaches everyone.` +
    (isChanged ? " It also holds the user's uncommitted changes." : "");
  return { rule: "env-file", level: "ask", harm, instead, undoable: isChanged ? false : undefined };
}

function isTemplatesText(text: string | undefined, folder: string): boolean {
  return text !== undefined &&
    listDirectory(folder).some(({ name }) =>
      name.includes("env") && isEnvTemplate(`.${name}`) &&
      readText(join(folder, name))?.trim() === text.trim()
    );
}
