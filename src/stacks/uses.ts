// How a project's own scripts and workflows run a tool: where, on what, and how strictly.
import { exists } from "../platform/files.ts";
import { matchesGlob, splitGlob } from "../platform/glob.ts";
import { isWithin, relative, resolve } from "../platform/paths.ts";
import { matchesWildcard } from "../platform/wildcard.ts";
import type { Folder } from "./folder.ts";
import type { Repository } from "./repository.ts";
import type { Checker, PassedOption, Tool, ToolUsage, Use } from "./tool.ts";

/** Text that the reader of the scripts could not know. */
const UNKNOWN = "\0";
const SCRIPT = /\.([cm]?[jt]s|php)$/;
const ALL_BELOW = /\/\.\.\.$/;
const ONLY_INFORMS = / (--help|--version) /;

const known = new WeakMap<Repository, Map<Tool, Use[]>>();

export function usesOf(tool: Tool, repository: Repository): Use[] {
  const byTool = known.get(repository) ?? new Map<Tool, Use[]>();
  known.set(repository, byTool);
  if (!byTool.has(tool)) byTool.set(tool, readUses(tool, repository));
  return byTool.get(tool)!;
}

function readUses(tool: Tool, { root, commands }: Repository): Use[] {
  const calls: readonly ToolUsage[] = tool.calls ?? [{ commands: [tool.name] }];
  const rewrites: { job: string; use: Use }[] = [];
  return commands.flatMap(({ argv, env, takes, ...command }): Use[] => {
    const starts = (words: string) => words.split(" ").every((word, i) => argv[i] === word);
    const call = calls.find(({ commands }) => commands.some(starts));
    if (!call) return [];
    const args = argv.slice(call.commands.find(starts)!.split(" ").length);
    const line = ` ${[...env, ...args].join(" ")} `;
    if (ONLY_INFORMS.test(line) || call.unless?.test(line)) return [];

    const moved = call.movesTo?.exec(line)?.[1] ?? ".";
    const cwd = root.at(command.folder ?? ".").at(moved);
    const isPlaced = command.folder !== undefined && !moved.includes(UNKNOWN) &&
      isWithin(root.path, cwd.path);
    const folder = isPlaced ? cwd.relativePath : undefined;
    const { options, operands, isExact } = readArguments(args, call, cwd);
    const hasUnknownPaths = operands.some((word) => word.includes(UNKNOWN));
    const named = call.takesPaths && !hasUnknownPaths
      ? operands.flatMap((word) =>
        pathOf(word.replace(ALL_BELOW, ""), cwd, /[*?{]/.test(word)) ?? []
      )
      : [];
    const globs = named.map((path) => path.replace(/([?@])\(([^()]*)\)/g, asBraces));
    const paths = named.length > 0 ? globs : [cwd.relativePath];
    // What it was meant for is not there, and the rest of its folder is not held to it.
    const isAimless = call.takesPaths && named.length === 0 && !hasUnknownPaths && !takes &&
      operands.some((word) => !word.startsWith("!"));
    const counts = isExact && !isAimless && command.weight !== "tolerated";
    const strict = counts ? call.strict?.exec(line) : undefined;
    const use: Use = {
      source: command.source,
      release: command.release,
      program: argv[0],
      weight: command.weight,
      folder,
      options: command.weight === "tolerated" ? options.filter(({ isPath }) => isPath) : options,
      paths,
      namesPaths: named.length > 0,
      hasUnknownPaths,
      allowedWarnings: strict ? Number(strict[1] ?? 0) : undefined,
      verifies: counts && Boolean(command.failsOnChange || call.verifies?.test(line)),
      takes,
    };
    // A check cannot fail on a file that its job has just formatted.
    const job = `${command.source} ${command.job}`;
    const earlier = command.failsOnChange ? [] : rewrites.filter((each) => each.job === job);
    if (call.verifies && !call.verifies.test(line)) rewrites.push({ job, use });
    const isUntouched = (file: string) => !earlier.some((each) => covers(each.use, file));
    return [use.verifies && earlier.length > 0 ? { ...use, takes: isUntouched } : use];
  });
}

const asBraces = (_: string, kind: string, choices: string): string =>
  `{${kind === "?" ? "," : ""}${choices.replaceAll("|", ",")}}`;

/** From the root. Undefined for a word that names nothing in the tree. */
function pathOf(word: string, cwd: Folder, isGlob: boolean): string | undefined {
  const path = resolve(cwd.path, word);
  const isThere = isWithin(cwd.root.path, path) && !word.startsWith("!") &&
    (isGlob || exists(path));
  return isThere ? relative(cwd.root.path, path) : undefined;
}

/** `isExact` is false when an option that changes the findings could not be handed on. */
function readArguments(args: readonly string[], call: ToolUsage, cwd: Folder) {
  const valued = call.valued?.split(" ").map((name) => `${name}=`) ?? [];
  const passed = call.passed?.split(" ") ?? [];
  const declared = (name: string) =>
    [...passed, ...valued].find((each) => matchesWildcard(each.split("=")[0], name));
  const [options, operands]: [PassedOption[], string[]] = [[], []];
  let isExact = true;
  for (let i = 0; i < args.length; i++) {
    if (!args[i].startsWith("-")) {
      operands.push(args[i]);
      continue;
    }
    const isJoined = !declared(args[i].split("=")[0]) &&
      declared(args[i].slice(0, 2))?.includes("=");
    const [name, attached] = isJoined
      ? [args[i].slice(0, 2), args[i].slice(2)]
      : args[i].split(/=(.*)/s);
    const entry = declared(name) ?? "";
    const isFollowed = entry.includes("=") || /^(true|false)$/.test(args[i + 1]);
    const given = attached ?? (isFollowed ? args[++i] ?? "" : undefined);
    if (!passed.includes(entry)) continue;
    const isPath = entry.endsWith("@") && !call.setting?.test(given ?? "");
    const value = isPath ? pathOf(given ?? "", cwd, false) : given;
    const isRefused = isPath ? value === undefined || SCRIPT.test(value) : value?.startsWith("-");
    if (isRefused || (name + value).includes(UNKNOWN)) isExact = false;
    else options.push({ name, value, isPath, isAttached: attached !== undefined && !isJoined });
  }
  return { options, operands, isExact };
}

/** The options as arguments, for a tool that runs in the folder at `from`. */
export function flagsOf(use: Use | undefined, from: string = ""): string[] {
  return (use?.options ?? []).flatMap(({ name, value, isPath, isAttached }) => {
    const spelled = isPath ? `./${relative(`/${from}`, `/${value}`)}` : value;
    return spelled === undefined ? name : isAttached ? `${name}=${spelled}` : [name, spelled];
  });
}

/** The same for two uses that would find the same in one file. */
export const mannerOf = (use: Use | undefined): string =>
  [...flagsOf(use), ...use?.allowedWarnings === undefined ? [] : [`<=${use.allowedWarnings}`]]
    .join(" ");

export const covers = ({ paths, takes }: Use, file: string): boolean =>
  (takes?.(file) ?? true) &&
  paths.some((path) => !path || isWithin(path, file) || matchesGlob([path, `${path}/**`], file));

/** A use on `file` that shows the project to have chosen the tool. */
export const usualUseOn = (file: string, tool: Tool, repository: Repository): Use | undefined =>
  usesOf(tool, repository).find((use) =>
    use.folder !== undefined && covers(use, file) && /enforced|usual/.test(use.weight)
  );

/** The folders, or files, from which a use reaches down. */
export const startsOf = ({ paths }: Use, root: Folder): Folder[] =>
  paths.map((path) =>
    root.at(/[*?{]/.test(path) ? splitGlob(path.replace("{", "*")).base || "." : path)
  );

const WEIGHTS: readonly Use["weight"][] = ["enforced", "usual", "other", "tolerated"];
const MAX_MANNERS = 3;

/** Of several uses for the same code, those that the project holds itself to, one for each manner. */
export function bindingUses(uses: readonly Use[]): Use[] {
  const weight = WEIGHTS.find((each) => uses.some((use) => use.weight === each));
  const manners = [...Map.groupBy(uses.filter((use) => use.weight === weight), mannerOf).values()]
    .map((same): Use => ({
      ...same[0],
      paths: [...new Set(same.flatMap(({ paths }) => paths))],
      namesPaths: same.every(({ namesPaths }) => namesPaths),
      takes: same.every(({ takes }) => takes)
        ? (file) => same.some(({ takes }) => takes?.(file))
        : undefined,
    }));
  // Scripts that nothing calls may be experiments, so only the plainest of them counts.
  if (weight !== "enforced" && weight !== "usual") {
    return manners.sort((a, b) => mannerOf(a).length - mannerOf(b).length).slice(0, 1);
  }
  const isOutdone = (use: Use) =>
    use.allowedWarnings === undefined &&
    manners.some((other) =>
      other.allowedWarnings !== undefined && `${flagsOf(other)}` === `${flagsOf(use)}` &&
      use.paths.every((path) => covers(other, path))
    );
  return manners.filter((use) => !isOutdone(use)).slice(0, MAX_MANNERS);
}

/** Whether the errors of a run in a file are those that it was made for. */
export const reports = (use: Use, { role }: Checker, file: string): boolean =>
  use.weight === "unasked" || role === "lint" ? covers(use, file) : use.takes?.(file) ?? true;

/** A use that the project does not have, for files that it leaves unchecked. */
export const unaskedUse = (
  paths: readonly string[],
  options: readonly PassedOption[] = [],
): Use => ({
  source: "",
  weight: "unasked",
  options,
  paths,
  namesPaths: true,
});
