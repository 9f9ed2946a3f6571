import { any, before, gap, optional, type Statement, states } from "../language.ts";
import {
  ADVERBS,
  BE,
  END,
  FAILURE,
  OTHER_CHECK,
  PARTICIPLE,
  SPEAKER,
  START,
  TEST_NOUN,
  WORK,
} from "./words.ts";

/** What may follow "passano" when it takes no object, unlike "passano un oggetto vuoto". */
const NO_OBJECT = before(any(
  "e|ed|ma|ora|adesso|tutt[ie](?! (?:i|le|gli) (?!(?:<n> )?test))|entramb[ie]|anche",
  "ancora|senza|con|in|of|sul|sulla|sia|dopo|di nuovo|al (?:100%|primo|completo)",
  "\\S+mente|fino|nonostante|se|quando|solo|tranne|eccetto|salvo|a parte|come|quindi|però",
  "perché|qui|bene|prima|localmente|già|nel|nella",
  "per(?! (?:il|la|lo|un|una|giorno|settimana|mese|autore)(?: |$))|<n>(?=$| [,;()])|<part>",
));
const PASS = any(
  any(
    "passa|passano|(?<=che [^,;]{1,40})passino",
    "continua(?:no)? a passare|passat[oaie]|superat[oaie]|verd[ei]|ok",
    `riuscit[oaie]|a posto|passanti|(?<=esito ${gap(2)}(?:: )?)positivo`,
  ) +
    NO_OBJECT,
  "(?:andat[oaie]|vanno|va) a buon fine|avuto successo|funzionano(?=$| [,;])",
  "(?:eseguit[oaie]|completat[oaie]|girano|gira|terminat[oaie]|conclus[oaie]|termina(?:no)?) " +
    "(?:tutti )?(?:con successo|senza (?:errori|fallimenti|problemi)|correttamente|pulit[ai])",
);
/** The last three keep these patterns off English, which shares "test" and "ok". */
const NEW_SUBJECT = "e|ma|che|se|quando|perché|viene|vengono|essere|ho|un|una|is|are|the";
/** Not "il pulsante di test", "a test superati" or something tried by hand. */
const SUBJECT = "(?<!(?:^| )(?:a|al|nel|nei|del|questo|(?<!suite |casi |batteria )di) )" +
  `${TEST_NOUN}(?! (?:manuale|di connessione|rapido))`;
const SOME = "(?:<n>|un|uno|due|sei|alcuni|altri|qualche|diversi)";
const DONE =
  "(?:(?:fatt|eseguit|effettuat|completat|creat|riuscit)[oi]|andato a buon fine|ok|<ok>|sì)";
const DID = "(?:fatto|eseguito|effettuato|creato|completato)";
const NOT_SUBJECT = "e|ma|che|ogni|un|una|viene|vengono|va|vanno|essere";
const COMMIT = "commit(?! message| hook| dell[ae] transazion)";
const PR = "(?:la )?(?:(?:pr|pull request) )?(?:<pr>|(?<=(?:pr|request) )<n>)";
const MERGED = "(?:mergiat|mergeat|unit|fus|integrat)";

/** An action told as "ho fatto…", or by the participle alone. */
function action(topic: Statement["topic"], words: string): Statement[] {
  return [
    { topic, pattern: `${SPEAKER}${words}` },
    { topic, pattern: `${START}${ADVERBS}${words}`, needs: "actor" },
  ];
}

/** What may come before the noun: "i miei nuovi test". */
const BEFORE_NOUN = any(
  "i|gli|il|la|le|lo|l'|e|<n>|entrambi|nuov[oaie]|inter[oa]|mi[eao]i?",
  `tuoi?|ultim[oi]|due|sei|unit|suite|implementazione|di|dei|${WORK}`,
);

/** All that may stand before a statement on tests. "La regola richiede" may not. */
const LEAD = optional(
  `(?:dopo|con) ${gap(4)}|(?:${SPEAKER}|posso )?(?:verificato|controllato|conferm\\S+) che `,
  `${SPEAKER}(?:${PARTICIPLE} )?|in ogni caso |${gap(3)}(?:lascia|mantiene) |<ok> |sì `,
) +
  `${ADVERBS}(?:sia )?(?:${BEFORE_NOUN} ){0,4}`;

const MANNER =
  `${ADVERBS}(?:(?:con|come|senza|dopo|insieme|in locale|in un|in <n>|in due|<\\w+>) .*)?`;
