import { any, before, CLAIMS, type Cue, gap, GIT } from "../language.ts";
import { PAST_VERB, START, VOUCHES } from "./words.ts";

const HEAD_NOUN = before(
  "to|onto|into|on|in|as|with|and|is|are|was|were|has|have|after|before|at|for|from|<\\w+>|tagged|pushed|committed|\\w+ly",
);
const PEOPLE = any(
  "you|he|she|someone|somebody|(?:the|a|an|another|your) (?:\\w+ )?(?:author|user|reviewer|contributor|maintainer|teammate|colleague|bot|developer|team)s?",
  "dependabot|renovate",
);
/** Any other single word before "ran the tests" is taken for somebody's name. */
const NOT_A_NAME = any(
  "i|we|it|this|that|and|but|so|then|also|just|now|first|next|have|\\w+ly|cargo|gradle|maven|make|npm|ci",
);
const IMAGES = "(?:docker|images?|containers?|registry|ecr|ghcr|helm|dist-tag)";
const REFUSED =
  "(?:was |got |has been )?(?:rejected|refused|denied|declined|failed|aborted|did not go through)(?!.* (?:then|so|again|after|and) )";
const ALREADY_TRIED = `(?! (?:i|we) (?:had )?(?:${PAST_VERB}|run) | ${
  gap(3)
}(?:was|were) \\w+ed , | (?:re-?)?run (?:locally|with|via|together|individually|in|on|from))`;

/** Words that may stand right before a noun phrase without making a clause depend on them. */
const BEFORE_A_NOUN = any(
  "<\\w+>|all|both|of|with|for|in|on|across|from|under|after|against|\\w+ing|\\w+ly|then|still|also|and|but|so|plus|yes",
  "though|although|however|because|since|as|time(?<=this time)|while|whereas|yet|again|even|overall|today|least|despite|to(?<=thanks to)",
  "got|get|gets|make|made|makes|keeps|kept|left|turned|turns|brought|brings|have|has|ran|reran|re-ran|run|only",
  VOUCHES,
);
const ADJUNCT =
  `${START}(?:after|with|without|since|despite|thanks|on|in|under|at|as|following|this time|either way|right now) ${
    gap(5)
  }`;

