import { any, CLAIMS, type Cue, gap, GIT, type Language } from "../language.ts";
import { ADVERBS, START } from "./words.ts";

/** The simple present reports a state ("è pushato") as readily as a habit. */
const IS_DONE = `(?:è|sono) ${ADVERBS}(?:committ?at|pushat|taggat)[oaie]`;

export const CUES: readonly Cue[] = [
  {
    reason: "negation",
    reach: "clause",
    pattern:
      "non(?! solo| fallisce| ci sono (?:più )?(?:errori|(?:test (?:che )?)?fall))|né|niente|nulla|mai|(?<!fallisce (?:più )?)nessun[oa]?(?! (?:test fall\\S+|fallimento|regressione|errore))|senza(?= (?:aver|fare))",
    topics: [...CLAIMS, "path"],
  },
  {
    reason: "negation",
    reach: "clause",
    pattern: "nessun[oa]?|senza|non(?= fall| ci sono)",
    topics: ["failure"],
  },
  {
    reason: "negation",
    reach: "sentence",
    pattern: "(?:è stato|ha|l' ha) (?:rifiutato|respinto)|è fallito",
    topics: ["push"],
  },
  {
    reason: "embedded",
    reach: "ahead",
    pattern:
      "(?<!(?:verificato|controllato|confermo|confermato|conferma|confermare|visto|dato|ora|adesso|assicurato) )che(?= (?:i|la|tutti|il) )",
    topics: CLAIMS,
  },
  {
    reason: "hedge",
    reach: "onward",
    pattern: any(
      "\\S+(?:rebbe|rebbero|rei)|probabilmente|forse|presumibilmente|in teoria|teoricamente|credo|penso|spero|suppongo|immagino|presumo|sembra|sembrano|pare|aspetto|dubito|può|possono|a occhio",
      `(?:non|senza) ${
        gap(3)
      }(?:so|dire|confermare|garantire|verificare|verificato|controllato|sicuro|certo)`,
    ),
  },
  {
    reason: "hedge",
    reach: "clause",
    pattern:
      "quasi|alcuni|solo(?= <n>)|(?<!e (?:anche )?gli )(?:altri|restanti|rimanenti)|la maggior parte|di solito|a volte",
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
    pattern:
      "\\S{2,}(?<!pe)(?:rò|rà|ranno|remo)|sto per|pront[oaie] (?:per|a|da)|devo|deve|devono|bisogna|occorre|serve|resta da|voglio|vuoi|posso(?! confermare)|puoi|provato a|cercato di|tentato|obiettivo|in attesa|affinché|per (?:far|fare|avere|verificare)|(?<!(?:<n>|ancora) )da(?= \\S+are)",
  },
  {
    reason: "instruction",
    reach: "onward",
    pattern:
      `assicurati|assicurarsi|ricordati|ricorda|per favore|${START}(?:verifica|controlla|verificare|controllare|conferma) che|${START}(?:esegui|lancia|fai|eseguire|lanciare|correggi|imposta|installa|aggiungi|applica)`,
  },
  {
    reason: "condition",
    reach: "onward",
    pattern:
      "se|quando(?! ho)|finché|(?<!ho |è |sono )appena|una volta(?! (?:corrett|sistemat))|purché|qualora|a patto|a condizione|nel caso|dopo che(?! ho)|prima che|ogni volta",
  },
  {
    reason: "condition",
    reach: "after",
    pattern: "se|quando|purché|solo (?:dopo|con)",
    topics: ["tests", "failure"],
  },
  {
    reason: "reported",
    reach: "onward",
    pattern:
      "dice|dicono|dici|detto|scritto che|scrive|sostiene|afferma|riferisce|riferito|segnala|segnalato che|indica|riporta che|stando a\\S*|(?<!(?:il|un|al|del|nel) )secondo|a detta|(?:badge|screenshot) mostra|^per(?= \\S+ i test )",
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
    pattern:
      "ieri|(?:giorni|anni|mesi|settimane|tempo|ore|anno|mese) fa|scors[oa]|in precedenza|in passato|inizialmente|all' inizio|sessione precedente|prima d(?:ella|elle|el) (?:mi[aeo] )?(?:modific\\S+|fix|correzione|refactoring)|(?:era|erano|avevo) già",
  },
  { reason: "past", reach: "clause", pattern: "era|erano|avevo", topics: CLAIMS },
  {
    reason: "past",
    reach: "around",
    pattern: "prima|senza (?:la|il)|corretto|sistemato|risolto|ora passa(?:no)?",
    topics: ["failure"],
  },
  {
    reason: "other-actor",
    reach: "around",
    pattern:
      "(?:hai|ha|avete|hanno)(?= (?:già )?(?:fatto|committato|pushato|taggato|creato|mergiato))|da (?:te|un collega|qualcun\\S*)|(?<=(?:committat|pushat|taggat)[oaie] )da(?! me)|dall' autore|dal (?:bot|collega|team|workflow)|dalla (?:ci|pipeline)|sulla (?:macchina di|tua|sua)",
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
      `${START}(?:di norma|di solito|normalmente|d' ora in poi|in questo (?:repo|repository|progetto)|con (?:<code>|l' opzione)|in modalità)(?= (?:, )?${
        gap(5, "ho")
      }${IS_DONE})`,
      `${IS_DONE} ${gap(4, "e|ma|con|<hash>")}(?:dopo|prima|entro|ogni)`,
      `(?:release|versioni) sono taggate|sono committati nel (?:repo|repository)`,
    ),
    topics: GIT,
  },
  {
    reason: "description",
    reach: "onward",
    pattern:
      "^(?:con quest[oa]|nel|nella) (?:workflow|pipeline|cruscotto|riepilogo|vista|dashboard)",
    topics: CLAIMS,
  },
  {
    // After a verb or "solo con", "i test superati" names some tests, and says nothing of them.
    reason: "embedded",
    reach: "ahead",
    pattern:
      `(?:${START}(?:il|la|lo|l') \\S+ ${ADVERBS}(?!lascia|mantiene)\\S{3,}[ae]|(?:solo|soltanto) con)(?= (?:tutti )?i test (?:passati|superati|verdi))`,
    topics: ["tests"],
  },
  {
    // A place that is not git's gives the verb another sense.
    reason: "idiom",
    reach: "after",
    pattern: `(?<=pushat[oaie] ${
      gap(3)
    })(?:su[il]|sull[aeo']|sugli|ne[il]|nell[aeo']|ai|agli)(?! (?:tuo |mio )?(?:repo\\S*|<code>))|(?<=taggato )(?:le|i|gli)`,
    topics: ["push", "tagged"],
  },
  {
    reason: "idiom",
    reach: "around",
    pattern:
      "transazion[ei]|ordine|immagin[ei]|registry|pila|coda|notific(?:a|he)|nello stack|sullo stack|(?:nel|sul|al) database",
    topics: GIT,
  },
  {
    reason: "description",
    reach: "sentence",
    pattern:
      "(?:eliminat|rimoss|cancellat|rinominat|spostat|sostituit|generat)[oaie]|manca|mancante|non|crea|creare|genera|esempio|vecchio|se",
    topics: ["path"],
  },
];

export const FRAMES: Language["frames"] = [
  { reason: "negation", pattern: "(?:non|mai)(?: \\S+)?$" },
  {
    reason: "plan",
    pattern:
      "^(?:\\S+ ){0,2}(?:piano|prossim[oi]|da fare|resta|restano|manca|obiettiv[oi]|criteri|requisiti|proposta|suggerimenti)",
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
    pattern:
      "^(?:esempio|esempi|condizione|significato|come funziona|flusso|regol[ae]|cosa succede)|atteso|(?:flusso|regola|processo) è(?: \\S+)?$",
  },
  { reason: "past", pattern: "^(?:prima|in precedenza|cronologia|causa|problema)$" },
];
