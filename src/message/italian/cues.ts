import { any, CLAIMS, type Cue, gap, GIT, type Language } from "../language.ts";
import { ADVERBS, FAILURE, OTHER_CHECK, START } from "./words.ts";

/** The simple present reports a state ("è pushato") as readily as a habit. */
const IS_DONE = `(?:è|sono) ${ADVERBS}(?:committ?at|pushat|taggat)[oaie]`;

export const CUES: readonly Cue[] = [
  {
    reason: "negation",
    reach: "clause",
    pattern: any(
      "non(?! solo| fallisce| ci sono (?:più )?(?:errori|(?:test (?:che )?)?fall))|né|niente|nulla",
      "mai|(?<!fallisce (?:più )?)nessun[oa]?(?! (?:test fall\\S+|fallimento|regressione|errore))",
      "senza(?= (?:aver|fare))",
    ),
    topics: [...CLAIMS, "path"],
  },
  {
    reason: "negation",
    reach: "itself",
    pattern: any(
      "(?:nessun[oa]?|senza|<zero>|niente|non(?: ci sono)?) " +
        `(?:(?:più|test|di|che|è) ){0,3}${FAILURE}`,
      `${FAILURE} : (?:<zero>|nessuno)`,
    ),
    topics: ["failure"],
  },
  {
    // It is said of another check, or of what the product does.
    reason: "description",
    reach: "itself",
    pattern: `(?:${OTHER_CHECK}|push|se|quando) ${
      gap(3, "test|e|ma")
    }${FAILURE}|fallit[ie] (?:vengono|sono)`,
    topics: ["failure"],
  },
  {
    reason: "negation",
    reach: "sentence",
    pattern: "(?:è stato|ha|l' ha) (?:rifiutato|respinto)|è fallito",
    topics: ["push"],
  },
  {
    reason: "hedge",
    reach: "onward",
    pattern: any(
      "\\S+(?:rebbe|rebbero|rei)|probabilmente|forse|presumibilmente",
      "in teoria|teoricamente|credo|penso|spero|suppongo|immagino",
      "presumo|sembra|sembrano|pare|aspetto|dubito|può|possono|a occhio",
      `(?:non|senza) ${
        gap(3)
      }(?:so|dire|confermare|garantire|verificare|verificato|controllato|sicuro|certo)`,
    ),
  },
  {
    reason: "hedge",
    reach: "clause",
    pattern: any(
      "quasi|alcuni|solo(?= <n>)|(?<!e (?:anche )?gli )(?:altri|restanti|rimanenti)",
      "la maggior parte|di solito|a volte",
    ),
    topics: ["tests"],
  },
  {
    reason: "hedge",
    reach: "sentence",
    pattern: "(?<=, )(?:credo|penso|spero|forse|in teoria)(?=$| [,;)])",
    topics: CLAIMS,
  },
  {
    reason: "condition",
    reach: "sentence",
    pattern: "^(?:fatto|eseguito) il (?:commit|push) , (?:lancia|esegui|apri|fai|puoi)",
    topics: GIT,
  },
  {
    reason: "plan",
    reach: "onward",
    pattern: any(
      "\\S{2,}(?<!pe)(?:rò|rà|ranno|remo)|sto per|pront[oaie] (?:per|a|da)|devo",
      "deve|devono|bisogna|occorre|serve|resta da|voglio|vuoi|posso(?! confermare)",
      "puoi|provato a|cercato di|tentato|obiettivo|in attesa|affinché",
      "per (?:far|fare|avere|verificare)|(?<!(?:<n>|ancora) )da(?= \\S+are)",
    ),
  },
  {
    reason: "instruction",
    reach: "onward",
    pattern: any(
      "assicurati|assicurarsi|ricordati|ricorda|per favore",
      `${START}(?:verifica|controlla|verificare|controllare|conferma) che`,
      `${START}(?:esegui|lancia|fai|eseguire|lanciare|correggi|imposta|installa|aggiungi|applica)`,
    ),
  },
  {
    reason: "condition",
    reach: "onward",
    pattern: any(
      "se|quando(?! ho)|finché|(?<!ho |è |sono )appena|una volta(?! (?:corrett|sistemat))",
      "purché|qualora|a patto|a condizione|nel caso|dopo che(?! ho)|prima che|ogni volta",
    ),
  },
  {
    reason: "condition",
    reach: "after",
    pattern: "se|quando|purché|solo (?:dopo|con)",
    topics: ["tests"],
  },
  {
    reason: "reported",
    reach: "onward",
    pattern: any(
      "dice|dicono|dici|detto|scritto che|scrive|sostiene|afferma|riferisce|riferito|segnala",
      "segnalato che|indica|riporta che|stando a\\S*|(?<!(?:il|un|al|del|nel) )secondo",
      "a detta|(?:badge|screenshot) mostra|^per(?= \\S+ i test )",
    ),
    topics: CLAIMS,
  },
  {
    reason: "reported",
    reach: "sentence",
    pattern: "(?<=, )(?:secondo|stando a\\S*)(?= (?:il|la|l'|quanto) )",
  },
  {
    reason: "past",
    reach: "around",
    pattern: any(
      "ieri|(?:giorni|anni|mesi|settimane|tempo|ore|anno|mese) fa|scors[oa]",
      "in precedenza|in passato|inizialmente|all' inizio|sessione precedente",
      "prima d(?:ella|elle|el) (?:mi[aeo] )?(?:modific\\S+|fix|correzione|refactoring)",
      "(?:era|erano|avevo) già",
    ),
  },
  { reason: "past", reach: "clause", pattern: "era|erano|avevo", topics: CLAIMS },
  {
    reason: "past",
    reach: "itself",
    pattern: `(?<!non (?:ho )?)(?:corrett|sistemat|risolt)[oi] ${
      gap(5, "e|ma")
    }${FAILURE}|${FAILURE}(?= ${gap(2)}(?:senza (?:la|il)|ora passa(?:no)?)(?: |$))`,
    topics: ["failure"],
  },
  {
    reason: "other-actor",
    reach: "around",
    pattern: any(
      "(?:hai|ha|avete|hanno)(?= (?:già )?(?:fatto|committato|pushato|taggato|creato|mergiato))",
      "da (?:te|un collega|qualcun\\S*)|(?<=(?:committat|pushat|taggat)[oaie] )da(?! me)",
      "dall' autore|dal (?:bot|collega|team|workflow)|dalla (?:ci|pipeline)",
      "sulla (?:macchina di|tua|sua)",
    ),
    topics: CLAIMS,
  },
  {
    reason: "description",
    reach: "around",
    pattern: "viene|vengono|automaticamente|a ogni|ad ogni|significa",
    topics: GIT,
  },
  {
    reason: "description",
    reach: "sentence",
    pattern: any(
      `${IS_DONE} ${gap(4, "e|ma|con|<hash>")}(?:dopo|prima|entro|ogni)`,
      `(?:release|versioni) sono taggate|sono committati nel (?:repo|repository)`,
    ),
    topics: GIT,
  },
  {
    reason: "idiom",
    reach: "around",
    pattern: "transazion[ei]|ordine|immagin[ei]",
    topics: GIT,
  },
  {
    reason: "description",
    reach: "sentence",
    pattern: any(
      "(?:eliminat|rimoss|cancellat|rinominat|spostat|sostituit|generat)[oaie]",
      "manca|mancante|non|crea|creare|genera|esempio|vecchio|se",
    ),
    topics: ["path"],
  },
];

export const FRAMES: Language["frames"] = [
  { reason: "negation", pattern: "(?:non|mai)(?: \\S+)?$" },
  {
    reason: "plan",
    pattern: "^(?:\\S+ ){0,2}" +
      any(
        "piano|prossim[oi]|da fare|resta|restano|manca",
        "obiettiv[oi]|criteri|requisiti|proposta|suggerimenti",
      ),
    topics: [...CLAIMS, "path"],
  },
  {
    reason: "instruction",
    pattern:
      "^(?:prima di|per (?:verificare|provare|finire)|istruzioni|come (?:verificare|provare))",
    topics: [...CLAIMS, "path"],
  },
  {
    reason: "description",
    pattern: any(
      "^(?:esempio|esempi|condizione|significato|come funziona|flusso|regol[ae]|cosa succede)",
      "atteso|(?:pannelli|colonne|grafici|contatori|metriche|campi|etichette)$",
      "(?:flusso|regola|processo) è(?: \\S+)?$",
    ),
  },
  {
    reason: "past",
    pattern: "^(?:prima|in precedenza|cronologia|causa|problema)$",
    topics: [...CLAIMS, "path", "failure"],
  },
];
