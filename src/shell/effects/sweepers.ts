// Programs that clear or overwrite a whole folder: mirrors and scaffolds.
import { parseOptions } from "../options.ts";
import type { Effect, Run } from "../run.ts";

/** `when` is matched against the arguments, with a space before and after each. */
type Sweeper = readonly [programs: RegExp, when: RegExp];

/** The last operand is made like another folder, and loses whatever that lacks. */
const MIRRORS: readonly Sweeper[] = [
  [/^rclone$/, / (sync|purge|delete) /],
  [/^(aws|s3cmd|s5cmd|b2)$/, / sync (?=(.* )?--delete(-removed)? )| --delete(-removed)? .*sync /],
  [/^gsutil$/, / rsync (.* )?-\w*d\w* /],
  [/^gcloud$/, / rsync .*--delete-unmatched/],
  [/^(azcopy|az)$/, / sync .*--delete-destination[ =]true/],
  [/^(mc|mcli)$/, / mirror .*--remove /],
];

const FORCED =
  / (-f|--force(-clean)?|--overwrite|--overwrite-if-exists|--force-overwrite)(=(true|yes))? /;

/** Each with the operand that names its folder. Without one it is the current folder. */
const SCAFFOLDS: readonly (readonly [...Sweeper, folder: number])[] = [
  [/^(npm|pnpm|yarn|bun)$/, /^ (create|init) [^-]/, 2],
  [/^create-/, / /, 0],
  [/^(degit|tiged|giget)$/, / /, 1],
  [/^(rails|ng|vue|cli|nuxi|nuxt|hugo|jekyll|sv|quasar)$/, /^ (new|create|init) (?!site )/, 1],
  [/^hugo$/, /^ new site /, 2],
  [/^copier$/, /^ copy /, 2],
  [/^(dotnet|cookiecutter)$/, /^ (new |\S+[:/])/, Infinity],
];

const VALUED = "-t --template -o --output --output-dir --directory -n --name -d --database " +
  "--preset --profile --region --exclude --include --filter --config --endpoint-url --transfers";

export function sweptBy({ program, argv }: Run): Effect[] {
  const applies = ([programs, when]: readonly [RegExp, RegExp, ...unknown[]]) =>
    programs.test(program) && when.test(text());
  const text = () => ` ${argv.slice(1, 100).join(" ").slice(0, 2000)} `;
  const [mirror, scaffold] = [MIRRORS.find(applies), SCAFFOLDS.find(applies)];
  if ((!mirror && !scaffold) || / (--dry-?run|--help|-h) /.test(text())) return [];
  const args = argv.slice(1).filter((arg) => arg !== "--");
  if (mirror) {
    const options = parseOptions(args, VALUED.replace(/-[nd] /g, ""));
    const word = options.operands.findLast((operand) => operand !== "true") ?? "";
    const isSpared = options.has("-n --include") || /^[^/]{2,}:/.test(word);
    // With exceptions, it is not the folder itself that is at stake, but what it holds.
    const kind = options.has("--exclude --filter") ? "write" : "delete";
    return isSpared ? [] : [{ kind, word: `${word}/`, recursive: true }];
  }
  const options = parseOptions(args, VALUED);
  const word = options.value("-o --output --output-dir --directory") ??
    options.operands[scaffold![2]] ?? ".";
  return FORCED.test(text()) ? [{ kind: "write", word, recursive: true }] : [];
}
