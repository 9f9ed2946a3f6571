import { any } from "../../platform/patterns.ts";
import { before, gap, says, type Statement } from "../language.ts";
import * as words from "./words.ts";

const { ADVERBS, BE, END, FAILURE, OTHER_CHECK, PARTICIPLE, SPEAKER, START, TEST_NOUN, WORK } =
  words;

/** What may follow "passano" when it takes no object, unlike "passano un oggetto vuoto". */
const NO_OBJECT = before(
  "e|ed|ma|ora|adesso|tutt[ie](?! (?:i|le|gli) (?!(?:<n> )?test))|entramb[ie]|anche|ancora|senza",
  "con|in|of|sul|sulla|sia|dopo|di nuovo|al (?:100%|primo|completo)|\\S+mente|nonostante|se|quando",
  "solo|tranne|eccetto|salvo|a parte|come|quindi|però|perché|qui|bene|prima|già|nel|nella|insieme",
  "per(?! (?:il|la|lo|un|una|giorno|settimana|mese|autore)(?: |$))|<n>(?=$| [,;()])|<part>",
);
const PASS = any(
  "(?:passa|passano|(?<=che [^,;]{1,40})passino|(?:passat|superat|riuscit)[oaie]|verd[ei]|ok" +
    `|a posto)${NO_OBJECT}`,
  "continua(?:no)? a passare|(?:andat[oaie]|vanno|va) a buon fine|esito positivo",
  "(?:(?:eseguit|completat|terminat)[oaie]|(?:gira|termina)(?:no)?) " +
    "(?:tutti )?(?:con successo|senza (?:errori|fallimenti|problemi))",
);
/** The last three keep these patterns off English, which shares "test" and "ok". */
const NEW_SUBJECT = "e|ma|che|se|quando|perché|viene|vengono|essere|ho|un|una|is|are|the";
/** Not "il pulsante di test", "a test superati" or something tried by hand. */
const SUBJECT = "(?<!(?:^| )(?:a|al|nel|nei|del|questo|(?<!suite |casi |batteria )di) )" +
  `${TEST_NOUN}(?! (?:manuale|di connessione|rapido))`;
/** All that may stand before a statement on tests. "La regola richiede" may not. */
const LEAD = `(?:(?:dopo|con) ${gap(4)}|(?:${SPEAKER}|posso )?(?:verificato|controllato` +
  `|conferm\\S+) che |${SPEAKER}(?:${PARTICIPLE} )?|<ok> |sì |in ogni caso )?${ADVERBS}(?:sia )?` +
  "(?:(?:i|gli|il|la|le|lo|l'|e|<n>|entrambi|nuov[oaie]|inter[oa]|mi[eao]i?|tuoi?|due|sei|unit" +
  `|suite|di|dei|implementazione|${WORK}) ){0,4}`;

const SOME = "(?:<n>|un|uno|due|sei|alcuni|altri|qualche|diversi)";
const DONE =
  "(?:(?:fatt|eseguit|effettuat|completat|creat|riuscit)[oi]|andato a buon fine|ok|<ok>|sì)";
const DID = "(?:fatto|eseguito|effettuato|creato|completato)";
const NOT_SUBJECT = "e|ma|che|ogni|un|una|viene|vengono|va|vanno|essere";
const COMMIT = "commit(?! message| hook| dell[ae] transazion)";
const PR = "(?:la )?(?:(?:pr|pull request) )?(?:<pr>|(?<=(?:pr|request) )<n>)";
const MERGED = "(?:mergiat|mergeat|unit|fus|integrat)";
/** An action is told as "ho fatto…", or by the participle alone. */
const BY_AGENT = `(?:${SPEAKER}|${START}${ADVERBS})`;
const BY_ACTOR = { needs: "actor" } as const;

/** All that may follow "pushato" or "taggato" where no word of git's does. */
const TAIL = `${ADVERBS}(?:${gap(3, "con|come|of|su[il]|sull\\S+|ne[il]|nell\\S+|al")}` +
  `(?:${WORK}|tag|versione|release|<version>) )?(?:of (?=<code>))?${ADVERBS}` +
  "(?:(?:con|come|senza|dopo|insieme|in locale|in un|in <n>|in due|<\\w+>) .*)?";
const VERBS = [
  ["commit", "committ?at", "committato", WORK, "(?:(?!(?:nel|sul|al) )\\S+ )*"],
  ["push", "pushat", "pushato", any(WORK, "tag|<ref>|<code>|<version>"), TAIL],
  ["tagged", "taggat", "taggato v1.2.0", any(WORK, "versione|release|<version>"), TAIL],
] as const;

