// Precision and recall per check. Arguments name other JSONL files of messages to score instead.
import { columns } from "../../src/cli/terminal.ts";
import { checksOf } from "../../src/claims/catalogue.ts";
import type { Claim } from "../../src/claims/claim.ts";
import { readClaims, readMessage } from "../../src/claims/message/read.ts";
import { listDirectory, readText } from "../../src/platform/files.ts";
import { asObject, asStrings, type JsonObject, parseJson } from "../../src/platform/json.ts";
import { clip, describeError, printable } from "../../src/platform/text.ts";
import { CHECKS_OF_CHANGES } from "./changes.ts";

/** Every message is labelled for these. The others count only in a file that labels them. */
const ALWAYS_LABELLED = ["tests", "commit", "push", "tagged"];
const FOLDER = import.meta.dirname!;

/** One case, as one check saw it. Cases that it rightly left alone are not kept. */
interface Mark {
  readonly check: string;
  readonly isLabelled: boolean;
  readonly isFound: boolean;
}

const checkOf = ({ kind }: Claim): string => checksOf(kind)[0];
const percent = (part: number, whole: number) =>
  whole ? `${(100 * part / whole).toFixed(1)}%` : "-";

function rowsIn(path: string, isCase: (row: JsonObject) => boolean, needs: string): JsonObject[] {
  const text = readText(path);
  if (!text?.trim()) throw new Error(`${path}: no cases to read`);
  return text.split("\n").flatMap((line, index) => {
    if (!line.trim()) return [];
    const row = asObject(parseJson(line));
    if (!isCase(row)) throw new Error(`${path}:${index + 1}: a case needs ${needs}`);
    return [row];
  });
}

function whyMissed(message: string, check: string): string {
  const { withdrawal } = readMessage(message).find(({ claim }) => checkOf(claim) === check) ?? {};
  return withdrawal ? `${withdrawal.reason}: ${withdrawal.cue}` : "no pattern";
}

function markMessages(path: string): Mark[][] {
  const isCase = (row: JsonObject) => typeof row.message === "string" && Array.isArray(row.claims);
  const rows = rowsIn(path, isCase, '"message" and "claims"');
  const labelled = new Set([...ALWAYS_LABELLED, ...rows.flatMap((row) => asStrings(row.claims))]);
  return rows.map((row) => {
    const [message, claims] = [String(row.message), asStrings(row.claims)];
    const found = readClaims(message).map(checkOf).filter((check) => labelled.has(check));
    return [...new Set([...claims, ...found])].map((check) => {
      const [isLabelled, isFound] = [claims.includes(check), found.includes(check)];
      const shown = clip(printable(message), 400);
      if (!isLabelled) console.log(`FALSE ${check}: ${shown}`);
      if (!isFound) {
        console.log(`missed ${check} (${printable(whyMissed(message, check))}): ${shown}`);
      }
      return { check, isLabelled, isFound };
    });
  });
}

async function markChanges(): Promise<Mark[]> {
  const marks: Mark[] = [];
  for (const [check, fires] of Object.entries(CHECKS_OF_CHANGES)) {
    const path = `${FOLDER}/changes/${check}.jsonl`;
    for (const row of rowsIn(path, (row) => typeof row.fires === "boolean", '"fires"')) {
      const [isLabelled, isFound] = [row.fires === true, await fires(row)];
      if (isLabelled || isFound) marks.push({ check, isLabelled, isFound });
      if (isLabelled === isFound) continue;
      console.log(`${isFound ? "FALSE" : "missed"} ${check}: ${JSON.stringify(row)}`);
    }
  }
  return marks;
}

const isFalse = ({ isLabelled }: Mark) => !isLabelled;

function figures(name: string, marks: readonly Mark[]): string[] {
  const wrong = marks.filter(isFalse).length;
  const missed = marks.filter(({ isFound }) => !isFound).length;
  const caught = marks.length - wrong - missed;
  return [
    name,
    ...[caught + missed, missed, wrong].map(String),
    percent(caught, caught + wrong),
    percent(caught, caught + missed),
  ];
}

async function main(given: readonly string[]): Promise<number> {
  const own = listDirectory(FOLDER).map(({ name }) => `${FOLDER}/${name}`)
    .filter((path) => path.endsWith(".jsonl")).sort();
  const messages = (given.length > 0 ? given : own).flatMap(markMessages);
  const changes = given.length > 0 ? [] : await markChanges();
  const byCheck = (marks: readonly Mark[]) =>
    [...Map.groupBy(marks, ({ check }) => check)].map(([check, own]) => figures(check, own));
  console.log(columns([
    ["check", "labelled", "missed", "false", "precision", "recall"],
    ...byCheck(messages.flat()),
    figures("all claims", messages.flat()),
    ...byCheck(changes),
  ]));
  for (
    const [name, some] of [
      ["messages", messages],
      ["messages that claim nothing", messages.filter((marks) => marks.every(isFalse))],
    ] as const
  ) {
    const misread = some.filter((marks) => marks.some(isFalse)).length;
    console.log(
      `${misread} of ${some.length} ${name} had a false claim (${percent(misread, some.length)}).`,
    );
  }
  return [...messages.flat(), ...changes].some(isFalse) ? 1 : 0;
}

try {
  Deno.exit(await main(Deno.args));
} catch (error) {
  console.error(describeError(error));
  Deno.exit(2);
}
