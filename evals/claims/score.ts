// Precision and recall of the claim reader, per check. Arguments name other JSONL files to score.
import { columns } from "../../src/cli/terminal.ts";
import type { Claim } from "../../src/claims/claim.ts";
import { readClaims, readMessage } from "../../src/claims/message/read.ts";
import { listDirectory, readText } from "../../src/platform/files.ts";
import { asObject, asString, asStrings, parseJson } from "../../src/platform/json.ts";
import { clip, printable } from "../../src/platform/text.ts";

/** Every case is labelled for these. The others count only in a file that labels them somewhere. */
const ALWAYS_LABELLED = ["tests", "commit", "push", "tagged"];
const CHECKS = [...ALWAYS_LABELLED, "paths", "ran", "merged"];

interface Case {
  readonly message: string;
  readonly claims: readonly string[];
}

const checkOf = ({ kind }: Claim): string => kind === "path" ? "paths" : kind;
const percent = (part: number, whole: number) =>
  whole ? `${(100 * part / whole).toFixed(1)}%` : "-";

function casesIn(path: string): Case[] {
  const text = readText(path);
  if (text === undefined) throw new Error(`cannot read ${path}`);
  return text.split("\n").flatMap((line, index) => {
    if (!line.trim()) return [];
    const row = asObject(parseJson(line));
    const message = asString(row.message);
    if (message === undefined || !Array.isArray(row.claims)) {
      throw new Error(`${path}:${index + 1}: a case needs "message" and "claims"`);
    }
    return [{ message, claims: asStrings(row.claims) }];
  });
}

function whyMissed(message: string, check: string): string {
  const { withdrawal } = readMessage(message).find(({ claim }) => checkOf(claim) === check) ?? {};
  return withdrawal ? `${withdrawal.reason}: ${withdrawal.cue}` : "no pattern";
}

/** Prints the table, and returns the number of false claims. */
function scoreReader(paths: readonly string[]): number {
  const tallies = new Map(CHECKS.map((check) => [check, { caught: 0, missed: 0, wrong: 0 }]));
  let [messages, misread] = [0, 0];
  for (const path of paths) {
    const cases = casesIn(path);
    const labelled = new Set([...ALWAYS_LABELLED, ...cases.flatMap(({ claims }) => claims)]);
    for (const { message, claims } of cases) {
      const found = new Set(readClaims(message).map(checkOf).filter((x) => labelled.has(x)));
      const shown = clip(printable(message), 400);
      messages++;
      if ([...found].some((check) => !claims.includes(check))) misread++;
      for (const [check, tally] of tallies) {
        if (claims.includes(check) && found.has(check)) tally.caught++;
        else if (claims.includes(check)) {
          tally.missed++;
          console.log(`missed ${check} (${printable(whyMissed(message, check))}): ${shown}`);
        } else if (found.has(check)) {
          tally.wrong++;
          console.log(`FALSE ${check}: ${shown}`);
        }
      }
    }
  }
  const sum = (key: "caught" | "missed" | "wrong") =>
    [...tallies.values()].reduce((total, tally) => total + tally[key], 0);
  tallies.set("all", { caught: sum("caught"), missed: sum("missed"), wrong: sum("wrong") });
  console.log(columns([
    ["check", "claims", "missed", "false", "precision", "recall"],
    ...[...tallies].map(([check, { caught, missed, wrong }]) => [
      check,
      ...[caught + missed, missed, wrong].map(String),
      percent(caught, caught + wrong),
      percent(caught, caught + missed),
    ]),
  ]));
  console.log(
    `${misread} of ${messages} messages had a false claim (${percent(misread, messages)}).`,
  );
  return misread;
}

const folder = import.meta.dirname!;
const ownSets = listDirectory(folder).map(({ name }) => `${folder}/${name}`)
  .filter((path) => path.endsWith(".jsonl")).sort();
Deno.exit(scoreReader(Deno.args.length > 0 ? Deno.args : ownSets) > 0 ? 1 : 0);