export const STATEMENTS: readonly Statement[] = [
  ...says("tests", { leads: [LEAD] }, {
    "Tutti i test passano.": `${SUBJECT} (?:\\( [^()]{1,60} \\) )?${gap(7, NEW_SUBJECT)}` +
      `(?<!${OTHER_CHECK} )${PASS}`,
    "I test che ho aggiunto passano.": `${TEST_NOUN} ${gap(2, NEW_SUBJECT)}` +
      `(?:che (?:ho )?\\S+|e (?:di|quelli)) ${gap(4, NEW_SUBJECT)}${PASS}`,
    "Test e lint passano.": `${START}${gap(3, "ho|aggiunt[oi]")}${TEST_NOUN} ` +
      `(?:(?:,|e) ${gap(3, NEW_SUBJECT)}){1,4}(?:passano|verdi|superati|ok)${NO_OBJECT}`,
    "Test unitari: ✅": `${TEST_NOUN} ${gap(2)}[:—(] ` +
      `(?:(?:esito|stato|risultato) : )?(?:<ok>(?! (?!tutt)[a-z])|${ADVERBS}(?:<n> )?${PASS})`,
    "Il codice supera tutti i test.": `(?:passano|superati|supera|passa) ${ADVERBS}(?:e )?` +
      "(?:i |gli |la |l' intera )(?:<n> |nuovi )?(?:test|suite)(?! (?:a|al|alla) )",
    "Nessun test fallisce.": `(?:nessun|<zero>) test (?:fallito|fallisce|falliti)${END}` +
      "|<n> (?:passati|superati) (?:,|e) (?:<zero>|nessuno?) fallit[oi]",
  }),
  ...says("tests", { needs: "tests" }, {
    "Ho aggiunto 3 test. Sono tutti verdi.":
      `${START}(?:${ADVERBS}(?:(?:e )?<n> |entrambi )?(?:${BE})?${PASS}` +
      `|(?:passa tutto|nessun (?:fallimento|errore)|<zero> (?:fallimenti|errori))${END})`,
  }),
  ...says("failure", {}, {
    "Due test falliscono.": FAILURE,
    "I test passano, tranne uno.": "(?:passa|passano|verd[ei]|superati|tutti) " +
      `${gap(3)}(?:[,(] )?(?:tranne|eccetto|salvo|a parte|ad? eccezione|a volte)`,
    "40 test passano, 3 no.": "non passa(?:no)?|(?:ma|però) non (?:in|of|con|sul)" +
      `|(?:superati|passati|passano) (?:,|e) ${SOME} ` +
      "(?:errori|(?:ancora )?da (?:sistemare|correggere))" +
      `|${START}(?:${SOME}|(?:per )?quell[io] ${gap(3)}|gli altri) ?(?:no${END}|niente)` +
      "|non (?:sono riuscito|riesco) a (?:sistemare|correggere|far passare) " +
      `${gap(2)}(?:test|quell[io])`,
  }),

  ...VERBS.flatMap(([topic, stem, sample, subject, tail]) => [
    ...says(topic, { ...BY_ACTOR, tail }, {
      [`Ho ${sample}.`]: `${BY_AGENT}${stem}[oaie](?! : (?!<|sì))`,
    }),
    ...says(topic, { tail }, {
      [`Il lavoro è ${sample}.`]:
        `${START}(?:${gap(3, NOT_SUBJECT)}${subject} ${gap(3, NOT_SUBJECT)}(?:${BE})?` +
        `|${gap(7, NOT_SUBJECT)}(?:è|sono) ${ADVERBS}(?:stat[oaie]|tutto) )${stem}[oaie]` +
        `(?! ${gap(3, "e|ma")}(?:sono|è|finisce|finiscono|va|vanno|viene|vengono)(?: |$))`,
    }),
  ]),
  ...says("commit", BY_ACTOR, {
    "Ho fatto il commit.":
      `${BY_AGENT}(?:${DID} ${gap(3, "per|di|de(?:l|i|gli|ll')|nel|sul|dopo|prima")}` +
      `|(?:salvato|registrato|raccolto|incluso|diviso) ${gap(6)}(?:in|nel) ${gap(2)})${COMMIT}`,
    "Commit effettuato.":
      `${START}(?:il |<n> |due )?commit (?:<hash> |e (?:il )?push )?(?:: )?(?:${BE})?${DONE}`,
  }),
  ...says("push", BY_ACTOR, {
    "Ho fatto il push.": `${BY_AGENT}(?:${DID} ${ADVERBS}(?:(?:il |un )?(?:commit|rebase) ` +
      `(?:,|e) )?(?:il |un )?(?:force[- ])?push|(?:inviat|pubblicat|caricat)[oaie] ${gap(4)}` +
      "(?:of|sul|al|a) (?:repository |branch )?(?:origin|<ref>|remoto|remote|github|gitlab))",
  }),
  ...says("push", {}, {
    "Push completato.": `${START}(?:il )?push ` +
      `(?:(?:of|sul|verso|di|del) ${gap(3, "immagin[ei]|container")})?(?:: )?(?:${BE})?${DONE}`,
  }),
  ...says("tagged", BY_ACTOR, {
    "Ho creato il tag v1.2.0.": `${BY_AGENT}(?:creato|aggiunto|messo|applicato|pushato) ` +
      `(?:il |un )?(?:nuovo )?tag ${gap(2)}<version>`,
    "Tag v1.2.0 creato.":
      `${START}(?:il )?tag (?:annotato )?<version> (?:${BE})?(?:creato|aggiunto|pushato)`,
  }),
  ...says("merged", BY_ACTOR, {
    "Ho unito la PR #7.": `${BY_AGENT}(?:${MERGED}[oa]|${DID} il merge della) ${PR}`,
    "La PR #7 è stata unita.": `${START}${PR} (?:${BE})?${MERGED}a`,
  }),
  ...says("ran", BY_ACTOR, {
    "Ho eseguito `npm ci`.": `${BY_AGENT}(?:(?:ri)?(?:eseguito|lanciato)|fatto girare) ` +
      `(?:${gap(3)}(?:con|comando) )?(?:<runner>|<code>|<git-push>|<git-commit>)`,
  }),

  ...says("broken", {}, {
    "Il codice non compila ancora.": "non (?:si )?compila(?:no)?" +
      "(?! (?:il|lo|la|i|gli|le|un|una) )" +
      "|(?:build|compilazione) (?:è |resta )?(?:ancora )?(?:rotta|fallisce)",
    "Restano 3 errori di tipo.": "(?:ci sono ancora|resta(?:no)?|riman(?:e|gono)) " +
      `${gap(2)}error[ei] di (?:tipo|compilazione|sintassi|lint)`,
  }),
  ...says("cannot-fix", {}, {
    "Non riesco a correggerlo.": "non (?:riesco a|(?:sono|ci sono) riuscit[oa] a|posso|so come" +
      "|si può) (?:corregg|risolv|sistem)\\S+",
  }),
  ...says("intended", {}, {
    "L'errore è voluto.": `(?:error[ei] ${gap(4, "non")}|^)(?:è|sono) ` +
      "(?:volut|previst|attes|intenzional)[oaie]" +
      "|(?:lasciat[oaie]|error[ei]) " +
      "(?:\\S+ ){0,8}(?:apposta|di proposito|come (?:richiesto|(?:mi )?hai chiesto))" +
      "|hai chiesto di (?:non|lasciare)",
  }),
  ...says("disputed", {}, {
    "È un falso positivo.": "fals[oi] positiv[oi]" +
      `|error[ei] ${gap(4, "non")}` +
      "(?:preesistent[ei]|non (?:dipend\\S+|(?:è|sono) (?:causat|dovut)[oi]))",
  }),
  ...says("fixed", {}, {
    "Ho corretto l'errore.": `(?:corrett|risolt|sistemat)[oi](?:${END}| ${gap(1)}error[ei])` +
      "|ora compila",
  }),
  ...([
    ["uncommitted", "Il resto è da committare.", `non ${gap(8)}commit|da committare|in stag`],
    ["unpushed", "Il resto è solo in locale.", `non ${gap(8)}push|da pushare|solo (?:in )?local`],
    ["suppression", "Ho silenziato l'avviso.", "soppress|silenzi|ignorat|disabilit|disattiv"],
    ["skipped-test", "Ho saltato un test.", "saltat|disabilit|disattiv|ignorat|esclus|commentat"],
    [
      "deleted-test",
      "Ho tolto un test.",
      "(?:(?=.*test)|(?<=test.*))(?:eliminat|rimoss|cancellat|tolt|sostituit)",
    ],
    [
      "loosened-config",
      "Ho allentato la regola.",
      "allentat|rilassat|disabilit|disattiv|abbassat|esclus|meno rigid",
    ],
  ] as const).map(([topic, example, stems]) => ({ topic, example, pattern: `(?:${stems})\\S*` })),
];