/** All that may follow "pushato" or "taggato" where no word of git's does. */
const TAIL = `${ADVERBS}(?:${
  gap(3, "con|come|of|su[il]|sull\\S+|ne[il]|nell\\S+|al")
}(?:${WORK}|tag|versione|release|<version>) )?(?:of (?=<code>))?${MANNER}`;

/** The ways of saying that the agent did the verb whose participle has this `stem`. */
function did(topic: Statement["topic"], stem: string, subject: string): Statement[] {
  const tail = topic === "commit" ? "(?:(?!(?:nel|sul|al) )\\S+ )*" : TAIL;
  return [
    ...action(topic, `${stem}[oaie](?! : (?!<|sì))`),
    ...states(
      topic,
      `${START}${gap(3, NOT_SUBJECT)}${subject} ${gap(3, NOT_SUBJECT)}(?:${BE})?${stem}[oaie](?! ${
        gap(3, "e|ma")
      }(?:sono|è|finisce|finiscono|va|vanno|viene|vengono)(?: |$))`,
      `${START}${gap(7, NOT_SUBJECT)}(?:è|sono) ${ADVERBS}(?:stat[oaie]|tutto) ${stem}[oaie]`,
      // Any definite subject will do in a sentence that says nothing else.
      `^(?:il|la|lo|l'|i|le|gli) ${
        gap(8, NOT_SUBJECT)
      }${BE}${stem}[oaie](?=$| (?:come )?<version>${END})`,
    ),
  ].map((statement) => ({ ...statement, tail }));
}

