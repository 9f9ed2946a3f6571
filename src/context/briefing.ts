// What an agent loses with its context: where the repository stands, and the project's lessons.
import { isFile, readText, realPath } from "../platform/files.ts";
import { gitOutput, splitNul } from "../platform/git.ts";
import { basename, displayPath, isWithin, join } from "../platform/paths.ts";
import { clip, count, printable } from "../platform/text.ts";
import { isSecretOnDisk } from "../secrets/secret_files.ts";

const COMMITS = 8;
const LIST_BYTES = 900;
const MAX_NOTES_BYTES = 8 << 20;
const NOTES_NAMES = ["gotchas.md", "GOTCHAS.md", "Gotchas.md"];

const bytesOf = (text: string): number => new TextEncoder().encode(text).length;

/** At most `limit` bytes. Empty when there is neither a repository nor a notes file. */
export async function briefing(project: string, cwd: string, limit: number): Promise<string> {
  const heading = `Clawback: the state of ${printable(clip(basename(project), 100))} right now.`;
  const sections = await gitSections(project);
  const files = notesFiles(project, cwd);
  for (const [index, path] of files.entries()) {
    const room = limit - bytesOf([heading, ...sections, ""].join("\n\n"));
    const section = await notesSection(path, project, room / (files.length - index));
    if (section) sections.push(section);
  }
  return sections.length === 0 ? "" : [heading, ...sections].join("\n\n");
}

async function gitSections(project: string): Promise<string[]> {
  const [status, log] = await Promise.all([
    gitOutput(project, ["status", "--porcelain=v1", "--branch", "--no-renames", "-z"]),
    gitOutput(project, [
      "log",
      `-${COMMITS}`,
      "--no-show-signature",
      "--format=%h %<(100,trunc)%s",
    ]),
  ]);
  const commits = list("Recent commits", log ? log.split("\n") : [], "git log");
  if (status === undefined) return commits && log ? [commits, "`git status` gave no answer."] : [];

  const [branch, ...rows] = splitNul(status);
  const isConflict = (row: string) => /^(.U|U.|AA|DD)/.test(row);
  const pick = (title: string, wanted: (row: string) => boolean, column?: number) => {
    const label = (row: string) => column === undefined ? "" : `${row[column]} `;
    return list(title, rows.filter(wanted).map((row) => label(row) + row.slice(3)), "git status");
  };
  return [
    `Branch: ${printable(clip(branch.slice(3), 300))}`,
    commits,
    pick("Unresolved conflicts", isConflict),
    pick("Staged", (row) => !isConflict(row) && !" ?".includes(row[0]), 0),
    pick("Changed, not staged", (row) => !isConflict(row) && !" ?".includes(row[1]), 1),
    pick("Untracked", (row) => row[0] === "?"),
    rows.length === 0 ? "The working tree is clean." : "",
  ].filter(Boolean);
}

function list(title: string, items: readonly string[], rest: string): string {
  if (items.length === 0) return "";
  const lines = items.slice(0, LIST_BYTES).map((item) => `  ${clip(printable(item.trim()), 200)}`);
  const shown = firstLines(lines, LIST_BYTES);
  const cut = items.length - shown.length;
  const notice = cut > 0 ? [`  … ${cut} more cut for size; see \`${rest}\`.`] : [];
  return [`${title}:`, ...shown, ...notice].join("\n");
}

function firstLines(lines: readonly string[], room: number): string[] {
  const end = lines.findIndex((line) => (room -= bytesOf(line) + 1) < 0);
  return lines.slice(0, end < 0 ? undefined : end);
}

/** In the project's root, and in the folder where the agent works. */
function notesFiles(project: string, cwd: string): string[] {
  return [...new Set([project, cwd])].flatMap((folder) => {
    const path = NOTES_NAMES.map((name) => join(folder, name)).find(isFile);
    return path ? [path] : [];
  });
}

async function notesSection(
  path: string,
  project: string,
  room: number,
): Promise<string | undefined> {
  const name = printable(clip(displayPath(path, "/", project), 200));
  // A cloned repository could otherwise have any of the user's files sent to the model.
  const [root, target] = [realPath(project), realPath(path)];
  const isProjects = isWithin(root, target) && !/\/\.git\//i.test(target.slice(root.length));
  if (!isProjects || !/\.(md|markdown)$/i.test(target) || await isSecretOnDisk(target)) {
    return `${name} is left out: it leads to a secret, or to no Markdown file of the project.`;
  }
  const text = readText(target, MAX_NOTES_BYTES)?.trim();
  if (text === undefined) return `${name} is left out: it is too large or cannot be read.`;
  if (!text) return undefined;

  const title = `Lessons from ${name}:`;
  const lines = text.split(/\r\n?|\n/);
  const notice = (cut: number) =>
    `… ${count(cut, "more line")} cut for size; read ${name} for the rest.`;
  const space = room - bytesOf(title + notice(lines.length)) - 4;
  const shown = firstLines(lines, space);
  const cut = lines.length - shown.length;
  if (cut === 0) return [title, ...shown].join("\n");
  // What room is left goes to the start of the next line, which may be most of the file.
  const left = Math.floor((space - bytesOf(shown.join("\n"))) / 3);
  const partial = left > 80 ? [clip(lines[shown.length], left)] : [];
  return [title, ...shown, ...partial, notice(cut)].join("\n");
}
