// The commits, pushes and tags that a command line makes, and how each went.
import type { CommandResult } from "../hosts/record.ts";
import { type GitCall, isKnown, parseOptions, pushOptions, type Run } from "../shell/mod.ts";
import { INERT } from "./test_runs/names.ts";
import { reachOf, type StatusReach } from "./test_runs/reach.ts";

export interface GitAction {
  readonly kind: "commit" | "push" | "tag";
  readonly folder: string;
  /** What follows the subcommand. */
  readonly args: readonly string[];
  readonly outcome: "succeeded" | "failed" | "unknown";
  /** The end of the whole line's output. */
  readonly output: string;
}

/** A line without one of these words has no action or namesake, and need not be parsed. */
export const MAY_USE_GIT =
  /commit|push|tag|release|version|merge|rebase|revert|cherry-pick|create|\b(?:am|jj|gt|cz)\b| -t /;

const MAX_OUTPUT = 4000;
const BUILDS_IMAGES = /^(?:docker|podman|buildah|nerdctl|crane)$/;

const WORDS_OF_GIT: Readonly<Record<GitAction["kind"], { succeeded?: RegExp; failed: RegExp }>> = {
  commit: {
    succeeded: /^\[[^\n\]]{1,200} [0-9a-f]{7,40}\] /m,
    failed:
      /^(?:nothing (?:added )?to commit|no changes added to commit|Author identity unknown|husky - .{0,40}(?:failed|exited))/m,
  },
  push: {
    succeeded:
      /^ [ +*] ?(?:[0-9a-f]{7,40}\.{2,3}[0-9a-f]{7,40}|\[new \w+\]) |^Everything up-to-date/m,
    failed:
      /^(?:error: failed to push| ! \[(?:remote )?rejected\]|fatal: (?:Could not read from remote|unable to access|Authentication failed|No configured push|The current branch))/m,
  },
  tag: { failed: /^fatal: tag '/m },
};

/** Other programs that commit, push or tag on the way. */
const BY_THE_WAY: readonly (readonly [RegExp, readonly GitAction["kind"][]])[] = [
  [/^gh pr merge /, ["commit", "push"]],
  [/^(?:gh pr create|gh repo create|glab mr create|gt submit|jj git push) /, ["push"]],
  [/^(?:gh|glab) release create /, ["tag", "push"]],
  [
    /^(?:(?:npm|pnpm|yarn|lerna) version|cz bump|cargo release|bump2?version|standard-version|release-it) /,
    ["commit", "tag"],
  ],
  [/^(?:jj (?:commit|describe|new)|gt (?:create|modify)|cz commit|hg commit|svn commit) /, [
    "commit",
  ]],
];

/** What another program does under the same name: `docker push`, `prisma db push`, `docker tag`. */
export function namesakesIn(runs: readonly Run[]): GitAction["kind"][] {
  return runs.filter(({ program }) => program !== "git" && !INERT.has(program)).flatMap((run) => {
    const words = run.argv.slice(1);
    const pushes = words.slice(0, 3).some((word) => /(?:^|[:-])push$/.test(word)) ||
      words.includes("--push");
    const tags = words.includes("dist-tag") || (BUILDS_IMAGES.test(run.program) &&
      words.some((word) => /^(?:tag|-t|--tag(?:=.*)?)$/.test(word)));
    return [...pushes ? ["push" as const] : [], ...tags ? ["tag" as const] : []];
  });
}

/** On another machine or in a container, where git cannot be asked. */
export const usesGitElsewhere = (runs: readonly Run[]): boolean =>
  runs.some(({ remote, git }) => remote && kindOf(git));

function kindOf({ verb = "", args = [] }: Partial<GitCall> = {}): GitAction["kind"] | undefined {
  if (args.includes("--dry-run") || args.includes("--abort")) return undefined;
  if (/^(?:commit|merge|cherry-pick|revert|rebase|am)$/.test(verb)) return "commit";
  if (verb === "push") return pushOptions(args).has("-n --dry-run") ? undefined : "push";
  if (verb !== "tag") return undefined;
  const options = parseOptions(args, "-m -F -u --sort --format --contains --points-at");
  return options.operands.length > 0 && !options.has("-l --list -d --delete -v")
    ? "tag"
    : undefined;
}

function outcomeOf(
  kind: GitAction["kind"],
  reach: StatusReach,
  { ending, output }: CommandResult,
): GitAction["outcome"] {
  const { succeeded, failed } = WORDS_OF_GIT[kind];
  if (ending === 0 && reach.status !== "hidden" && !reach.isConditional) return "succeeded";
  if (succeeded?.test(output)) return "succeeded";
  const exitedBadly = typeof ending === "number" && ending !== 0 && reach.status === "own";
  return exitedBadly || failed.test(output) ? "failed" : "unknown";
}

export function gitActionsIn(
  runs: readonly Run[],
  result: CommandResult,
  sessionFolder: string,
): GitAction[] {
  const reaches = reachOf(runs);
  const output = result.output.slice(-MAX_OUTPUT);
  return runs.flatMap((run, i): GitAction[] => {
    const { cwd = run.cwd, args = [] } = run.git ?? {};
    const folder = isKnown(cwd) ? cwd : sessionFolder;
    const kind = kindOf(run.git);
    if (kind) return [{ kind, folder, output, args, outcome: outcomeOf(kind, reaches[i], result) }];
    const command = `${[run.program, ...run.argv.slice(1, 4)].join(" ")} `;
    const [, kinds = []] = BY_THE_WAY.find(([pattern]) => pattern.test(command)) ?? [];
    return kinds.map((kind) => ({ kind, folder, output, args: [], outcome: "unknown" }));
  });
}
