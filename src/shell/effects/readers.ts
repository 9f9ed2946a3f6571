// The files whose contents a program would show or carry off.
import { nameSet, parseOptions } from "../options.ts";
import type { Effect, Run } from "../run.ts";
import { each } from "./effect.ts";

const VIEWERS = nameSet(
  "cat tac head tail less more most bat batcat nl od xxd hexdump strings base64 base32 cut sort " +
    "uniq rev fold paste column diff cmp comm view vi vim nvim nano emacs code open source . gzip " +
    "zcat openssl gpg pbcopy xclip dd iconv",
);
const ARCHIVERS = nameSet("tar zip 7z cpio");
const SCRIPTED = nameSet("sed gsed awk gawk jq yq perl grep egrep fgrep rg ag ack");
const SEARCH_OPTIONS = "-e --regexp -f -A -B -C -m -g --glob --include --exclude -t --type";

export function readsOf({ program, argv }: Run): Effect[] {
  const args = argv.slice(1);
  if (VIEWERS.has(program)) return each("read", parseOptions(args).operands);
  if (program === "git" && args.includes("--no-index")) {
    return each("read", parseOptions(args).operands.slice(1), { recursive: true });
  }
  if (ARCHIVERS.has(program)) {
    const options = parseOptions(args, "-C --exclude");
    const folder = options.value("-C");
    const members = options.operands.map((word) => folder ? `${folder}/${word}` : word);
    return each("read", members, { recursive: true });
  }
  if (SCRIPTED.has(program)) {
    const searches = /grep|rg|ag|ack/.test(program);
    const options = parseOptions(args, searches ? SEARCH_OPTIONS : "-e -f -F -v");
    if (options.has("--files")) return [];
    const files = options.operands.slice(options.has("-e --regexp -f") ? 0 : 1);
    // Unless told otherwise, the newer tools pass over hidden folders.
    const entersHidden = options.has(/grep/.test(program) ? "-r -R --recursive" : "--hidden -u");
    const recursive = searches && entersHidden && !options.has("--include -g --glob -t --type");
    return each("read", files.length === 0 && recursive ? ["."] : files, { recursive });
  }
  if (program !== "curl" && program !== "wget") return [];
  const attached = args.flatMap((arg) => /^(?:[\w-]*=)?@(.+)|^file:\/\/(.+)/.exec(arg) ?? []);
  const uploads = "-T --upload-file --post-file";
  const uploaded = parseOptions(args, uploads).values(uploads);
  return each("read", [...attached.filter(Boolean), ...uploaded]);
}
