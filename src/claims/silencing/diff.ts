export interface FileDiff {
  readonly path: string;
  readonly status: "added" | "changed" | "deleted";
  /** Each line with its mark: `+`, `-` or a space. A hunk starts with its `@@` line. */
  readonly lines: readonly string[];
}

/** Generated and minified lines are cut here, which bounds the cost of every pattern. */
const MAX_LINE_LENGTH = 400;

/** Git's unified diff, with the prefixes `a/` and `b/`. */
export function filesOfDiff(diff: string): FileDiff[] {
  return diff.split(/^diff --git .*\n/m).flatMap((part): FileDiff[] => {
    const header = /^--- "?(?:a\/)?(.*)\n\+\+\+ "?(?:b\/)?(.*)\n/m.exec(part);
    if (!header) return [];
    const [before, after] = [header[1], header[2]].map((path) => path.replace(/"?\t?$/, ""));
    const status = before === "/dev/null" ? "added" : after === "/dev/null" ? "deleted" : "changed";
    const lines = part.slice(header.index + header[0].length).split(/\r?\n/)
      .map((line) => line.slice(0, MAX_LINE_LENGTH));
    return [{ path: status === "deleted" ? before : after, status, lines }];
  });
}

export const linesMarked = ({ lines }: FileDiff, mark: "+" | "-"): string[] =>
  lines.filter((line) => line[0] === mark).map((line) => line.slice(1));

/** Of a diff with absolute paths, the files under `root`, named from there. */
export const diffWithin = (root: string, diff: string): string =>
  diff.split(/^(?=diff --git )/m).filter((part) => part.split("\n", 1)[0].includes(`/${root}/`))
    .map((part) => part.replaceAll(` a/${root}/`, " a/").replaceAll(` b/${root}/`, " b/")).join("");
