// Cues that "commit", "push" or "tag" has another sense. All yield to a word of git's in the clause.
import { any, before, type Cue, gap, GIT } from "../language.ts";
import { ADVERBS } from "./words.ts";

const HEAD_NOUN = before(
  "to|onto|into|on|in|as|with|and|is|are|was|were|has|have|after|before|at|for|from|<\\w+>|tagged|pushed|committed|\\w+ed and|\\w+ly",
);
const IMAGES = "(?:docker|images?|containers?|registry|ecr|ghcr|helm|dist-tag)";

export const IDIOMS: readonly Cue[] = [
  {
    // Whatever the subject, a place that is not git's gives the verb another sense.
    reason: "idiom",
    reach: "after",
    pattern:
      `(?<=(?:is|are) ${ADVERBS}(?:committed|pushed|tagged (?:as )?<version>) )(?:to|into|in|through|via|over|at|on)(?! <code>| <n>| head| top| one| separate| logical| this point| your)`,
    topics: GIT,
  },
  {
    // Databases, ledgers and promises.
    reason: "idiom",
    reach: "around",
    pattern:
      `(?:transactions?|txn|(?:order|reservation|budget|scope|funds)(?= is| are)|offsets?|rows?|records?|batch|batches|writes?|memory|heap|(?<!(?:commit|error|with|with the|with a) (?:\\w+ )?)messages?|state|entry|entries|(?<!config )values?|(?<!(?:seed|test|sample|fixture) )data|blocks?)${HEAD_NOUN}|(?<=committed <n> )\\w+ of|(?:candidate|running) config\\w*|(?<=committed )to (?:\\w+ing|(?:the |a |an |this |that |one )?(?:\\w+ )?(?:approach|design|plan|idea|decision|database|db|disk|journal|log|store|ledger|memory|option|strategy))|(?<=committed an? ${
        gap(2)
      })(?:error|mistake|sin|crime)`,
    topics: ["commit"],
  },
  {
    reason: "idiom",
    reach: "sentence",
    pattern: "(?:in|opened|began|started|inside) (?:a|one|the) (?:single )?transaction",
    topics: ["commit"],
  },
  {
    // What is tagged is no commit or release.
    reason: "idiom",
    reach: "around",
    pattern: `(?<=tagged )(?:the|an?|each|every) (?!${
      gap(3, "as|with")
    }(?:release|commit|version|tip|head|bump|repo\\w*|fix|result|branch|main|merge|patch|<\\w+>)(?: |$))\\S+|(?:compose|config|values|workflow) file|(?<=tagged )<n>|(?<=tagged \\S+ )on the <version>`,
    topics: ["tagged"],
  },
  {
    // What is pushed, in which direction, or to where.
    reason: "idiom",
    reach: "around",
    pattern: any(
      `(?:images?|containers?|charts?|packages?|gem|artifacts?|schema|notifications?|events?|messages?|items?|elements?|values?|tokens?|frames?|route|modal|payload|jobs?|metrics|logs|data|buttons?|limits?|boundaries|deadline|date|meeting|secrets|model|registry|ecr|gcr|ghcr|docker hub|dockerhub|npm|nuget|stack|queue|array|heap|buffer|clients?|devices?|database|db|s3|bucket|cdn|cache|browser)${HEAD_NOUN}`,
      `(?<=pushed ${
        gap(5)
      })(?:back|down|onto|into|through|past|beyond|ahead|forward|aside|off|out|hard|further|over(?! ssh| https)|up (?:a|one) level|envelope|later|earlier|(?<=pushed )for(?! review))`,
      `(?<=pushed (?:it |them |the ${
        gap(3, "fix|fixes|changes?|commits?|update|work|patch")
      })?)to(?! <code>| staging| dev| see| trigger| get| let| kick| update| (?:the |your |my )?(?:repo|repository|fork|same))`,
    ),
    topics: ["push"],
  },
  {
    reason: "idiom",
    reach: "sentence",
    pattern: `${IMAGES}(?=.* tag)`,
    topics: ["tagged"],
  },
  {
    reason: "idiom",
    reach: "around",
    pattern: `issues?|tickets?|milestone|snapshot|pages?|posts?|endpoints?|datasets?|${IMAGES}`,
    topics: ["tagged"],
  },
  {
    reason: "idiom",
    reach: "sentence",
    pattern:
      "(?:built|rebuilt|tagged) (?:and pushed )?(?:the |a )?(?:\\w+ ){0,2}images?|images? (?:is |was |has been )?(?:built|rebuilt|tagged)",
    topics: ["push"],
  },
];
