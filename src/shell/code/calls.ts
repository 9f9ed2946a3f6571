// The library calls that touch files or start programs, each as the command that does the same.
import { dirname, expandHome } from "../../platform/paths.ts";
import { launch } from "../launch.ts";
import { DOWNLOADED, isKnown, type Redirect, UNKNOWN } from "../run.ts";
import {
  type Interpreter,
  locate,
  newShell,
  type Position,
  startingValue,
  type Tracer,
} from "../state.ts";
import { OPAQUE_VALUE, type Semantics, type Value } from "./evaluate.ts";

/** What a file function is called on: a module, or nothing where it was imported by name. */
const FILE_MODULE =
  /^(|_?fsp?|fse|fs[-\w]*|.*promises|os(\.path)?|dotenv|shutil|io|codecs|Deno|Bun|File|FileUtils|IO|Dir)$/;
const PROCESS_MODULE = /^(|os|subprocess|sp|cp|child_?[pP]rocess|Kernel)$/;

const REMOVES_TREE = /^(rmtree|remove_tree|rm_rf|rm_r|rimraf|emptyDir)$/;
const REMOVES = /^(rm|rm_f|rmdir|remove|unlink|delete)$/;
const WRITES =
  /^(write(File|TextFile|_text|_bytes)?|outputFile|file_put_contents|createWriteStream|truncate)$/;
const READS = /^(read(File|TextFile|_text|_bytes)?|file_get_contents|createReadStream)$/;
const STARTS =
  /^(system|popen|Popen|run|call|check_call|check_output|getoutput|exec|execFile|spawn|shell_exec)$/;