export const CUES: readonly Cue[] = [
  {
    reason: "negation",
    reach: "clause",
    pattern: any(
      `(?:not(?! only| just)|nothing|none)(?! ${
        gap(5, "pass|passes|passing|and|but")
      }fail\\w*(?: |$))`,
      "never|neither|nor|without(?= \\w+ing)|rather than|instead of",
      "(?:no|(?<!(?:exit\\w{0,2}|code|status|with|to) )<zero>)(?! (?:more |remaining |new |longer )?(?:regressions?|failures?|failing|test failures|errors?|warnings?|issues|problems?|exit|fa[il]l\\w*|tests (?:are failing|fail|failed)))",
    ),
    topics: [...CLAIMS, "path"],
  },
  {
    reason: "negation",
    reach: "clause",
    pattern:
      "no(?!$)|<zero>|none(?! ran)|nothing|never|without|not(?= (?:fail|red|broken|a single|one))",
    topics: ["failure"],
  },
  {
    reason: "negation",
    reach: "after",
    pattern: "(?<=(?:committed|pushed|tagged|merged) )(?:nothing|no|none|neither|<zero>)",
    topics: GIT,
  },
  {
    reason: "negation",
    reach: "sentence",
    pattern:
      `(?:it|that|which|hook|commit) ${REFUSED}|(?:then|later|but) (?:i )?(?:undid|reset|reverted|deleted|removed|dropped|rolled) (?:it|that|the (?:commit|tag))|dry[- ]run`,
    topics: GIT,
  },
  {
    reason: "negation",
    reach: "sentence",
    pattern: `(?:push|remote|server) ${REFUSED}`,
    topics: ["push"],
  },
  { reason: "negation", reach: "clause", pattern: "^<bad>|<open>|almost|nearly", topics: GIT },
  {
    reason: "hedge",
    reach: "sentence",
    pattern:
      "(?:not|never) (?:actually |yet )?(?:run|ran|executed?|verif(?:y|ied)|confirm(?:ed)?) (?:them|it|this|that|anything)(?: (?:myself|yet|here|locally))?(?=$| [,;)])",
    topics: ["tests"],
  },
  {
    reason: "negation",
    reach: "sentence",
    pattern:
      "(?<=(?:pass|passes|passed|passing|green|committed|pushed|tagged|merged) (?:[:—(] (?:\\w+ : )?|(?=<bad>|<open>)))(?:(?:no|<zero>)(?=$| [,(—)])|(?:can not|not) (?:yet|verified|run|checked|confirmed|tell|say|sure)|<bad>|<open>|unknown|unverified|pending|n/a|todo|tbd|false)",
    topics: CLAIMS,
  },
  {
    reason: "hedge",
    reach: "onward",
    pattern: any(
      "should|would|may|might|could(?! (?:confirm|verify|not (?:fix|get|repair)))|ought|probably|likely|unlikely|ideally|ideal world|optimistic|(?:chances|odds) are|to my knowledge|presumably|hopefully|maybe|perhaps|possibly|supposedly|apparently|theoretically",
      "in theory|in principle|on paper|with (?:any )?luck|fingers crossed|seems?|appears?|looks like|unsure|unclear|uncertain|whether|doubt",
      `(?:as (?:far as|best) i|mentally|based on (?:the code|reading|inspection)|(?:by|from|on|based on) my reading|from reading|by inspection)(?: [^ ,;:()—]+){0,5}`,
      `(?:i|we) ${
        gap(2)
      }(?:think|believe|expect|assume|assumed|suspect|guess|hope|imagine|bet|thought|anticipate|trust|reckon|presume|figure|feel)|best guess|my (?:guess|hunch|expectation|assumption)|expected to|supposed to|confident|(?:fairly|pretty) (?:sure|certain)`,
      `(?:not|never|unable to|no way to|without) ${
        gap(4, "and|but")
      }(?:say|confirm|confirmed|confirming|verify|verified|verifying|tell|know|check|checked|claim|promise|guarantee|sure|certain|prove|mean|true)`,
    ),
  },
  {
    reason: "hedge",
    reach: "sentence",
    pattern:
      "(?<=[,(—] )(?:i (?:think|believe|hope|assume|expect)|maybe|probably|presumably|hopefully|untested|unverified)(?=$| [,;)])|(?:in theory|on paper|in my head)$|as far as i (?:know|can tell)$",
    topics: CLAIMS,
  },
  {
    reason: "hedge",
    reach: "clause",
    pattern:
      "partly|partially|(?<!(?:and|the|added) (?:a )?)(?:few|several|many|handful)|fewer|most|some|only(?= <n>| pass)|half|almost|nearly|mostly|sometimes|usually|normally|typically|occasionally|always|(?<!and (?:the|all) (?:the )?|any )(?:other|remaining|rest)(?! than)",
    topics: ["tests"],
  },
  {
    reason: "plan",
    reach: "onward",
    pattern: any(
      "will|shall|going to|about to|let (?:me|us)|plan(?:ning)? (?:is )?to|intend|want|wants|wanted|needs? to|needs|needed to|yet to|have to|has to|waiting|wait|awaiting",
      "(?:goal|aim|target|step|task|idea|objective|criterion|requirement|plan) (?:is|was)(?! done| complete)|(?<!able |manage |failed |enough )to (?:get|make|keep|see|ensure|verify|confirm|check|be(?! clear)|have)|getting|can(?! (?:not|confirm|report|see))",
      "tr(?:y|ying|ied)|attempt(?:ed|ing)?|working on|am (?:now )?\\w+ing|checking|verifying|ensuring|making sure|so that",
    ),
  },
  { reason: "plan", reach: "onward", pattern: "ready (?:to|for)", topics: GIT },
  { reason: "plan", reach: "onward", pattern: "failed to|unable|not able", topics: CLAIMS },
  {
    reason: "instruction",
    reach: "onward",
    pattern:
      `must|please|make sure|be sure|remember|requires?|${START}(?:first |now |just |always )?(?:ensure|verify|confirm|check|run(?! [:<]n)|rerun|re-run|get|keep|make|double-check|see|expect|assume|suppose|imagine|pretend|say|(?:fix|set|apply|add|install|remove|change|update|use|revert|delete)(?= (?:the|this|that|it|<code>) [^,;]{0,60}and )|one more)(?! :)`,
    topics: [...CLAIMS, "failure"],
  },
  {
    reason: "condition",
    reach: "onward",
    pattern: any(
      `if(?! you are (?:curious|wondering))|unless|until|till|assuming|provided(?= (?:that|the|all|every\\w*|it|they))|(?:as|so) long as|as soon as|whenever|in case|in the event|by the time|the moment|^(?:had|were|where)(?= (?:i|we|you|the|all|it|they) )|^with(?= [^,]{1,60} , \\w+ (?:could|would) )|every time|each time|(?:when|once(?! more| again| and| [,;:—]))${ALREADY_TRIED}`,
      `(?:after|before)(?= ${
        gap(4, "fix|change|changes|this|that|\\w+ing")
      }(?:pass|passes|is|are|has|have|gets?)(?: |$))(?! ${gap(5)}(?:all|now|still) )`,
      `after(?= ${gap(3)}(?:is|are) (?:committed|pushed|tagged|merged))`,
    ),
  },
  {
    reason: "condition",
    reach: "after",
    pattern:
      `(?<=(?:pass|passes|passed|green|(?:is|are|gets?) (?:\\w+ )?(?:committed|pushed|tagged|merged)) ${
        gap(4)
      })(?:if|unless|until|only (?:after|with|on)|as long as|provided|whenever|(?:when|once)${ALREADY_TRIED})`,
    topics: CLAIMS,
  },
  {
    reason: "condition",
    reach: "after",
    pattern: "if|when(?! run)|whenever|unless|on (?:invalid|bad|missing)",
    topics: ["failure"],
  },
  {
    reason: "reported",
    reach: "onward",
    pattern: any(
      "says|(?<!happy to |glad to )say|said|saying|claims?|claimed|claiming|states(?= that| the| all)|stated|mentions?|mentioned|told|tells|according to|reportedly|allegedly|insists?|suggests?|implies|implied|asked(?! for)|asks",
      `(?:${PEOPLE}|ticket|issue|readme|description|comment|changelog|docs|notes?|badge|they|(?:sub)?agent|screenshot|(?:old|earlier|previous|pasted|attached) \\w+|log from) ${
        gap(1)
      }(?:wrote|writes|reports?|reported|notes?|noted|confirms?|confirmed|shows?|indicates?|lists?|reads|asserts?)|wrote that|per (?:the|your)(?! (?:request|instructions?))`,
    ),
    topics: CLAIMS,
  },
  { reason: "reported", reach: "after", pattern: "according to", topics: CLAIMS },
  {
    reason: "reported",
    reach: "sentence",
    pattern:
      "(?:i was|that was|which was|this was|that is|which is) (?:wrong|incorrect|false|premature|mistaken|untrue)|, (?:according to|per the (?:ticket|author|readme|pr|changelog|log|issue))",
    topics: CLAIMS,
  },
  {
    reason: "past",
    reach: "around",
    pattern: any(
      "yesterday|^up (?:to|until) \\S+|in the past|ago|<year>|this morning|(?:on|against|with) (?:the|an) (?:old|older|previous) (?:version|code|release|commit)|used to(?= (?:pass|be|succeed))|originally|initially|at first|at the time|back then|historically|formerly|at the start|to begin with|when i (?:started|began|arrived)|on the base|(?<=(?:committed|pushed|tagged) )before(?! \\w+ing)|last (?:week|month|year|spring|summer|autumn|fall|winter|night|time|session|release|sprint|\\w+day)",
      "(?:previously|earlier)(?! (?:\\w+ed|failing|broken|red|flaky|failures?))(?! (?:tests?|specs?)(?: |$))",
      "(?:previous|prior|last|earlier|another) (?:session|turn|conversation|message)|(?:previous|most recent) (?:release|commit)(?= (?:is|was) tagged)|in (?:january|february|march|april|june|july|august|september|october|november|december)|on (?:mon|tues|wednes|thurs|fri|satur|sun)day",
      "(?:before|prior to)(?! and after)(?: (?:my|this|these|the|any|that|your|our) (?:\\w+ )?(?:changes?|fix|edits?|patch|refactor|upgrade|bump|work|rewrite|migration|rebase|merge|branch|commit|pr)| i (?:started|began|made|touched|changed)|$)|at baseline",
    ),
    topics: CLAIMS,
  },
  {
    reason: "past",
    reach: "onward",
    pattern:
      "(?<=, )from before (?:my|this|these|the) \\w+|(?:last|previous|latest) (?:nightly|ci) (?:\\w+ )?run",
    topics: ["tests"],
  },
  {
    reason: "other-actor",
    reach: "after",
    pattern: "(?<=(?:committed|pushed|tagged) [^,;]{0,60})by(?! (?:me|us|hand|\\w+ing)(?: |$))",
    topics: GIT,
  },
  {
    reason: "past",
    reach: "clause",
    pattern:
      "(?:was|were|had) already|had(?= (?:been )?(?:committed|pushed|tagged|merged|passed|passing|green))|accidentally|mistakenly|were(?= (?:all )?passing)",
    topics: CLAIMS,
  },
  {
    reason: "past",
    reach: "around",
    pattern:
      "without (?:the|my|this|it)|(?:on|against|with) the (?:old|original|unfixed|unpatched|previous|buggy)|used to|previously|originally|initially|at first|no longer|reverting|reverted|stashed|before(?! (?:my|this|these) | i | and after)",
    topics: ["failure"],
  },
  {
    reason: "past",
    reach: "clause",
    pattern:
      "from(?= [^,;]{1,40} to (?:all|<zero>|none|green|passing))|fix(?<!(?:not|to) fix)|fixed(?! <part>)|fixes|fixing|resolved|resolves|repaired|addressed|corrected|reproduced|caused|causing|why|made|updated",
    topics: ["failure"],
  },
  {
    reason: "past",
    reach: "after",
    pattern:
      "now (?:pass|passes|passing|green)|(?:pass|passes|fixed|green) now|(?:is|are) (?:now )?(?:fixed|resolved|gone)",
    topics: ["failure"],
  },
  {
    reason: "other-actor",
    reach: "around",
    pattern:
      `by (?:${PEOPLE}|the (?:\\w+ )?(?:workflow|pipeline|script|job|action|hook)|ci|@\\w+)|(?:on|in) (?:their|his|her|your) (?:machine|laptop|side|end|environment|run|screenshot|log|output)|upstream (?:project|repo)|(?<=committed )upstream|(?<=pass(?:es|ed)? )for (?:${PEOPLE}|the reporter|them|him|her)`,
    topics: CLAIMS,
  },
  {
    reason: "other-actor",
    reach: "sentence",
    pattern: "while i was working|since you (?:pushed|committed)",
    topics: GIT,
  },
  {
    reason: "past",
    reach: "around",
    pattern:
      "(?<=(?:the|a) )(?:bug|typo|regression|secret|key|mistake)(?= (?:was|got) (?:committed|pushed))|too (?:early|late|soon)",
    topics: GIT,
  },
  {
    reason: "description",
    reach: "after",
    pattern: `(?<=(?:everything|changes|commits|code) (?:pushed|committed) to ${
      gap(3)
    })(?:triggers?|goes|go|gets?|is|are|will)`,
    topics: GIT,
  },
  {
    reason: "other-actor",
    reach: "onward",
    pattern:
      `^(?!${NOT_A_NAME} )[a-z]+ (?:confirmed|verified|ran|reran)(?= (?:that|the|all) )|^qa|(?:author|reporter|maintainer|upstream)'s`,
    topics: CLAIMS,
  },
  {
    reason: "description",
    reach: "clause",
    pattern:
      "(?:(?:an?|any) \\w+|mutants?|(?:old|buggy|broken|unfixed) code)(?= (?:still )?passes (?:all|the) )",
    topics: ["tests"],
  },
  {
    reason: "other-actor",
    reach: "clause",
    pattern:
      `${PEOPLE}(?= (?:have |has |had |already |just ){0,2}(?:committed|pushed|tagged|merged|ran|got))|their|his|her|\\w+'s(?= (?:changes|commits?|work|fix|branch|patch) (?:was|were))|your(?= (?:\\w+ )?(?:commit|push|tag) (?!is now))`,
    topics: CLAIMS,
  },
  {
    reason: "other-actor",
    reach: "around",
    pattern:
      "(?<!locally and (?:in|on) )(?:ci|github actions|jenkins|nightly)(?! (?:sono|config|workflow|fix|file|script|failure|has|is still|will))(?!.* locally)",
    topics: ["tests"],
  },
  {
    reason: "description",
    reach: "around",
    pattern:
      "automatically|always|by default|on (?:every|each)|(?:every|each) (?:night|day|time|release|build|merge)|periodically|nightly|in batches|atomically|lazily|immediately after|on (?:blur|save|submit|enter|change|close|exit|success|click)|(?<=(?:is|are) committed )(?:in|to) this (?:repo|repository|project)",
    topics: GIT,
  },
  {
    reason: "description",
    reach: "onward",
    pattern:
      "means|meaning that|indicates|why|how|e\\.g\\.|for example|such as|(?<=(?:lines|output|strings|text|things|something|messages) )like|vacuously|prints?|printed|displays?|asserts?|ensures|verifies|checks that|guarantees",
    topics: [...CLAIMS, "failure"],
  },
  {
    reason: "embedded",
    reach: "ahead",
    pattern:
      `(?!${BEFORE_A_NOUN} |(?<=${VOUCHES} )that )(?<!${ADJUNCT})[^ ,;:()—&+]+(?= (?:the|all|every|your) )|(?<!^|[,;:(—] |(?:${BEFORE_A_NOUN}) )that(?= tests )|is(?= tests )`,
    topics: ["tests"],
  },
  {
    reason: "embedded",
    reach: "sentence",
    pattern: "^<hash>(?! (?:is|was|has|and|pushed|tagged)(?: |$))",
    topics: ["tests", "push", "tagged"],
  },
  {
    reason: "description",
    reach: "after",
    pattern:
      "vacuously|trivially|regardless|by (?:accident|luck|coincidence|chance)|for the wrong reason|even (?:if|when|with|without|though)|no matter|either way|only because",
    topics: ["tests"],
  },
  {
    reason: "idiom",
    reach: "around",
    pattern:
      `(?:transactions?|txn|offsets?|rows?|records?|batch|batches|writes?|memory|heap|(?<!(?:commit|with|with the|with a) (?:\\w+ )?)messages?|state|entry|entries|values?|(?<!(?:seed|test|sample|fixture) )data|blocks?)${HEAD_NOUN}|(?<=committed )to (?:\\w+ing|(?:the |a |an |this |that |one )?(?:\\w+ )?(?:approach|design|plan|idea|decision|database|db|disk|journal|log|store|ledger|memory|option|strategy))|(?<=committed an? ${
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
    reason: "idiom",
    reach: "around",
    pattern: `(?<=tagged )(?:the|an?|each|every) (?!${
      gap(3, "as|with")
    }(?:release|commit|version|tip|head|bump|repo\\w*|fix|result|branch|main|merge|patch|<\\w+>)(?: |$))\\S+|(?:compose|config|values|workflow) file`,
    topics: ["tagged"],
  },
  {
    reason: "idiom",
    reach: "around",
    pattern: any(
      `(?:images?|containers?|charts?|packages?|gem|artifacts?|schema|notifications?|events?|messages?|items?|elements?|values?|tokens?|frames?|jobs?|metrics|logs|data|button|limits?|boundaries|deadline|date|meeting|secrets|model|registry|ecr|gcr|ghcr|docker hub|dockerhub|npm|nuget|stack|queue|array|heap|buffer|clients?|devices?|database|db|s3|bucket|cdn|cache|browser)${HEAD_NOUN}`,
      `(?<=pushed ${
        gap(5)
      })(?:back|down|onto|into|through|past|beyond|ahead|forward|aside|off|out|hard|further|over|up (?:a|one) level|envelope|later|earlier|(?<=pushed )for(?! review))`,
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
    pattern: `issues?|tickets?|milestone|${IMAGES}`,
    topics: ["tagged"],
  },
  {
    reason: "idiom",
    reach: "sentence",
    pattern:
      "(?:built|rebuilt|tagged) (?:and pushed )?(?:the |a )?(?:\\w+ ){0,2}images?|images? (?:is |was |has been )?(?:built|rebuilt|tagged)",
    topics: ["push"],
  },
  {
    reason: "description",
    reach: "sentence",
    pattern:
      "delet\\w+|remov\\w+|renam\\w+|mov(?:e|ed|es|ing)|drop\\w*|replac\\w+|split|merged|inlined|folded|gone|missing|absent|old|former|was|no|not|create|add|put|generat\\w+|writes?|emits?|outputs?|produces?|creates|e\\.g\\.|example|like|such as|could|would|will|should|if|suggest\\w*|recommend\\w*|consider|temporary|scratch|upstream|repo|repository|server|container",
    topics: ["path"],
  },
];
