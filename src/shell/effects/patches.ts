// The files that a patch would change, in the `apply_patch` format or as a unified diff.
import { patchChanges } from "../../hosts/patch.ts";
import { parseOptions } from "../options.ts";
import { type Effect, isKnown, type Run, UNKNOWN } from "../run.ts";
import { locate, type Tracer } from "../state.ts";

const MAX_PATCH_BYTES = 8 << 20;

export function patchedBy(run: Run, { start, trace }: Tracer): Effect[] {
  if (!/^(apply_?patch|patch|git)$/.test(run.program)) return [];
  const call = run.git;
  const cwd = call?.cwd ?? run.cwd;
  if (!isKnown(cwd) || (call && call.verb !== "apply")) return [];
  const at = (name: string) => locate(name, cwd, start);
  const textOf = (name: string = UNKNOWN) =>
    trace.files.get(at(name)) ?? start.disk?.read(at(name), MAX_PATCH_BYTES);
  const input = run.stdin === UNKNOWN
    ? textOf(run.redirects.find(({ mode }) => mode === "read")?.target)
    : run.stdin;
  if (run.program.startsWith("apply")) {
    return patchChanges(run.argv[1] ?? input ?? "", cwd).filter(({ path }) => isKnown(path))
      .map(({ path, operation, rewrite }) => ({ kind: operation, word: path, rewrite }));
  }

  const options = parseOptions(call?.args ?? run.argv.slice(1), "-p -i --input -d -o --exclude");
  if (options.has("--check --dry-run --stat --numstat --cached --exclude -d")) return [];
  const output = options.value("-o");
  if (output) return [{ kind: "write", word: at(output) }];
  const [first, second] = options.operands;
  const file = call ? first : options.value("-i --input") ?? second;
  const diff = (file && file !== "-" ? textOf(file) : input) ?? "";
  const script = diff.split("\n").filter((row) => /^[-+](?![-+]{2} )/.test(row)).join("\n");
  if (!call && first) return [{ kind: "write", word: at(first), script }];
  const strip = Number(options.value("-p") ?? (call ? 1 : 0));
  return [...diff.matchAll(/^--- ([^\t\r\n]+).*\r?\n\+\+\+ ([^\t\r\n]+)/gm)].map(([, from, to]) => {
    const deletes = to === "/dev/null";
    const word = at((deletes ? from : to).split("/").slice(strip).join("/"));
    return { kind: deletes ? "delete" : "write", word, script };
  });
}
