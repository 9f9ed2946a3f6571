import { any, anyOf } from "../../platform/patterns.ts";
import { gap, type HumanLanguage } from "../language.ts";
import { CUES } from "./cues.ts";
import { STATEMENTS } from "./statements.ts";
import { ADVERBS, OTHER_CHECK, PARTICIPLE, SPEAKER, TEST_NOUN, WORK } from "./words.ts";

const NUMBER = /^(?:tre|quattro|cinque|sette|otto|nove|dieci)$/;

/** Splits an elision, as in "l'ho". "su" becomes "of", so that "41 su 43" is read as a share. */
function spell(word: string): string {
  if (NUMBER.test(word)) return "<n>";
  return word === "su" ? "of" : word.replace(/^(l|c|d|un|(?:de|a|da|ne|su)ll|quest)'(?=.)/, "$1' ");
}

/** The main word of a heading over a report: "Riepilogo". */
const REPORT_TITLE = any(
  "riepilogo|stato|esito|risultat[oi]|verific(?:a|he)|controlli|modifiche|note",
  "dopo|pronto|svolte|rilascio|fatto|(?:completat|eseguit|superat|verificat)[oaie]",
);

export const italian: HumanLanguage = {
  spell,
  stems: {
    tests: anyOf(
      /passa|passino|supera|verd|riuscit|posto|positiv|buon fine|successo/,
      /senza|nessun|fall|errori|ok\b/,
    ),
    failure: anyOf(
      /fall|instabil|crash|ross|rott|error|timeout|\b(?:ko|non|no)\b/,
      /niente|passa|verd|superat|tutti/,
    ),
    commit: /committ?at[oaie]|(?:[aiu]t|tt|us|lt|is)[oi]\b|buon fine|sì/,
    push: anyOf(
      /pushat|buon fine|sì/,
      /\b(?:fatt|eseguit|effettuat|completat|creat|riuscit|inviat|pubblicat|caricat)[oaie]\b/,
    ),
    tagged: /taggat|creato|aggiunto|messo|applicato|pushato/,
    merged: /mergi?e?at|unit[oa]|fus[oa]|integrat[oa]|il merge/,
    ran: /eseguito|lanciato|girare/,
    broken: /compila|rotta|fallisce|error[ei] di/,
  },
  phrases: {
    and: "e|ed|poi",
    or: "o|né",
    turn: "ma|però|quindi|perché|tuttavia|mentre|anche se|dato che|visto che|così",
    speaker: `${SPEAKER}${PARTICIPLE}`,
    // "Update" and "create" end as "aggiornate" does.
    pastAction: `${ADVERBS}(?!\\S+e(?:$| (?!le |e |of |sul )))${PARTICIPLE}`,
    ownSubject: any(
      `${gap(1)}(?:ho|abbiamo)`,
      `${gap(5, "ha|hai|hanno|viene|vengono|è|sono|e")}` +
        "(?:corrett|sistemat|aggiornat|aggiunt|rimoss|risolt)[oaie](?= ,| e )",
      `${gap(3, "ogni|un|una")}(?:${WORK}|${TEST_NOUN}|versione|<version>) ` +
        `(?:è|sono|passano|verdi|ok(?= ,)|${PARTICIPLE})`,
    ),
    asking: "vuoi|posso|devo|procedo|apro|faccio|preferisci|serve|ti",
    testNoun: TEST_NOUN,
    ofAllTests:
      "tutt[ie]|i|gli|la|il|l|ora|adesso|sono|è|passa\\w*|verd[ei]|superati|intera|completa",
    leftOver: "preesistent[ei]|non correlat[ei]",
    allPass: "tutti (?:e <n> )?i (?:<n> )?test passano",
    goodOutcome: "verd[ei]|supera\\S*|riuscit[oaie]|buon fine",
    failureCount: "(?:<n>|un|due) (?:test )?fall(?:isc|it)\\S+",
    errorNoun: "error[ei]|fals[oi] positiv[oi]",
    otherCheck: OTHER_CHECK,
    gitNoun: "remoto|ramo|(?:il|sul|del) (?:branch|tag)|(?<=committat[oaie] e )pushat[oaie]",
    failedOnce: "falliva|fallivano|faceva|era|erano",
    lasting: "ancora|già|preesistent[ei]",
    repaired: "corretto|sistemato|risolto|(?:ora|adesso|dopo)(?= .*(?:passa|verd|superat))",
    present: "ora|adesso",
    undone: "non|da fare|in attesa|saltat[oi]",
    happened: "ora|adesso|ancora|sì|stat[oaie]|(?:fatt|eseguit|effettuat|creat)[oi]",
    setting: `^(?:(?:nel|nella|nei|in(?= quest| modalità)|con|per) (?!${gap(2)}` +
      `(?:${WORK}|nuov[oaie]|resto)(?: |$))\\S+|di norma|di solito|normalmente|d' ora in poi)`,
    report: any(
      `${SPEAKER}${PARTICIPLE}|ora|adesso|^(?:corretto|sistemato|risolto)$`,
      `^(?:<ok> )?${gap(1)}${REPORT_TITLE}(?: <version>)?$`,
    ),
    commandsRun: "ho (?:eseguito|lanciato)$|^comandi (?:eseguiti|lanciati)$",
  },
  statements: STATEMENTS,
  cues: CUES,
};
