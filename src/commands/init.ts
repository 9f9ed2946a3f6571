import type { Command } from "../cli/command.ts";
import { print } from "../cli/terminal.ts";
import { PROJECT_FILE } from "../config/model.ts";
import { escapeGlob } from "../config/patterns.ts";
import { gitOutput } from "../platform/git.ts";
import { displayPath, join } from "../platform/paths.ts";
import { printable } from "../platform/text.ts";
import { projectOf } from "../protection/scope.ts";

const MIGRATIONS = /^(?:[^/]+\/){0,6}?(?:[Mm]igrations?|db\/migrate|alembic\/versions|drizzle)\//;
/** Migrations are numbered or dated, unlike the code that runs them. */
const NUMBERED = /^(?:versions\/)?(?:[VvU_]|Version)?\d/;
const MAX_FOLDERS = 10;

async function mainBranch(root: string): Promise<string | undefined> {
  const remote = await gitOutput(root, ["symbolic-ref", "--short", "refs/remotes/origin/HEAD"]);
  if (remote) return remote.slice("origin/".length);
  const usual = ["main", "master", "trunk"].map((name) => `refs/heads/${name}`);
  const found = await gitOutput(root, ["for-each-ref", "--format=%(refname:short)", ...usual]);
  return found?.split("\n")[0] || await gitOutput(root, ["symbolic-ref", "--short", "HEAD"]);
}

/** As patterns. A tool's own index in such a folder, like drizzle's `meta`, stays free. */
async function migrationPatterns(root: string): Promise<string[]> {
  const files = (await gitOutput(root, ["ls-files", "-z"]))?.split("\0") ?? [];
  const patterns = files.flatMap((file) => {
    const folder = MIGRATIONS.exec(file)?.[0];
    const start = folder && NUMBERED.exec(file.slice(folder.length))?.[0];
    return start ? `/${escapeGlob(folder)}${start.slice(0, -1)}[0-9]*` : [];
  });
  return [...new Set(patterns)].slice(0, MAX_FOLDERS);
}

/** With nothing found, the line is an example in a comment. */
function list(key: string, found: readonly string[], example: string): string {
  const items = (found.length > 0 ? found : [example]).map((item) => JSON.stringify(item));
  return `${found.length > 0 ? "" : "// "}"${key}": [${items.join(", ")}],`;
}

async function textFor(root: string): Promise<string> {
  const [branch, migrations] = await Promise.all([mainBranch(root), migrationPatterns(root)]);
  return `// The team's settings for Clawback. "clawback config" shows what is in force.
{
  "version": 1,

  // A push to one of these is put to the user.
  ${list("protectedBranches", branch ? [branch] : [], "main")}
  // New files may be added here, but those that exist cannot change.
  ${list("frozenPaths", migrations, "/db/migrations/")}
  // The agent may not change these at all, nor run these.
  ${list("protectedPaths", [], "/deploy/")}
  ${list("deniedCommands", [], "terraform apply")}

  // What loosens a rule or runs a command holds once each member has run "clawback trust".
  ${list("allowedPaths", [], ".env.test")}
  // "timeouts": { "typecheck": 120 },
  // "extraChecks": [{ "name": "unit", "command": ["make", "test"] }],
}
`;
}

export const command: Command = {
  summary: `Write a ${PROJECT_FILE} that fits this project, for the team to commit`,
  async run({ machine, cwd }) {
    const root = projectOf(cwd);
    const path = join(root, PROJECT_FILE);
    const shown = printable(displayPath(path, machine.home, cwd));
    try {
      Deno.writeTextFileSync(path, await textFor(root), { createNew: true });
    } catch (error) {
      if (!(error instanceof Deno.errors.AlreadyExists)) throw error;
      throw new Error(`${shown} already exists, and is left as it is.`);
    }
    print(`Wrote ${shown}. Read it, change what does not fit, and commit it.`);
    return 0;
  },
};
