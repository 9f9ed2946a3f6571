// Cues that "commit", "push" or "tag" has another sense, where what follows the verb cannot show it.
// All yield to a word of git's in the clause.
import { any, type Cue, gap, notPrecededBy } from "../language.ts";
import { HEAD_NOUN } from "./words.ts";

/** What is committed outside git: "the rows are committed". */
const NOT_CODE = any(
  "transactions?|txn|(?:order|reservation|budget|scope|funds)(?= is| are)",
  "offsets?|rows?|records?|batch|batches|writes?|memory|heap",
  notPrecededBy(
    "(?:commit|error|with|with the|with a) (?:\\w+ )?|(?:explanation|reasoning|details) in the ",
  ) +
    "messages?",
  "state|(?<!(?:news|changelog|<path>) )(?:entry|entries)",
  "(?<!(?:config|helm) )values?|(?<!(?:seed|test|sample|fixture) )data|blocks?",
);

export const IDIOMS: readonly Cue[] = [
  {
    // Databases, ledgers and promises.
    reason: "idiom",
    reach: "around",
    pattern: any(
      `${NOT_CODE}${HEAD_NOUN}`,
      `(?<=committed <n> )\\w+ of|(?:candidate|running) config\\w*|(?<=committed an? ${
        gap(2)
      })(?:error|mistake|sin|crime)`,
    ),
    topics: ["commit"],
  },
  {
    reason: "idiom",
    reach: "sentence",
    pattern: "(?:in|opened|began|started|inside) (?:a|one|the) (?:single )?transaction",
    topics: ["commit"],
  },
  {
    // "Built the image, tagged it 1.2.0 and pushed it".
    reason: "idiom",
    reach: "sentence",
    pattern: "(?:docker|images?|containers?|registry|ecr|ghcr|helm|chart|dist-tag)" +
      "(?=.* (?:tag|pushed(?! the (?:fix|changes?))))",
    topics: ["push", "tagged"],
  },
];
