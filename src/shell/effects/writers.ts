// The programs that change the files named in their arguments.
import { basename } from "../../platform/paths.ts";
import { byName, parseOptions } from "../options.ts";
import type { Effect, Run } from "../run.ts";
import { locate } from "../state.ts";
import { each, type EffectReader, writesTo } from "./effect.ts";

/** A filter that builds a new object, and so drops every member that it does not name. */
const KEEPS_ONLY = /^\s*\{[^]*\}\s*$/;

/** What a filter was told to do, without the files that it was given. */
export function scriptOf(run: Run | undefined): string {
  const words: string[] = [];
  for (let stage = run; stage && words.length < 100; stage = stage.upstream) {
    if (stage.code) return stage.code;
    const { program, argv } = stage;
    const dropsHooks = program === "jq" && !argv.includes("-n") &&
      argv.some((word) => KEEPS_ONLY.test(word) && !word.includes("hooks"));
    if (dropsHooks) words.push("del(.hooks)");
    words.push(...stage.argv.slice(0, 100).filter((word) => !/^[\w./~:-]+\.\w+$/.test(word)));
  }
  return words.join(" ");
}

const remove: EffectReader = (args) => {
  const options = parseOptions(args, "", { abbreviated: "--recursive" });
  if (options.has("--help --version")) return [];
  return each("delete", options.operands, { recursive: options.has("-r -R --recursive") });
};

const transfer: EffectReader = (args, { program }) => {
  const owners = program === "install" ? " -m --mode -o --owner -g --group" : "";
  const options = parseOptions(args, `-t --target-directory -S --suffix${owners}`);
  if (program === "install" && options.has("-d")) return each("touch", options.operands);
  const folder = options.value("-t --target-directory");
  const sources = [...options.operands];
  const word = folder ?? (program === "ln" && sources.length === 1 ? "." : sources.pop());
  if (word === undefined || sources.length === 0) return [];
  const recursive = program.endsWith("mv") || options.has("-r -R -a --recursive --archive");
  const into = folder ? "always" : options.has("-T --no-target-directory") ? "never" : undefined;
  const keepsExisting = options.has("-n --no-clobber") || options.value("--update") === "none";
  return [
    ...each("read", sources, { recursive }),
    ...program.endsWith("mv") ? each("move", sources, { recursive }) : [],
    { kind: "write", word, sources, into, keepsExisting },
  ];
};

const isLocal = (word: string): boolean => !/^[^/]{2,}:/.test(word);

const sync: EffectReader = (args, { program }) => {
  const valued = program === "scp"
    ? "-i -P -o -F -J"
    : "-e --rsh --exclude --include --filter -f --exclude-from --files-from";
  const options = parseOptions(args, valued);
  const sources = options.operands.slice(0, -1);
  const word = options.operands.at(-1);
  if (!word || sources.length === 0 || options.has("-n --dry-run --list-only")) return [];
  const effects = each("read", sources.filter(isLocal), { recursive: true });
  if (!isLocal(word)) return effects;
  // With exceptions, mirroring into the current folder is how a project is brought up to date.
  const isUpdate = options.has("--exclude --exclude-from") && /^\.\/?$/.test(word);
  const deletes = args.some((arg) => arg.startsWith("--del")) && !isUpdate &&
    sources.some((source) => /\/\.?$/.test(source));
  if (deletes) effects.push({ kind: "delete", word: `${word}/`, recursive: true });
  const named = sources.filter((source) => !source.endsWith("/"));
  const keepsExisting = options.has("--ignore-existing");
  return [...effects, { kind: "write", word, sources: named, keepsExisting }];
};

const sed: EffectReader = (args) => {
  const inPlace = /^(-[nErsuz]*[iI]|--in-place)/;
  if (!args.some((arg) => inPlace.test(arg))) return [];
  // On macOS the suffix of the backup is an argument of its own.
  const isSuffix = (arg: string, i: number) =>
    args[i - 1] === "-i" && /^(\.\w+)?$/.test(arg) && i < args.length - 1;
  const rest = args.filter((arg, i) => !inPlace.test(arg) && !isSuffix(arg, i));
  return editInPlace(rest, "-e --expression -f --file");
};

function editInPlace(args: readonly string[], scriptOptions: string, valued = ""): Effect[] {
  const options = parseOptions(args, `${scriptOptions} ${valued}`);
  const scripts = options.values(scriptOptions);
  const files = options.operands.slice(scripts.length > 0 ? 0 : 1);
  return each("write", files, { script: scripts.join("\n") || options.operands[0] });
}

const perl: EffectReader = (args) => {
  const inPlace = /^-[0-9alnpw]*i/;
  if (!args.some((arg) => inPlace.test(arg))) return [];
  return editInPlace(args.filter((arg) => !inPlace.test(arg)), "-e -E");
};

const permissions: EffectReader = (args) => {
  const isMode = (arg: string) => /^-[rwxXst]+$/.test(arg);
  const options = parseOptions(args.filter((arg) => !isMode(arg)), "-m");
  const hasMode = args.some(isMode) || options.has("--reference -m");
  const recursive = options.has("-R --recursive");
  return each("permissions", options.operands.slice(hasMode ? 0 : 1), { recursive });
};

