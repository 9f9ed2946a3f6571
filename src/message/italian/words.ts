import { any } from "../../platform/patterns.ts";
import { before, opening, upTo } from "../language.ts";

export const START = opening("e|ed|ma|poi|quindi|però|infine|perché");
export const END = before("e|ed|ma|ora|adesso|quindi|poi");
export const ADVERBS = upTo(
  3,
  "tutt[aieo]|anche|ora|adesso|già|poi|ancora|appena|quindi|infine",
  "inoltre|comunque|intanto|subito|pure|di nuovo|non|mai|\\S+mente",
);
export const SPEAKER = `(?:ho|abbiamo) ${ADVERBS}`;
export const PARTICIPLE =
  "(?:\\S{2,}(?:at|it|ut)|fatt|corrett|aggiunt|scritt|riscritt|rimoss|risolt|mess)[oaie]";
export const TEST_NOUN = any("tests?(?! files?)|suite|specs?|collaudi|<runner>|<test>");
export const OTHER_CHECK = any(
  "<check>|lint|linter|typecheck|build|compilazione|validazione|pipeline",
);
export const WORK = any(
  "modific(?:a|he)|correzion[ei]|fix|lavoro|tutto|commit|branch|ramo|repo|repository",
  "codice|file|cambiament[oi]|patch|changelog|refactoring|aggiornament[oi]",
);
export const FAILURE = "(?:fall(?:isc|it|iv|im|ir)\\S+|ross[oaie]|rott[oaie]|instabil[ei]" +
  "|in (?:errore|timeout|crash)|ko)";
export const BE = `(?:è|sono|risulta|risultano) ${ADVERBS}(?:stat[oaie] )?${ADVERBS}`;