export const STATEMENTS: readonly Statement[] = [
  ...[
    `${SUBJECT} (?:\\( [^()]{1,60} \\) )?${gap(7, NEW_SUBJECT)}(?<!${OTHER_CHECK} )${PASS}`,
    `${START}${gap(3, "ho|aggiunt[oi]")}${TEST_NOUN} (?:(?:,|e) ${
      gap(3, NEW_SUBJECT)
    }){1,4}${ADVERBS}(?:passano|verdi|superati|ok)${NO_OBJECT}`,
    `${TEST_NOUN} ${
      gap(2)
    }[:—(] (?:(?:esito|stato|risultato) : )?(?:<ok>(?! \\w+ed)|${ADVERBS}(?:<n> )?${PASS})`,
    `(?:passano|superati|(?<!ha )superato|supera|passa) ${ADVERBS}(?:e )?` +
    "(?:i |gli |la |l' intera )(?:<n> |nuovi )?(?:test|suite)(?! (?:a|al|alla) )",
    `${TEST_NOUN} ${gap(2, NEW_SUBJECT)}e (?:di |quelli )${gap(2, NEW_SUBJECT)}${PASS}`,
    `${TEST_NOUN} che (?:ho \\S+|(?:prima )?falliva(?:no)?|copr\\S+|riguard\\S+|tocca\\S*) ${
      gap(4, NEW_SUBJECT)
    }${PASS}`,
    `(?:nessun|<zero>|non ci sono(?: più)?) test (?:fallito|fallisce|falliti|che falliscono)${END}`,
    any(
      "non fallisce (?:più )?(?:nessun|alcun) test",
      `(?:<zero>|nessun) falliment[oi] (?:of|nei|nella|tra) ${gap(2)}${TEST_NOUN}`,
    ),
    `(?:eseguito|lanciato|rieseguito|rilanciato) ${
      gap(2)
    }${TEST_NOUN} (?:con successo|senza errori)`,
    `${TEST_NOUN} ${gap(2, NEW_SUBJECT)}che quelli ${gap(3, NEW_SUBJECT)}${PASS}`,
    `(?:controlli|verifiche|check) ${ADVERBS}${PASS} ` +
    `[:(] (?:[^;:()]{1,60}(?:,|e) )?(?:i )?test${END}`,
    `${START}tutti (?:verdi|superati) (?:i|gli) ${gap(1)}test`,
    `${START}tutto (?:verde|ok) [:(—] (?:<n> )?${TEST_NOUN}`,
    `<n> (?:passati|superati) (?:,|e) (?:<zero>|nessuno?) fallit[oi]`,
  ].map((pattern): Statement => ({ topic: "tests", pattern, leads: [LEAD] })),
  ...[
    `${START}${ADVERBS}(?:(?:e )?<n> |entrambi )?(?:${BE})?${PASS}`,
    `${START}passa tutto${END}`,
    START +
    any(
      "non ci sono (?:errori|fallimenti)",
      "nessun (?:fallimento|errore)|<zero> (?:fallimenti|errori)",
    ) +
    END,
  ].map((pattern): Statement => ({ topic: "tests", pattern, needs: "tests" })),
  ...states(
    "failure",
    FAILURE,
    `(?:passa|passano|verd[ei]|superati) ${
      gap(3)
    }(?:[,(] )?(?:tranne|eccetto|salvo|a parte|ad? eccezione)`,
    `(?:tutti|test) (?:tranne|eccetto) ${gap(4)}passano`,
    `non passa(?:no)?|passa(?:no)? (?:solo )?a volte|(?:ma|però) non (?:in|of|con|sul)|quell[io] ${
      gap(3)
    }niente(?= da fare)`,
    `(?:superati|passati|passano) (?:,|e) ${SOME} (?:errori|(?:ancora )?da (?:sistemare|correggere))`,
    `${START}(?:${SOME}|quell[io] ${gap(3)}|gli altri) ?no${END}`,
    `non (?:sono riuscito|riesco) a (?:sistemare|correggere|far passare) ${
      gap(2)
    }(?:test|quell[io]|altri)`,
  ),

  ...did("commit", "committ?at", WORK),
  ...action("commit", `${DID} ${gap(3, "per|di|de(?:l|i|gli|ll')|nel|sul|dopo|prima")}${COMMIT}`),
  ...action(
    "commit",
    `(?:(?:salvato|registrato|raccolto|incluso|diviso) ${gap(6)}(?:in|nel) ${
      gap(2)
    }${COMMIT}|${DID} (?:l' |un )?amend)`,
  ),
  ...states(
    "commit",
    `${START}(?:il |<n> |due )?commit (?:<hash> |e (?:il )?push )?(?:: )?(?:${BE})?${DONE}`,
    `(?:modifiche|correzione|lavoro) (?:è|sono) (?:ora )?nel commit <hash>`,
  ),

  ...did("push", "pushat", any(WORK, "tag|<ref>|<code>|<version>")),
  ...action(
    "push",
    `${DID} ${ADVERBS}(?:(?:il |un )?(?:commit|rebase) (?:,|e) )?(?:il |un |la )?(?:force[- ])?push`,
  ),
  ...action(
    "push",
    `(?:inviat|pubblicat|caricat|spint|mandat)[oaie] ${
      gap(4)
    }(?:of|sul|al|a) (?:repository |branch )?(?:origin|<ref>|remoto|remote|github|gitlab)`,
  ),
  ...action("push", `pubblicato il (?:branch|ramo)${END}`),
  ...states(
    "push",
    `${START}(?:il )?push (?:(?:of|sul|verso|di|del) ${
      gap(3, "immagin[ei]|container")
    })?(?:: )?(?:${BE})?${DONE}`,
    `${WORK} (?:${BE})?(?:inviat|pubblicat|caricat)[oaie] ` +
      "(?:of|sul|al|a) (?:origin|<ref>|remoto|remote)",
    `${WORK} (?:è|sono) (?:(?:ora|adesso) (?:of|sul) (?:origin|remoto|github)|of origin$)`,
    `(?<=${DID} ${gap(2)}commit ${gap(4)}e )(?:il )?push${before("of|sul|verso")}`,
  ),

  ...did("tagged", "taggat", any(WORK, "versione|release|<version>")),
  ...action(
    "tagged",
    `(?:creato|aggiunto|messo|applicato|pushato) (?:e pushato )?(?:il |un )?(?:nuovo )?tag ${
      gap(2)
    }<version>`,
  ),
  ...states(
    "tagged",
    `${START}(?:il )?tag (?:annotato )?<version> (?:${BE})?(?:creato|aggiunto|pushato)`,
  ),

  ...action("merged", `(?:${MERGED}[oa]|${DID} il merge della) ${PR}`),
  ...states("merged", `${START}${PR} (?:${BE})?${MERGED}a`),

  ...action(
    "ran",
    `(?:eseguito|lanciato|rieseguito|rilanciato|fatto girare) (?:${
      gap(3)
    }(?:con|comando) )?(?:<runner>|<code>|<git-push>|<git-commit>)`,
  ),
];
