// Git ignores some files that a checker reads. They are the same on both sides of the comparison,
// so when they are stale, missing or newly generated, an error that rests on one proves nothing.
import { exists, modifiedAt, readText } from "../../platform/files.ts";
import { ignoredPaths } from "../../platform/git.ts";
import { basename, dirname, isWithin, join, relative, resolve } from "../../platform/paths.ts";
import { count } from "../../platform/text.ts";
import type { Work } from "../../snapshots/mod.ts";
import { isDependencyFolder, isOutputFolder, isSourceFile } from "../../stacks/languages.ts";
import {
  type Check,
  type Diagnostic,
  Folder,
  type Import,
  importsOf,
  sourcesIn,
} from "../../stacks/mod.ts";
import { commandToRegenerate } from "./regenerate.ts";

const MAX_FILES = 200;
const MAX_REEXPORTS = 200;
const MISSING_CONFIG = /^(?:Cannot read file '(.+)'|File '(.+)' not found)\.$/;
/** Errors that missing options and declarations do not cause. */
const TYPE_MISMATCH = /^TS(2322|2345|2554|2555)$/;
/** An unused `@ts-expect-error`, which is about the line below it. */
const UNUSED_DIRECTIVE = "TS2578";
/** What follows anywhere in a file once an import that is missing has become `any`. */
const FOR_WANT_OF_TYPES =
  /^(TS(2578|70\d\d|2347|18046)|unused-ignore|no-any-return|untyped-decorator)$/;
/** The rules of linters that follow imports. */
const FOLLOWS_IMPORTS = /no-unsafe|unresolved|import[-\w]*\/(named|default|namespace)|^typecheck$/;

/**
 * Of `fresh`, the errors among `all` that the baseline does not have, those that stand whatever the
 * generated files hold. The problem completes the sentence "<tool> …".
 */
export async function setAsideGenerated<T extends Diagnostic>(
  check: Check,
  work: Work,
  all: readonly Diagnostic[],
  fresh: readonly T[],
): Promise<{ errors: readonly T[]; problem?: string }> {
  const { root, comparison } = work;
  // Without a snapshot, the whole project may lie in a folder that git ignores.
  if (!comparison) return { errors: fresh };
  const tree = new Folder(root);
  const followsImports = ({ code }: Diagnostic) =>
    check.role !== "lint" || FOLLOWS_IMPORTS.test(code);
  const files = [...new Set([...fresh, ...all].filter(followsImports).map(({ file }) => file))]
    .filter(Boolean).slice(0, MAX_FILES);
  const imports = new Map(files.map((file) => [file, withTargets(resolve(root, file), tree)]));
  const configs = all.flatMap(({ message, file }) => {
    const name = MISSING_CONFIG.exec(message)?.slice(1).find(Boolean);
    return name ? resolve(name.startsWith("./") ? dirname(join(root, file)) : root, name) : [];
  });
  const ignored = await ignoredAmong(root, [
    ...all.map(({ file }) => resolve(root, file)),
    ...configs,
    ...[...imports.values()].flat().flatMap(({ targets }) => targets),
  ]);
  for (const { path } of work.files) ignored.delete(join(root, path));
  if (ignored.size === 0) return { errors: fresh };

  const removed = work.files.map(({ oldPath }) => join(root, oldPath).replace(/\.\w+$/, ""));
  const restsOn = (error: Diagnostic): string[] =>
    (followsImports(error) && imports.get(error.file) || [])
      .filter(({ stems }) => !stems.some((stem) => removed.includes(stem)))
      .flatMap((each) => {
        const generated = each.targets.filter((path) => ignored.has(path));
        if (generated.length > 0 && concerns(error, each, root)) return generated;
        return FOR_WANT_OF_TYPES.test(error.code) ? generated.filter((path) => !exists(path)) : [];
      });
  const missingConfig = configs.find((path) => ignored.has(path));
  const culpritOf = (error: Diagnostic): string | undefined => {
    const path = resolve(root, error.file);
    if (ignored.has(path)) return path;
    const isSyntax = error.hides && !MISSING_CONFIG.test(error.message) && isSourceFile(path);
    if (missingConfig && !isSyntax && !TYPE_MISMATCH.test(error.code)) return missingConfig;
    return restsOn(error).find((generated) =>
      !exists(generated) || isStale(generated, error, work, tree)
    );
  };

  const culprits = fresh.map(culpritOf);
  const errors = fresh.filter((_, i) => !culprits[i]);
  const culprit = culprits.find(Boolean) ?? missingConfig;
  if (culprit) {
    const state = exists(culprit) ? "out of date" : "missing";
    // The name of a missing source is only a guess, so what the import says is shown.
    const shown = exists(culprit)
      ? culprit
      : culprit.replace(/(\/index|\/a|\/a\.pb)?\.(ts|py|go)$/, "");
    const command = commandToRegenerate(culprit, tree);
    const step = command ? `Run \`${command}\`` : "Generate it anew";
    const problem = `needs the generated ${relative(root, shown)}, which is ${state}. ${step}`;
    return { errors, problem };
  }

  const changed = [...work.files.map(({ path }) => path), ...work.regenerated ?? []];
  const since = changed.reduce(
    (first, file) => Math.min(first, modifiedAt(join(root, file)) || first),
    Infinity,
  );
  const isOld = (error: Diagnostic) =>
    !fresh.some(({ file, line }) => file === error.file && line === error.line);
  const doubted = all.filter(isOld).flatMap((error) => {
    const regenerated = restsOn(error).find((path) => modifiedAt(path) >= since);
    return regenerated ? [{ error, regenerated }] : [];
  });
  if (doubted.length === 0) return { errors };
  const [{ error, regenerated }] = doubted;
  const problem = `reports ${count(doubted.length, "error")}, as at ${error.file}:${error.line}, ` +
    `that may be old, or may come from the regenerated ${relative(root, regenerated)}`;
  return { errors, problem };
}

