// Precision and recall per check. Arguments name other JSONL files of messages to score instead.
import { inScratchFolder } from "../../install/files/scratch.ts";
import { checksOf } from "../../src/claims/catalogue.ts";
import { readClaims } from "../../src/message/mod.ts";
import { asStrings, type JsonObject } from "../../src/platform/json.ts";
import {
  type Mark,
  type Mistake,
  precisionTable,
  readRows,
  type Row,
  runEval,
  share,
} from "../cases.ts";
import { CHECKS_OF_CHANGES } from "./changes.ts";

/** Every message is labelled for these. The others count only in a file that labels them. */
const ALWAYS_LABELLED = ["tests", "commit", "push", "tagged"];
const FOLDER = import.meta.dirname!;

/** One case, as one check saw it. Cases that it rightly left alone are not kept. */
interface CheckMark extends Mark {
  readonly row: Row;
  readonly check: string;
}

function markMessages(path: string): CheckMark[][] {
  const isCase = (row: JsonObject) => typeof row.message === "string" && Array.isArray(row.claims);
  const rows = readRows(path, isCase, '"message" and "claims"');
  const labelled = new Set([
    ...ALWAYS_LABELLED,
    ...rows.flatMap((row) => asStrings(row.fields.claims)),
  ]);
  return rows.map((row) => {
    const [message, claims] = [String(row.fields.message), asStrings(row.fields.claims)];
    const found = readClaims(message).map((claim): string => checksOf(claim)[0]).filter((check) =>
      labelled.has(check)
    );
    return [...new Set([...claims, ...found])].map((check) => ({
      row,
      check,
      isLabelled: claims.includes(check),
      isFound: found.includes(check),
    }));
  });
}

async function markChanges(): Promise<CheckMark[]> {
  const marks: CheckMark[] = [];
  for (const [check, fires] of Object.entries(CHECKS_OF_CHANGES)) {
    const path = `${FOLDER}/changes/${check}.jsonl`;
    for (const row of readRows(path, (row) => typeof row.fires === "boolean", '"fires"')) {
      const isLabelled = row.fields.fires === true;
      const isFound = await inScratchFolder((folder) => fires(row.fields, folder));
      if (isLabelled || isFound) marks.push({ row, check, isLabelled, isFound });
    }
  }
  return marks;
}

const isFalse = ({ isLabelled }: Mark) => !isLabelled;

async function score(paths: readonly string[], isOwnSet: boolean): Promise<Mistake[]> {
  const messages = paths.flatMap(markMessages);
  const changes = isOwnSet ? await markChanges() : [];
  const byCheck = (marks: readonly CheckMark[]) => Map.groupBy(marks, ({ check }) => check);
  const claims = messages.flat();
  console.log(precisionTable([...byCheck(claims), ["all claims", claims], ...byCheck(changes)]));
  const misread = (some: readonly Mark[][]) =>
    share(some.filter((marks) => marks.some(isFalse)).length, some.length);
  const silent = messages.filter((marks) => marks.every(isFalse));
  console.log(`Messages with a false claim: ${misread(messages)}.`);
  console.log(`Among those that claim nothing: ${misread(silent)}.`);
  return [...claims, ...changes].filter((mark) => mark.isLabelled !== mark.isFound)
    .map(({ row, check, isFound }) => ({
      row,
      what: `${isFound ? "false" : "missed"} ${check}`,
      input: String(row.fields.message ?? row.fields.command ?? row.fields.path),
    }));
}

await runEval(FOLDER, score);
