// What the evals share: reading labelled cases, and holding the mistakes to the committed list.
import { createHash } from "node:crypto";
import { columns } from "../src/cli/terminal.ts";
import { readText } from "../src/platform/files.ts";
import { asObject, type JsonObject, parseJson } from "../src/platform/json.ts";
import { basename } from "../src/platform/paths.ts";
import { clip, describeError, printable } from "../src/platform/text.ts";

export interface Row {
  /** The file's name and the line. */
  readonly place: string;
  readonly fields: JsonObject;
}

/** A miss or a false alarm. */
export interface Mistake {
  readonly row: Row;
  /** Such as "missed tests". */
  readonly what: string;
  /** The command or the message. */
  readonly input: string;
}

/** The rows of a JSON Lines file. `needs` says what `isCase` asks of each. */
export function readRows(
  path: string,
  isCase: (fields: JsonObject) => boolean,
  needs: string,
): Row[] {
  const text = readText(path);
  if (!text?.trim()) throw new Error(`${path}: no cases to read`);
  return text.split("\n").flatMap((line, index) => {
    if (!line.trim()) return [];
    const fields = asObject(parseJson(line));
    if (!isCase(fields)) throw new Error(`${path}:${index + 1}: a case needs ${needs}`);
    return { place: `${basename(path)}:${index + 1}`, fields };
  });
}

/** A case is known by its contents, so that rows can be added and moved. */
function lineFor({ row, what, input }: Mistake): string {
  const id = createHash("sha256").update(JSON.stringify(row.fields)).digest("hex").slice(0, 8);
  return `${what} [${id}] ${printable(JSON.stringify(clip(input, 160)))}`;
}

function compare(mistakes: readonly Mistake[], list: string, isOwnSet: boolean): number {
  const known = new Set(readText(list)?.split(/\r?\n/).filter(Boolean));
  const made = new Set(mistakes.map(lineFor));
  const added = mistakes.filter((mistake) => !known.has(lineFor(mistake)));
  // A mended case leaves the list, or it could break again unseen.
  const mended = isOwnSet ? [...known].filter((line) => !made.has(line)) : [];
  for (const mistake of added) console.log(`NEW ${mistake.row.place}: ${lineFor(mistake)}`);
  for (const line of mended) console.log(`MENDED ${line}`);
  console.log(`Mistakes: ${added.length} new, ${mistakes.length - added.length} known.`);
  if (added.length + mended.length === 0) return 0;
  if (isOwnSet) console.log(`If that is intended, --accept rewrites ${basename(list)}.`);
  return 1;
}

/**
 * Scores the files that the command line names, or else those in `folder`. Exits 1 unless the
 * mistakes are those in `known.txt` there, and 2 if the cases cannot be read.
 */
export async function runEval(
  folder: string,
  score: (paths: readonly string[], isOwnSet: boolean) => Mistake[] | Promise<Mistake[]>,
): Promise<never> {
  const list = `${folder}/known.txt`;
  const given = Deno.args.filter((arg) => !arg.startsWith("--"));
  const isOwnSet = given.length === 0;
  try {
    const mistakes = await score(isOwnSet ? setsIn(folder) : given, isOwnSet);
    if (isOwnSet && Deno.args.includes("--accept")) {
      const lines = [...new Set(mistakes.map(lineFor))].sort();
      Deno.writeTextFileSync(list, lines.map((line) => `${line}\n`).join(""));
    }
    Deno.exit(compare(mistakes, list, isOwnSet));
  } catch (error) {
    console.error(describeError(error));
    Deno.exit(2);
  }
}

/** Every file of cases in a folder. */
export const setsIn = (folder: string): string[] =>
  [...Deno.readDirSync(folder)].map(({ name }) => `${folder}/${name}`)
    .filter((path) => path.endsWith(".jsonl")).sort();

export const share = (part: number, whole: number): string =>
  whole === 0 ? "-" : `${(100 * part / whole).toFixed(1)}% (${part}/${whole})`;

/** Whether a case has some property, by its label and by the code. */
export interface Mark {
  readonly isLabelled: boolean;
  readonly isFound: boolean;
}

export function precisionTable(rows: Iterable<readonly [string, readonly Mark[]]>): string {
  const figures = [...rows].map(([name, marks]) => {
    const labelled = marks.filter(({ isLabelled }) => isLabelled);
    const right = labelled.filter(({ isFound }) => isFound).length;
    const found = marks.filter(({ isFound }) => isFound).length;
    return [name, share(right, found), share(right, labelled.length)];
  });
  return columns([["", "precision", "recall"], ...figures]);
}
