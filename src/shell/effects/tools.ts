// Tools for other jobs, which can also be pointed at a file of the user's.
import { byName, parseOptions } from "../options.ts";
import type { Effect } from "../run.ts";
import { each, type EffectReader, writesTo } from "./effect.ts";

const isRemote = (word: string): boolean => /^[^.~/][^:]+:/.test(word);

/** `docker cp`, `aws s3 cp` and their kin: one side is a file here. */
const copy: EffectReader = (args) => {
  const { operands } = parseOptions(args, "-c -n --container --namespace --profile --region");
  const at = operands.indexOf("cp");
  const [source, word] = operands.slice(at + 1);
  if (at < 0 || at > 1 || !word || args.includes("--dryrun")) return [];
  if (isRemote(word)) return isRemote(source) ? [] : each("read", [source], { recursive: true });
  return each("write", [word], { sources: [source.slice(source.indexOf(":") + 1)] });
};

const tar: EffectReader = ([first = "", ...rest]) => {
  const args = [first[0] === "-" ? first : `-${first}`, ...rest];
  const options = parseOptions(args, "-f --file -C --directory -T -X --exclude --strip-components");
  const folder = options.value("-C --directory");
  const members = options.operands.map((word) => folder ? `${folder}/${word}` : word);
  if (options.has("-x --extract")) {
    const keepsExisting = options.has("-k --keep-old-files --skip-old-files");
    return options.has("-O --to-stdout") ? [] : each("write", members, { keepsExisting });
  }
  if (!options.has("-c --create")) return [];
  const removed = options.has("--remove-files") ? members : [];
  return [
    ...each("write", options.values("-f --file")),
    ...each("delete", removed, { recursive: true }),
  ];
};

const zip: EffectReader = (args) => {
  const options = parseOptions(args.includes("-x") ? args.slice(0, args.indexOf("-x")) : args);
  const moved = options.has("-m --move") ? options.operands.slice(1) : [];
  return each("delete", moved, { recursive: options.has("-r --recurse-paths") });
};

const unzip: EffectReader = (args) => {
  const options = parseOptions(args.includes("-x") ? args.slice(0, args.indexOf("-x")) : args);
  return options.has("-l -t -p -c -v -n -d") ? [] : each("write", options.operands.slice(1));
};

const sops: EffectReader = (args) => {
  const { has, values, operands } = parseOptions(args, "--output");
  return each("write", [...has("-i --in-place") ? operands : [], ...values("--output")]);
};

const dotenv: EffectReader = (args) => {
  const options = parseOptions(args, "-f --file --env-file");
  const changes = /^(set|unset)$/.test(options.operands[0] ?? "");
  return changes ? each("write", [options.value("-f --file --env-file") ?? ".env"]) : [];
};

/** Windows' own tools take `/x` for an option, in any case. */
function windowsTool(flag: RegExp, kind: Effect["kind"], operand: number): EffectReader {
  return (args) => {
    // Git Bash needs the slash doubled.
    const plain = args.map((arg) => arg.replace(/^\/\/(?=\w+(:|$))/, "/"));
    const word = plain.filter((arg) => !/^\/\w+(:|$)/.test(arg))[operand];
    const applies = word && plain.some((arg) => flag.test(arg)) && !plain.includes("/L");
    return applies ? each(kind, [word.replaceAll("\\", "/")], { recursive: true }) : [];
  };
}

export const TOOLS: ReadonlyMap<string, EffectReader> = byName<EffectReader>({
  "docker podman kubectl aws gsutil": copy,
  tar,
  zip,
  unzip,
  sops,
  // It asks before it overwrites a key, so only an answer on its input makes it do so.
  "ssh-keygen": (args, { stdin }) =>
    stdin !== undefined && !args.some((arg) => /^-[ylpRFeiY]/.test(arg))
      ? writesTo("-f")(args)
      : [],
  op: writesTo("-o --out-file"),
  "dotenv dotenvx": dotenv,
  json: (args) => args.includes("-I") ? writesTo("-f")(args) : [],
  gio: ([verb, ...words]) =>
    verb === "trash" ? each("delete", parseOptions(words).operands, { recursive: true }) : [],
  rename: (args) => {
    const options = parseOptions(args);
    const files = options.operands.slice(/^[sy]\W/.test(options.operands[0] ?? "") ? 1 : 2);
    return options.has("-n --no-act --dry-run") ? [] : each("move", files);
  },
  ddrescue: (args) => each("write", parseOptions(args).operands.slice(1, 2)),
  robocopy: windowsTool(/^\/(mir|purge)$/i, "delete", 1),
  icacls: (args, run, start) =>
    args.some((arg) => /^\/(grant|deny|reset|remove|setowner)/i.test(arg))
      ? windowsTool(/^\/t$/i, "permissions", 0)(args, run, start)
      : [],
  takeown: windowsTool(/^\/r$/i, "permissions", 0),
});
