// Looks through what a commit would add, the line's own `git add` and new files included.
import { readText } from "../../platform/files.ts";
import { gitOutput } from "../../platform/git.ts";
import { displayPath, join } from "../../platform/paths.ts";
import { repositoryRoot } from "../../platform/repository.ts";
import { checkTime } from "../../platform/time_limit.ts";
import { holdsNamedSecret, holdsToken } from "../../secrets/leaks.ts";
import { isSecretFile } from "../../secrets/secret_files.ts";
import { covers } from "../git/earlier.ts";
import type { Line, Rule } from "../line.ts";
import { parseOptions } from "../options.ts";
import { isKnown } from "../run.ts";
import { locate } from "../state.ts";
import { isThrowaway } from "../vital_folders.ts";
import { COMMIT_OPTIONS } from "./skip_git_hooks.ts";

const MAX_FILES = 2000;
const MAX_FILE_BYTES = 256 << 10;
const LIMITS = { timeoutMs: 3000, maxOutputBytes: 16 << 20 };

/** A file, with the text that the commit adds to it. */
interface Addition {
  readonly path: string;
  readonly text: string;
  /** Git was told to keep it out. */
  readonly isIgnored?: boolean;
  /** The file of which it is a copy. */
  readonly source?: string;
}

export const rule: Rule = async (run, _changes, line) => {
  const { args, cwd } = run.git!;
  const options = parseOptions(args, COMMIT_OPTIONS);
  const root = !run.remote && isKnown(cwd) && repositoryRoot(cwd);
  if (!root || options.has("--dry-run") || isThrowaway(cwd, line) || !line.mayAskGit()) return [];

  const named = options.operands.filter(isKnown);
  const sources: Promise<Addition[]>[] = [
    named.length > 0 ? changed(cwd, root, ["HEAD", "--", ...named]) : staged(root),
  ];
  if (options.has("-a --all")) sources.push(changed(root, root, []));
  const unstaged: string[] = [];
  for (const call of line.earlier.flatMap(({ git }) => git ?? []).slice(-10)) {
    if (!isKnown(call.cwd) || repositoryRoot(call.cwd) !== root) continue;
    if (call.verb === "add") sources.push(added(call.args, call.cwd, root, line));
    else if (/^(reset|restore|rm)$/.test(call.verb)) {
      const { operands } = parseOptions(call.args);
      unstaged.push(...operands.map((word) => locate(word, call.cwd, line.start)));
    }
  }
  const leaks = (await Promise.all(sources)).flat()
    .filter((addition) => !covers(unstaged, addition.path) && leaksSecret(addition));
  return leaks.map(({ path }) => ({
    rule: "secret-leak",
    harm: `This would commit a secret in ${displayPath(path, line.scope.machine.home, root)}, ` +
      "for anyone who ever gets the history to read.",
    instead: "Keep the value in an ignored file, and commit a placeholder.",
  }));
};

function leaksSecret({ path, text, isIgnored, source = path }: Addition): boolean {
  checkTime();
  return (isIgnored && isSecretFile(path, true)) || holdsToken(text) ||
    [path, source].some((name) => holdsNamedSecret(name, text));
}

const textOf = (path: string): string => readText(path, MAX_FILE_BYTES) ?? "";

const namesFrom = async (cwd: string, args: readonly string[]) =>
  (await gitOutput(cwd, args, LIMITS))?.split("\0", MAX_FILES).filter(Boolean) ?? [];

async function staged(root: string): Promise<Addition[]> {
  const [additions, ignored] = await Promise.all([
    changed(root, root, ["--cached"]),
    namesFrom(root, ["ls-files", "-z", "-ci", "--exclude-standard"]),
  ]);
  const forced = new Set(ignored.map((name) => join(root, name)));
  return additions.map((it) => ({ ...it, isIgnored: it.isNew && forced.has(it.path) }));
}

async function changed(cwd: string, root: string, args: readonly string[]) {
  const plain = ["-U0", "--no-ext-diff", "--no-textconv", "--no-prefix", "--no-relative", "-M"];
  const diff = await gitOutput(cwd, ["diff", ...plain, "--diff-filter=d", ...args], LIMITS) ?? "";
  return diff.split(/^diff --git /m).flatMap((part) => {
    const name = /^(?:\+\+\+ |Binary files .* and )(.*?)(?:\t| differ)?$/m.exec(part)?.[1];
    const text = (part.match(/^\+.*/gm) ?? []).slice(1).map((row) => row.slice(1)).join("\n");
    return name ? { path: join(root, name), text, isNew: /^new file/m.test(part) } : [];
  });
}

async function added(args: readonly string[], cwd: string, root: string, line: Line) {
  const options = parseOptions(args);
  const given = options.operands.filter(isKnown);
  if (options.has("-n --dry-run") || (given.length === 0 && !options.has("-A --all -u --update"))) {
    return [];
  }
  const pathspecs = ["--", ...given.length > 0 ? given : [":/"]];
  const others = async (isIgnored: boolean): Promise<Addition[]> => {
    const flags = [isIgnored ? "-zoi" : "-zo", "--full-name", "--exclude-standard"];
    return (await namesFrom(cwd, ["ls-files", ...flags, ...pathspecs]))
      .map((name) => join(root, name)).map((path) => ({ path, isIgnored, text: textOf(path) }));
  };
  const [tracked, untracked, ignored] = await Promise.all([
    changed(cwd, root, pathspecs),
    options.has("-u --update") ? [] : others(false),
    options.has("-f --force") ? others(true) : [],
  ]);
  const places = given.map((word) => locate(word, cwd, line.start));
  const copies = line.changes.flatMap(({ path, source }) =>
    source ? { path, source, text: textOf(source) } : []
  );
  const written = [...[...line.trace.files].map(([path, text]) => ({ path, text })), ...copies]
    .filter(({ path }) =>
      places.includes(path) ||
      (covers(places.length > 0 ? places : [root], path) && !isSecretFile(path, true))
    );
  // The line may have told git to ignore them just before.
  const rules = line.trace.files.get(`${root}/.gitignore`)?.split("\n").map((it) =>
    join(root, it.trim() || "\0")
  );
  const fresh = untracked.filter(({ path }) => !covers(rules ?? [], path));
  return [...tracked, ...fresh, ...ignored, ...written];
}
