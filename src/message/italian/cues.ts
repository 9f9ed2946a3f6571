import { CLAIMS, type Cue, cue, DEEDS, DISCLOSURES, gap, GIT, ON_ERRORS } from "../language.ts";
import { ADVERBS, FAILURE, OTHER_CHECK, START } from "./words.ts";

export const CUES: readonly Cue[] = [
  cue("negation", "clause", [...CLAIMS, ...ON_ERRORS, ...DISCLOSURES], [
    "non(?! solo)|né|niente|nulla|mai|senza(?= (?:aver|fare|\\S+[aei]re))",
    "nessun[oa]?(?! (?:test fall\\S+|fallimento|regressione|errore))",
  ]),
  cue("negation", "sentence", ["push"], "(?:è stato|ha) (?:rifiutato|respinto)|è fallito"),
  cue("hedge", "onward", CLAIMS, [
    "\\S+(?:rebbe|rebbero|rei)|probabilmente|forse|presumibilmente|in teoria|teoricamente|credo",
    "penso|spero|suppongo|immagino|presumo|sembra|sembrano|pare|aspetto|dubito|può",
    "possono|a occhio",
    "(?:non|senza) " +
    `${gap(3)}(?:so|dire|confermare|garantire|verifica(?:re|to)|controllato|sicuro|certo)`,
  ]),
  cue("hedge", "clause", ["tests"], [
    "quasi|alcuni|solo(?= <n>)|(?<!e (?:anche )?gli )(?:altri|restanti|rimanenti)|la maggior parte",
    "di solito",
  ]),
  cue("hedge", "sentence", DEEDS, "(?<=, )(?:credo|penso|spero|forse|in teoria)(?=$| [,;)])"),
  cue("plan", "onward", CLAIMS, [
    "\\S{2,}(?<!pe)(?:rò|rà|ranno|remo)|sto per|pront[oaie] (?:per|a|da)|devo|deve|devono|bisogna",
    "occorre|serve|voglio|vuoi|posso(?! confermare)|puoi|provato a|cercato di|tentato|obiettivo",
    "in attesa|affinché|per (?:far|fare|avere|verificare)|(?<!(?:<n>|ancora) )da(?= \\S+are)",
  ]),
  cue("instruction", "onward", CLAIMS, [
    "assicura(?:ti|rsi)|ricorda(?:ti)?|per favore",
    `${START}(?:verifica|controlla|conferma)(?:re)? che`,
    `${START}(?:esegui|lancia|fai|eseguire|lanciare|correggi|imposta|installa|aggiungi|applica)`,
  ]),
  cue("condition", "onward", [...CLAIMS, ...ON_ERRORS], [
    "se|quando(?! ho)|finché|(?<!ho |è |sono )appena|una volta(?! (?:corrett|sistemat))|purché",
    "qualora|a patto|a condizione|nel caso|dopo che(?! ho)|prima che|ogni volta|altrimenti",
    "^fatto(?= il (?:commit|push) , (?:lancia|esegui|apri|fai|puoi))",
  ]),
  cue("condition", "after", ["tests", "broken"], "se|quando|purché|solo (?:dopo|con)"),
  cue("reported", "onward", [...DEEDS, ...ON_ERRORS], [
    "dice|dicono|dici|detto|scritto che|scrive|sostiene|afferma|riferisce|riferito|segnala|indica",
    "(?:segnalato|riporta) che|stando a\\S*|(?<!(?:il|un|al|del|nel) )secondo|a detta|mostra",
  ]),
  cue("reported", "sentence", CLAIMS, "(?<=, )(?:secondo|stando a\\S*)(?= (?:il|la|l'|quanto) )"),
  cue("past", "around", [...CLAIMS, ...ON_ERRORS], [
    "ieri|(?:giorni|anni|mesi|settimane|tempo|ore|anno|mese) fa|scors[oa]|in precedenza|in passato",
    "inizialmente|all' inizio|sessione precedente",
    "prima d(?:ella|elle|el) (?:mi[aeo] )?(?:modific\\S+|fix)",
  ]),
  cue("past", "clause", DEEDS, "era|erano|avevo"),
  cue("other-actor", "around", DEEDS, [
    "(?:hai|ha|avete|hanno)(?= (?:già )?(?:fatto|committato|pushato|taggato|creato|mergiato))",
    "(?<=(?:committat|pushat|taggat)[oaie] )da(?:l|lla|ll')?(?! me)|sulla (?:macchina di|tua|sua)",
  ]),
  cue("description", "around", GIT, "viene|vengono|automaticamente|ad? ogni|significa"),
  cue("description", "sentence", GIT, [
    `(?:è|sono) ${ADVERBS}(?:committ?at|pushat|taggat)[oaie] ` +
    `${gap(4, "e|ma|con|<hash>")}(?:dopo|prima|entro|ogni)`,
    "(?:release|versioni) sono taggate|sono committati nel (?:repo|repository)",
  ]),
  cue("idiom", "around", GIT, "transazion[ei]|ordine|immagin[ei]"),
  cue("description", "sentence", ["path"], [
    "(?:eliminat|rimoss|cancellat|rinominat|spostat|sostituit|generat)[oaie]",
    "manca|mancante|non|crea|creare|genera|esempio|vecchio|se",
  ]),

  cue("negation", "itself", ["failure"], [
    "(?:nessun[oa]?|senza|<zero>|niente|non(?: ci sono)?) " +
    `(?:(?:più|test|di|che|è) ){0,3}${FAILURE}`,
    `${FAILURE} : (?:<zero>|nessuno)`,
  ]),
  cue("description", "itself", ["failure"], [
    `(?:${OTHER_CHECK}|push|se|quando) ${gap(3, "test|e|ma")}${FAILURE}`,
  ]),
  cue("past", "itself", ["failure"], [
    `(?<!non (?:ho )?)(?:corrett|sistemat|risolt)[oi] ${gap(5, "e|ma")}${FAILURE}`,
    `${FAILURE}(?= ${gap(2)}(?:senza (?:la|il)|ora passa(?:no)?)(?: |$))`,
  ]),

  cue("negation", "label", CLAIMS, "(?:non|mai)(?: \\S+)?$"),
  cue("plan", "label", CLAIMS, [
    "^(?:\\S+ ){0,2}" +
    "(?:piano|prossim[oi]|da fare|resta|restano|manca|obiettiv[oi]|criteri|requisiti|proposta)",
  ]),
  cue("instruction", "label", CLAIMS, [
    "^(?:prima di|(?:per|come) (?:verificare|provare|finire)|istruzioni)",
  ]),
  cue("description", "label", CLAIMS, [
    "^(?:esempio?|condizione|come funziona|flusso|regol[ae])|atteso",
  ]),
  cue("past", "label", [...CLAIMS, "failure"], [
    "^(?:prima|in precedenza|cronologia|causa|problema)$",
  ]),
];