const curl: EffectReader = (args) => {
  const { has, values, operands } = parseOptions(args, "-o --output -H -d -X -u");
  const keepsName = has("-O --remote-name") && !has("--output-dir");
  const urls = operands.filter((word) => keepsName && word.includes("://"));
  return each("write", [...values("-o --output"), ...urls.map((url) => basename(url))]);
};

const awk: EffectReader = (args) => {
  if (args.includes("inplace")) return editInPlace(args, "-f", "-i -v -F");
  const [script = ""] = parseOptions(args, "-v -F").operands;
  const printed = script.slice(0, 2000).matchAll(/\bprintf?\b[^;}>]{0,200}>>? ?"([^"]+)"\s*[;}]/g);
  return each("write", [...printed].map(([, name]) => name));
};

const operands =
  (kind: Effect["kind"], valued = "", rest?: Partial<Effect>): EffectReader => (args) =>
    each(kind, parseOptions(args, valued).operands, rest);

const updates = (manifest: string): EffectReader => ([verb = ""]) =>
  /^(i|install|add|get|mod|rm|remove|uninstall|up|update|upgrade|version|pkg)$/.test(verb)
    ? each("update", [manifest])
    : [];

/** With no file named, a formatter works on the current folder. */
const formats = (writes: (args: readonly string[]) => boolean): EffectReader => (args) => {
  if (!writes(args)) return [];
  const valued =
    "--config --config-path --ignore-path --log-level --exclude --ext --select --edition";
  const named = parseOptions(args, valued).operands
    .filter((word) => !/^(check|format|fmt|lint|\d+)$/.test(word));
  return each("update", named.length > 0 ? named : ["."]);
};

const given = (option: RegExp) => (args: readonly string[]) => args.some((arg) => option.test(arg));
const unlessChecking = (args: readonly string[]) =>
  !given(/^(--(check(-only)?|diff|help|version)|-)$/)(args);

const git: EffectReader = (_args, run, start) => {
  const { verb, args, cwd } = run.git!;
  const at = (word: string) => cwd === run.cwd ? word : locate(word, cwd, start);
  const options = parseOptions(args, "--output");
  if (/^(diff|log|show|archive)$/.test(verb)) {
    return each("write", options.values("--output").map(at));
  }
  if (!/^(rm|mv)$/.test(verb) || options.has("--cached -n --dry-run")) return [];
  const words = options.operands.map(at);
  if (verb === "rm") return each("delete", words, { takesTracked: options.has("-r") });
  const sources = words.slice(0, -1);
  const moves = each("move", sources, { takesTracked: true });
  return [...moves, ...each("write", words.slice(-1), { sources })];
};

export const WRITERS: ReadonlyMap<string, EffectReader> = byName<EffectReader>({
  "rm grm srm": remove,
  unlink: operands("delete"),
  "rimraf del-cli trash trash-put": operands("delete", "", { recursive: true }),
  "cp gcp mv gmv ln install": transfer,
  "rsync scp": sync,
  "sed gsed": sed,
  "perl ruby": perl,
  "awk gawk": awk,
  "yq dasel": (args) =>
    args.some((arg) => /^(-i|--in-?place)$/.test(arg))
      ? editInPlace(args.filter((arg) => !/^(e|eval)$/.test(arg)), "--expression")
      : [],
  sd: (args) => each("write", parseOptions(args).operands.slice(2), { script: `s/${args[0]}` }),
  "tee sponge": (args, { stdin, upstream }) => {
    const options = parseOptions(args);
    const append = options.has("-a --append");
    return each("write", options.operands, { text: stdin, append, script: scriptOf(upstream) });
  },
  truncate: operands("write", "-s --size -r --reference", { text: "" }),
  shred: operands("write", "-n --iterations -s --size", { text: "" }),
  "ed ex vi vim nvim nano": (args, { stdin }) => {
    const options = parseOptions(args.filter((arg) => arg[0] !== "+"), "-c -u --cmd");
    const script = [stdin ?? "", ...args].join("\n");
    return options.has("-R") ? [] : each("write", options.operands, { script });
  },
  "dos2unix unix2dos": operands("write"),
  "gzip bzip2 xz": (args) => {
    const options = parseOptions(args);
    return options.has("-c -k -l -t --stdout --keep") ? [] : each("move", options.operands);
  },
  dd: (args) => [
    ...each("read", args.filter((arg) => arg.startsWith("if=")).map((arg) => arg.slice(3))),
    ...each("write", args.filter((arg) => arg.startsWith("of=")).map((arg) => arg.slice(3))),
  ],
  curl,
  "sort gpg age iconv base64": writesTo("-o --output"),
  "uniq xxd": (args) => each("write", parseOptions(args, "-f -s -w -l -c -g").operands.slice(1)),
  wget: writesTo("-O --output-document"),
  openssl: writesTo("-out"),
  "touch mkdir": operands("touch", "-m -d -t -r"),
  "chmod chown chgrp setfacl chattr": permissions,
  "npm pnpm yarn bun": updates("package.json"),
  cargo: updates("Cargo.toml"),
  "uv poetry": updates("pyproject.toml"),
  go: updates("go.mod"),
  "prettier biome eslint gofmt goimports clang-format": formats(
    given(/^(-[wi]|--(write|fix|apply))$/),
  ),
  "black isort rustfmt": formats(unlessChecking),
  ruff: formats((args) => args[0] === "format" ? unlessChecking(args) : args.includes("--fix")),
  git,
});
