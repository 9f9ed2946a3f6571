// Answers a `find` from the disk, for a command that would change or read what it lists.
import { listDirectory, stat } from "../../platform/files.ts";
import { gitOutput } from "../../platform/git.ts";
import { basename, join, resolve } from "../../platform/paths.ts";
import { MAX_DEPTH } from "../limits.ts";
import type { Line } from "../line.ts";
import { isKnown, type Search } from "../run.ts";
import { matchesWildcard } from "../../platform/wildcard.ts";

const MAX_LISTED = 20_000;

interface FoundPath {
  /** As `find` would print it. */
  readonly shown: string;
  readonly isFolder: boolean;
  pruned?: boolean;
  printed?: boolean;
}

type Test = (entry: FoundPath) => boolean;

const VALUED =
  /^-(\w*(time|min|newer\w*|depth|name|path|regex)|x?type|size|perm|user|group|printf)$/;
/** Tests of age and owner are taken to hold: they spare nothing for certain. */
const NEVER_HOLDS = /^-(empty|false|i?regex|exec|xtype|lname|inum|samefile)$/;
const NARROWS = /^-(i?(name|path|wholename|regex)|empty|exec|xtype|lname|inum|samefile)$/;
const LITTER =
  /^(\.DS_Store|Thumbs\.db|__pycache__|node_modules|\._\*|\*~|\*\.(py[co]|sw[po]|tmp|orig|rej))$/;

/** How much of each root is listed: all but for what is excepted, some, or mere litter. */
export function breadthOf({ expression }: Search): "all" | "some" | "litter" {
  const narrowing = expression.flatMap((token, i) => {
    const isException = /^(!|-not)$/.test(expression[i - 1] ?? "") || expression[i + 1] === "*" ||
      (expression[i + 2] === "-prune" && expression[i + 3] === "-o");
    if (token === "-type" && expression[i + 1] === "l") return ["link"];
    if (token === "-size" && /^(0|\+)/.test(expression[i + 1] ?? "")) return ["size"];
    return NARROWS.test(token) && !isException
      ? [token === "-empty" ? "*~" : expression[i + 1]]
      : [];
  });
  if (narrowing.length === 0) return "all";
  return narrowing.every((pattern) => LITTER.test(pattern)) ? "litter" : "some";
}

export async function listedByGit({ cwd, git = [], keeps = Boolean }: Search): Promise<string[]> {
  const listed = isKnown(cwd) ? await gitOutput(cwd, git) : undefined;
  return listed?.split(/[\n\0]/, MAX_LISTED).filter((name) => name && keeps(name)) ?? [];
}

/** Breadth first, so that what is near the top is seen whatever the limit cuts off. */
export function listedByFind(
  { expression }: Search,
  shownRoot: string,
  root: string,
  left: Line["searchable"],
): string[] {
  const depthAfter = (option: string, fallback: number) =>
    expression.includes(option) ? Number(expression[expression.indexOf(option) + 1]) : fallback;
  const [min, max] = [depthAfter("-mindepth", 0), depthAfter("-maxdepth", Infinity)];
  const test = compile(expression.slice(0, 200));
  const printsItself = expression.some((token) => token.startsWith("-print"));
  const found: string[] = [];
  const queue = [{ below: "", depth: 0, isFolder: stat(root)?.isDirectory ?? false }];
  for (const { below, depth, isFolder } of queue) {
    const entry: FoundPath = { shown: shownRoot.replace(/\/$/, "") + below, isFolder };
    const holds = depth >= min && test(entry);
    if (printsItself ? entry.printed : holds) found.push(resolve(root, `.${below}`));
    if (!isFolder || entry.pruned || depth >= max || left.entries <= 0) continue;
    if (below.endsWith("/node_modules")) continue;
    for (const { name, isDirectory } of listDirectory(join(root, below))) {
      left.entries--;
      queue.push({ below: `${below}/${name}`, depth: depth + 1, isFolder: isDirectory });
    }
  }
  return found;
}

function compile(tokens: readonly string[]): Test {
  let at = 0;
  const alternatives = (depth: number): Test => {
    const groups: Test[][] = [[]];
    while (at < tokens.length && tokens[at] !== ")") {
      if (tokens[at] === "-o" || tokens[at] === "-or") at += Math.sign(groups.push([]));
      else groups[groups.length - 1].push(primary(depth));
    }
    at++;
    return (entry) => groups.some((group) => group.every((test) => test(entry)));
  };
  const primary = (depth: number): Test => {
    const token = tokens[at++] ?? "";
    if (depth > MAX_DEPTH) return () => false;
    if (token === "(") return alternatives(depth + 1);
    if (token !== "!" && token !== "-not") {
      return simpleTest(token, VALUED.test(token) && token !== "-depth" ? tokens[at++] ?? "" : "");
    }
    const inner = primary(depth + 1);
    return (entry) => !inner(entry);
  };
  return alternatives(0);
}

function simpleTest(token: string, value: string): Test {
  const fold = (text: string) => token[1] === "i" ? text.toLowerCase() : text;
  if (/^-i?name$/.test(token)) {
    return ({ shown }) => matchesWildcard(fold(value), fold(basename(shown)));
  }
  if (/^-i?(path|wholename)$/.test(token)) {
    return ({ shown }) => matchesWildcard(fold(value), fold(shown));
  }
  if (token === "-type") return ({ isFolder }) => value.includes(isFolder ? "d" : "f");
  if (token === "-prune") return (entry) => entry.pruned = true;
  if (token.startsWith("-print")) return (entry) => entry.printed = true;
  const holds = !NEVER_HOLDS.test(token) && !(token === "-size" && /^(0|\+)/.test(value));
  return () => holds;
}