/** A file's imports, each with all that it may take names from. */
function withTargets(path: string, tree: Folder): (Import & { targets: string[] })[] {
  return (importsOf(path, tree) ?? []).map((each) => {
    const targets = new Set([...each.files, ...each.expected]);
    for (const target of targets) {
      const handsOn = !target.endsWith(".py") || basename(target) === "__init__.py";
      for (const next of targets.size < MAX_REEXPORTS && handsOn && importsOf(target, tree) || []) {
        if (next.isReexport) [...next.files, ...next.expected].forEach((file) => targets.add(file));
      }
    }
    return { ...each, targets: [...targets] };
  });
}

async function ignoredAmong(root: string, paths: readonly string[]): Promise<Set<string>> {
  const inside = [...new Set(paths)].filter((path) => path !== root && isWithin(root, path));
  // Git refuses a path behind a link, as in node_modules.
  const isInstalled = (path: string) => relative(root, path).split("/").some(isDependencyFolder);
  const asked = inside.filter((path) => !isInstalled(path)).map((path) => relative(root, path));
  const listed = await ignoredPaths(root, asked);
  return new Set([
    ...listed.map((file) => resolve(root, file)),
    ...inside.filter((path) => path.includes("/node_modules/.prisma/")),
  ]);
}

const wordsIn = (text: string): string[] => text.match(/[A-Za-z_$][\w$]*/g) ?? [];
const indentOf = (line: string): number => line.search(/\S|$/);

/** Whether the error is on the import, or in a statement that uses what came from it. */
function concerns(
  { file, line: at, code }: Diagnostic,
  { lines: [first, last], names }: Import,
  root: string,
) {
  const line = code === UNUSED_DIRECTIVE ? at + 1 : at;
  if (line >= first && line <= last) return true;
  const lines = (readText(resolve(root, file)) ?? "").split("\n", line).map((text) =>
    text.slice(0, 500)
  );
  const derived = new Set(names);
  const usesOne = (text: string) => wordsIn(text).some((word) => derived.has(word));
  for (const text of lines.slice(last, -1).filter(usesOne)) {
    const target = /^(.*?)(?::=|(?<![=!<>])=(?![=>]))/.exec(text)?.[1] ?? "";
    const assigned = target.replace(/\b(export|const|let|var|type)\b|:.*/g, "");
    const typed = [...text.matchAll(/(\w+)\??:? +\*?([\w$]+)/g)].filter(([all, , type]) =>
      derived.has(type) && (all.includes(":") || file.endsWith(".go"))
    );
    for (const name of [...wordsIn(assigned), ...typed.map(([, name]) => name)]) {
      derived.add(name);
    }
  }
  // An argument or a link of a chain belongs to the less indented line that opens it.
  let statement = lines.at(-1) ?? "";
  let inner = statement;
  for (const text of lines.slice(0, -1).reverse()) {
    if (!text.trim() || indentOf(text) >= indentOf(inner)) continue;
    if (!/([([]|[(:,=] ?\{)\s*$/.test(text) && !inner.trim().startsWith(".")) break;
    statement += ` ${inner = text}`;
  }
  return usesOne(statement);
}

/** Whether something that it may be made from is newer. */
function isStale(generated: string, error: Diagnostic, { root, files }: Work, tree: Folder) {
  const time = modifiedAt(generated);
  const others = files.filter(({ path }) => path !== error.file && !/\.mdx?$/.test(path));
  const steps = relative(root, generated).split("/");
  const output = steps.findIndex((step) =>
    /^(lib|es|esm|cjs)$/.test(step) || step[0] !== "." && isOutputFolder(step)
  );
  if (output >= 0) {
    const home = tree.at(steps.slice(0, output).join("/"));
    const sources = home.has("src")
      ? [...sourcesIn(join(home.path, "src"), [""])]
      : others.map(({ path }) => join(root, path)).filter((path) => isWithin(home.path, path));
    return sources.some((path) => path !== join(root, error.file) && modifiedAt(path) > time);
  }
  const quoted = error.message.match(/(?<=['"])[\w$]+(?=['"])/)?.[0];
  return others.some(({ path, status }) => {
    if (status === "deleted" || status === "renamed") return true;
    const text = () => readText(join(root, path)) ?? "";
    const mayBeInput = !isSourceFile(path) ||
      (quoted && text().includes(quoted) && !text().includes(basename(generated).split(".")[0]));
    return modifiedAt(join(root, path)) > time && mayBeInput;
  });
}
