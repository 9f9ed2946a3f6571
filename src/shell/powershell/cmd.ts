// `cmd /c …`, which agents on Windows reach for to delete folders.
import { launch } from "../launch.ts";
import { byName } from "../options.ts";
import type { Redirect } from "../run.ts";
import { type CodeFollower, locate } from "../state.ts";
import { hasWildcard } from "../../platform/wildcard.ts";
import { environmentValue } from "./values.ts";

const EQUALS = byName({
  "rd rmdir del erase": "rm",
  "move ren rename": "mv",
  copy: "cp",
  type: "cat",
});

export const follow: CodeFollower = ({ argv, cwd: from, assignments }, position, tracer) => {
  const rest = argv.slice(argv.findIndex((word) => /^\/{1,2}[ck]$/i.test(word)) + 1);
  // Cmd takes off the quotes around the first word, unless that is a program's path.
  const isOneWord = (word: string, i: number) =>
    word.includes(" ") && (i > 0 || (rest.length > 1 && /\.(exe|bat|cmd)$/i.test(word)));
  const quoted = rest.map((word, i) => isOneWord(word, i) ? `"${word}"` : word);
  const source = quoted.join(" ")
    .replace(/%(\w+)%/g, (_, name) => environmentValue(name, tracer.start));
  if (rest.length === argv.length) return;
  let cwd = from;
  let words: string[] = [];
  let redirects: Redirect[] = [];
  let mode: Redirect["mode"] | undefined;
  for (const [token] of `${source} &`.matchAll(/"[^"]*"?|>>?(?:&\d)?|[&|]+|[^\s"&|>]+/g)) {
    const word = token.replaceAll('"', "").replaceAll("\\", "/");
    if (hasWildcard(word)) tracer.trace.globs.add(word);
    if (token[0] === ">") {
      mode = token.includes("&") ? undefined : token === ">" ? "write" : "append";
    } else if (mode) {
      redirects.push({ mode, descriptor: 1, target: word });
      mode = undefined;
    } else if (!/^[&|]/.test(token)) words.push(word);
    else {
      const [name = "", ...args] = words;
      const operands = args.filter((arg) => !/^\/[a-z]$/i.test(arg));
      const equal = EQUALS.get(name.toLowerCase());
      const flag = args.some((arg) => /^\/s$/i.test(arg)) && equal === "rm" ? "-r" : "-f";
      const command = equal ? [equal, flag, "--", ...operands] : words;
      if (/^cd$/i.test(name)) cwd = locate(operands[0] ?? ".", cwd, tracer.start);
      else launch({ argv: command, cwd, assignments, redirects, position }, tracer);
      [words, redirects] = [[], []];
    }
  }
  // Which of several commands gave the status is not traced.
  const { runs } = tracer.trace;
  if (runs.length > 1) runs.forEach((run, i) => runs[i] = { ...run, status: "sequence" });
};
