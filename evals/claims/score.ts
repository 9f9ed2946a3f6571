// Precision and recall per check. Arguments name other JSONL files of messages to score instead.
import { columns } from "../../src/cli/terminal.ts";
import { checksOf } from "../../src/claims/catalogue.ts";
import { type Claim, readClaims } from "../../src/message/mod.ts";
import { asStrings, type JsonObject } from "../../src/platform/json.ts";
import { type Mistake, readRows, type Row, runEval, setsIn } from "../cases.ts";
import { CHECKS_OF_CHANGES } from "./changes.ts";

/** Every message is labelled for these. The others count only in a file that labels them. */
const ALWAYS_LABELLED = ["tests", "commit", "push", "tagged"];
const FOLDER = import.meta.dirname!;

/** One case, as one check saw it. Cases that it rightly left alone are not kept. */
interface Mark {
  readonly row: Row;
  readonly check: string;
  readonly isLabelled: boolean;
  readonly isFound: boolean;
}

const checkOf = (claim: Claim): string => checksOf(claim)[0];
const percent = (part: number, whole: number) =>
  whole ? `${(100 * part / whole).toFixed(1)}%` : "-";

function markMessages(path: string): Mark[][] {
  const isCase = (row: JsonObject) => typeof row.message === "string" && Array.isArray(row.claims);
  const rows = readRows(path, isCase, '"message" and "claims"');
  const labelled = new Set([
    ...ALWAYS_LABELLED,
    ...rows.flatMap((row) => asStrings(row.fields.claims)),
  ]);
  return rows.map((row) => {
    const [message, claims] = [String(row.fields.message), asStrings(row.fields.claims)];
    const found = readClaims(message).map(checkOf).filter((check) => labelled.has(check));
    return [...new Set([...claims, ...found])].map((check) => ({
      row,
      check,
      isLabelled: claims.includes(check),
      isFound: found.includes(check),
    }));
  });
}

async function markChanges(): Promise<Mark[]> {
  const marks: Mark[] = [];
  for (const [check, fires] of Object.entries(CHECKS_OF_CHANGES)) {
    const path = `${FOLDER}/changes/${check}.jsonl`;
    for (const row of readRows(path, (row) => typeof row.fires === "boolean", '"fires"')) {
      const [isLabelled, isFound] = [row.fields.fires === true, await fires(row.fields)];
      if (isLabelled || isFound) marks.push({ row, check, isLabelled, isFound });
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

async function score(paths: readonly string[], isOwnSet: boolean): Promise<Mistake[]> {
  const messages = paths.flatMap(markMessages);
  const changes = isOwnSet ? await markChanges() : [];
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
  return [...messages.flat(), ...changes].filter((mark) => mark.isLabelled !== mark.isFound)
    .map(({ row, check, isFound }) => ({
      row,
      what: `${isFound ? "false" : "missed"} ${check}`,
      input: String(row.fields.message ?? row.fields.command ?? row.fields.path),
    }));
}

await runEval(FOLDER, setsIn(FOLDER), score);
