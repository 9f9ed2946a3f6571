// The remote's branches that a push would change.
import { gitOutput } from "../../platform/git.ts";
import { parseOptions } from "../options.ts";
import { type GitCall, isKnown } from "../run.ts";
import { pushOptions } from "./call.ts";

const shortName = (ref: string): string => ref.replace(/^(refs\/)?heads\//, "");

/** `earlier` are the line's calls of git before this one, which have not run yet. */
export async function destinationsOf(
  push: GitCall,
  earlier: readonly GitCall[],
): Promise<string[]> {
  const { verb, args, cwd, settings } = push;
  if (verb === "subtree") return args.includes("push") ? [shortName(args[args.length - 1])] : [];
  const options = pushOptions(args);
  if (verb !== "push" || options.has("-n --dry-run")) return [];
  const ask = async (...words: string[]) =>
    (await gitOutput(cwd, [
      ...settings.filter((it) => /^(push|remote|branch)\./.test(it)).flatMap((it) => ["-c", it]),
      ...words,
    ]))?.split("\n").filter(Boolean) ?? [];
  const config = (key: string) => ask("config", "--get-all", key);
  const branches = () => ask("for-each-ref", "--format=%(refname:lstrip=2)", "refs/heads");
  if (options.has("--all --branches --mirror")) return branches();

  const current = earlier.filter((call) => call.cwd === cwd).map(branchEntered).findLast(Boolean) ??
    (await ask("symbolic-ref", "--short", "HEAD"))[0];
  const [remote = "origin", ...given] = options.operands;
  const [style] = (await config("push.default")).slice(-1);
  const configured = await config(`remote.${remote}.push`);
  const byDefault = options.has("--tags") ? [] : [style === "matching" ? ":" : current ?? "HEAD"];
  const refspecs = [given, configured, byDefault].find(({ length }) => length > 0) ?? [];

  const destinations = refspecs.map(async (refspec): Promise<string[]> => {
    const [source, target] = refspec.replace(/^\+/, "").split(":").map(shortName);
    if (source === "" && target === "") return branches();
    if (source.includes("*")) {
      const [before, after] = source.split("*");
      return (await branches()).filter((name) => name.startsWith(before) && name.endsWith(after))
        .map((name) => name.slice(before.length, name.length - after.length))
        .map((starred) => (target ?? source).replace("*", () => starred));
    }
    const name = target ?? source;
    // As in `git push origin "$(git branch --show-current)"`.
    if (!isKnown(name) || name === "HEAD" || name === "@") return current ? [current] : [];
    const followsUpstream = target === undefined && /^(upstream|tracking)$/.test(style);
    const upstream = followsUpstream ? await config(`branch.${name}.merge`) : [];
    return upstream.length > 0 ? upstream.map(shortName) : [name];
  });
  return (await Promise.all(destinations)).flat().filter((name) => !name.startsWith("refs/"));
}

function branchEntered({ verb, args }: GitCall): string | undefined {
  const options = parseOptions(args, verb === "branch" ? "" : "-b -B -c -C --create --orphan");
  const { operands } = options;
  if (verb === "branch") {
    return options.has("-m -M") && operands.length === 1 ? operands[0] : undefined;
  }
  if (verb !== "checkout" && verb !== "switch") return undefined;
  const isOfFiles = args.includes("--") || operands.length !== 1 ||
    /^\.|\.[a-z]{1,4}$/.test(operands[0]);
  return options.value("-b -B -c -C --create --orphan") ?? (isOfFiles ? undefined : operands[0]);
}