/** `given` is the code's own list of arguments, which starts with the code. */
export function semanticsFor(
  run: Interpreter,
  given: readonly string[],
  position: Position,
  tracer: Tracer,
): Semantics {
  const { start } = tracer;
  const { assignments } = run;
  let { cwd } = run;
  const tested = new Set<string>();
  const command = (argv: string[], redirects: Redirect[] = []): Value => {
    launch({ argv, cwd, assignments, redirects, position }, tracer);
    return OPAQUE_VALUE;
  };
  const open = (target: string, mode: Redirect["mode"], text?: string) =>
    command([], [{ mode, descriptor: mode === "read" ? 0 : 1, target, text }]);
  const variable = (name: string) => assignments.get(name) ?? startingValue(name, start) ?? UNKNOWN;

  function parentOf(text: string): string {
    return isKnown(text) && text.includes("/") ? dirname(text) : UNKNOWN;
  }

  function pathValue(name: string, method: string, texts: string[], receiver: Value) {
    const path = (text: string): Value => ({ text, isPath: true });
    if (/^(Pure|Posix)?Path$/.test(method)) return path(texts.join("/") || ".");
    if (/^(home|homedir)$/.test(method)) return path(start.home);
    if (/^(cwd|getcwd)$/.test(method)) return path(cwd);
    if (/getenv$|(environ|env)\.get$/.test(name)) return { text: variable(texts[0] ?? "") };
    if (method === "dirname") return path(parentOf(texts[0] ?? UNKNOWN));
    const parts = receiver.isPath ? [receiver.text, ...texts] : texts;
    if (/^expand(user|_path)$/.test(method)) return path(expandHome(parts[0] ?? "", start.home));
    if (
      /^(str|String|abspath|realpath|absolute|joinpath)$/.test(method) ||
      (/^(join|resolve)$/.test(method) &&
        (receiver.isPath || /^((.*\.)?path\.|File\.)?\w+$/.test(name)))
    ) {
      return path(parts.join("/") || UNKNOWN);
    }
    return undefined;
  }

  function fileCall(method: string, args: readonly Value[]): Value | undefined {
    const [first = UNKNOWN, second = UNKNOWN] = args.map(({ text }) => text);
    const options = args.flatMap((arg) => arg.items ?? arg);
    const option = (wanted: string) => options.find(({ key }) => key === wanted);
    if (REMOVES_TREE.test(method)) return command(["rm", "-r", "--", first]);
    if (REMOVES.test(method)) {
      return command(["rm", option("recursive") ? "-r" : "-f", "--", first]);
    }
    if (/^(rename|replace|move|mv)$/.test(method)) return command(["mv", "--", first, second]);
    if (/^(copy|copy2|copy[fF]ile|copytree|cp)$/.test(method)) {
      // Code that has asked whether the target is there copies only if it is not.
      return command(["cp", tested.has(second) ? "-rn" : "-r", "--", first, second]);
    }
    if (/^(exists|isfile|is_file|file_exists)$/.test(method)) tested.add(first);
    if (/^(set_key|unset_key)$/.test(method)) return open(first, "append");
    if (method === "appendFile") return open(first, "append", second);
    if (WRITES.test(method)) return open(first, "write", second);
    if (READS.test(method)) return open(first, "read");

    if (method !== "open" && method !== "fopen") return undefined;
    // Perl: `open(F, ">name")` and `open(F, ">", "name")`.
    const [, arrows, name] = /^(>>?|<) ?(.*)/.exec(second) ?? [];
    if (arrows) return open(name || (args[2]?.text ?? UNKNOWN), arrows === "<" ? "read" : "write");
    const mode = option("mode")?.text ?? (args[1]?.key ? "r" : second);
    return open(first, /^[rb]*[wax+]/.test(mode) ? "write" : "read");
  }

  function startProgram([first = OPAQUE_VALUE, ...rest]: readonly Value[]): Value {
    const named = rest.flatMap((arg) => arg.items ?? arg).find(({ key, name }) =>
      (key ?? name) === "cwd"
    );
    const folder = named ? locate(named.text, cwd, start) : cwd;
    const list = rest[0]?.items?.every(({ key }) => !key) ? [first, ...rest[0].items] : first.items;
    if (!list) tracer.script(first.text, newShell(folder, assignments), position);
    else {
      const argv = list.map(({ text }) => text);
      launch({ argv, cwd: folder, assignments, redirects: [], position }, tracer);
    }
    return OPAQUE_VALUE;
  }

  return {
    constant(name, owner) {
      if (owner?.isPath && name.endsWith(".parent")) {
        return { text: parentOf(owner.text), isPath: true };
      }
      const index = /^(?:sys|process)\.argv\.([1-9])$/.exec(name)?.[1];
      if (index) return { text: given[Number(index)] ?? UNKNOWN };
      if (name === "__dirname" && given.length > 0) return { text: cwd };
      const key = /(?:\benv|environ|ENV)\.(\w+)$/.exec(name)?.[1];
      return { text: key ? variable(key) : name === "Dir.home" ? start.home : UNKNOWN };
    },
    call(name, args, receiver) {
      const cut = name.lastIndexOf(".");
      const owner = cut < 0 ? "" : name.slice(0, cut) || "?";
      const method = name.slice(cut + 1).replace(/Sync$/, "");
      const texts = args.map(({ text }) => text);
      if (/^(require|import|__import__)$/.test(name)) {
        return { text: UNKNOWN, name: texts[0]?.replace(/^node:/, "").replace("/", ".") };
      }
      if (method === "urlopen" || name === "requests.get") return { text: DOWNLOADED };
      if (receiver.text === DOWNLOADED) return { text: DOWNLOADED };
      if (method === "split" && args.length <= +(name === "shlex.split")) {
        const words = (texts[0] ?? receiver.text).split(" ", 100);
        return { text: UNKNOWN, items: words.map((text) => ({ text })) };
      }
      if (method === "chdir") cwd = locate(texts[0] ?? UNKNOWN, cwd, start);
      const path = pathValue(name, method, texts, receiver);
      if (path) return path;
      if (receiver.isPath && cut >= 0) {
        // `replace` is far more often the string's method, which takes two arguments.
        const isTextual = method === "replace" && args.length > 1;
        return isTextual ? OPAQUE_VALUE : fileCall(method, [receiver, ...args]) ?? OPAQUE_VALUE;
      }
      // A bare name this common is as likely to be the script's own function.
      if (/^(run|call|write|read|remove|delete|replace|move|copy)$/.test(name)) return OPAQUE_VALUE;
      if (STARTS.test(method) && PROCESS_MODULE.test(owner)) return startProgram(args);
      return (FILE_MODULE.test(owner) ? fileCall(method, args) : undefined) ?? OPAQUE_VALUE;
    },
  };
}
