// Git as a program that answers or throws.
import { git, splitNul } from "../platform/git.ts";
import { clip } from "../platform/text.ts";

interface Setup {
  /** Those that go before a command. */
  flagsFor(args: readonly string[]): readonly string[] | Promise<readonly string[]>;
  readonly env: Readonly<Record<string, string>>;
  timeoutMs(): number;
}

interface Input {
  /** A file to use in place of the repository's index. */
  readonly index?: string;
  /** A list is written as git reads it: with `-z` its items end in NUL, and else in a line end. */
  readonly stdin?: string | readonly string[];
}

export class Git {
  constructor(private readonly cwd: string, private readonly setup: Setup) {}

  /** What it printed. */
  async text(args: readonly string[], { index, stdin }: Input = {}): Promise<string> {
    const { flagsFor, env, timeoutMs } = this.setup;
    const end = args.includes("-z") ? "\0" : "\n";
    const flags = ["-c", "core.hooksPath=/dev/null", ...await flagsFor(args)];
    const result = await git(this.cwd, [...flags, ...args], {
      env: index ? { ...env, GIT_INDEX_FILE: index } : env,
      stdin: typeof stdin === "object" ? stdin.map((item) => item + end).join("") : stdin,
      timeoutMs: timeoutMs(),
      maxOutputBytes: 256 << 20,
    });
    if (result.kind !== "exited") throw new Error(`git ${result.problem}`);
    if (result.code === 0) return result.stdout;
    const lines = result.stderr.trim().split("\n");
    const cause = lines.find((line) => line.startsWith("fatal:")) ?? lines.at(-1)!;
    throw new Error(`git failed (${clip(index ? cause.replace(index, "index") : cause, 200)})`);
  }

  /** The lines that it printed, or with `-z` the fields. */
  async rows(args: readonly string[], input?: Input): Promise<string[]> {
    const text = await this.text(args, input);
    return args.includes("-z") ? splitNul(text) : text.split("\n").filter(Boolean);
  }

  /** The one id or name that it printed. */
  async word(args: readonly string[], input?: Input): Promise<string> {
    return (await this.text(args, input)).trim();
  }

  /** As `word`, for a question to which git says no by failing. */
  answer(...args: string[]): Promise<string | undefined> {
    return this.word(args).catch(() => undefined);
  }
}

export const commitNamed = (git: Git, name: string): Promise<string | undefined> =>
  git.answer("rev-parse", "--verify", "--quiet", "--end-of-options", `${name}^{commit}`);

export const isAncestor = async (git: Git, earlier: string, later: string): Promise<boolean> =>
  await git.answer("merge-base", "--is-ancestor", earlier, later) !== undefined;

/** By id, the sizes of those of `ids` that are there. */
export async function sizesOf(git: Git, ids: readonly string[]): Promise<Map<string, number>> {
  const question = ["cat-file", "--batch-check=%(objectname) %(objectsize)", "--buffer"];
  const listing = ids.length > 0 ? await git.text(question, { stdin: ids }) : "";
  return new Map([...listing.matchAll(/^(\w+) (\d+)$/gm)].map(([, id, size]) => [id, +size]));
}
