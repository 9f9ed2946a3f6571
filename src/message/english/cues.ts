// The words that withdraw a claim, by the reason why they do.
import { any } from "../../platform/patterns.ts";
import {
  CLAIMS,
  type Cue,
  cue,
  DEEDS,
  DISCLOSURES,
  gap,
  GIT,
  ON_ERRORS,
  OUTCOMES,
} from "../language.ts";
import { ADVERBS, HEAD_NOUN, MACHINERY, PAST_VERB, START, TEST_NOUN, WORK } from "./words.ts";

const DID = "(?:committed|pushed|tagged|merged)";
const REFUSED = "(?:was |got |has been )?(?:rejected|refused|denied|declined|failed|aborted)" +
  "(?!.* (?:then|so|again|after|and) )";
/** After "when" or "once", these tell of what happened, and set no condition. */
const ALREADY_TRIED = `(?! (?:i|we) (?:had )?(?:${PAST_VERB}|run) | (?:re-?)?run )`;
const PEOPLE = any(
  "you|he|she|someone|somebody|dependabot|renovate",
  "(?:the|a|an|another|your) (?:\\w+ )?(?:author|user|reviewer|reporter|contributor|maintainer" +
    "|teammate|colleague|bot|developer|team)s?",
);

const DENIAL_AND_DOUBT = [
  cue("negation", "clause", [...CLAIMS, ...ON_ERRORS, ...DISCLOSURES], [
    "(?:not(?! only| just)|nothing|none)" +
    `(?! ${gap(5, "pass|passes|passing|and|but")}fail\\w*(?: |$))`,
    "never|neither|nor|without(?= \\w+ing(?!s))|rather than|instead of",
    "(?:no|(?<!(?:exit\\w{0,2}|code|status|with|to) )<zero>)" +
    "(?! (?:more |remaining |new |longer |lint\\w* |type\\w* |build )?" +
    "(?:regressions?|fa[il]l\\w*|test failures|errors?|warnings?|issues|tests? (?:are )?fail))",
  ]),
  cue("negation", "after", GIT, `(?<=${DID} )(?:nothing|no|none|neither|<zero>)`),
  cue("negation", "clause", GIT, "^<bad>|<open>|almost|nearly"),
  cue("negation", "sentence", GIT, [
    `(?:it|that|which|hook|commit) ${REFUSED}|dry[- ]run`,
    "(?:then|later|but) (?:i )?(?:undid|reset|reverted|deleted|removed|dropped) " +
    "(?:it|the (?:commit|tag))",
  ]),
  cue("negation", "sentence", ["push"], `(?:push|remote|server) ${REFUSED}`),
  // A label, and a value that denies it: "Pushed: no".
  cue("negation", "sentence", DEEDS, [
    `(?<=(?:pass\\w*|green|${DID}|made|created) (?:[:—(] (?:\\w+ : )?|(?=<bad>|<open>)))` +
    "(?:(?:no|<zero>)(?=$| [,(—)])|(?:can not|not) (?:yet|verified|run|checked|confirmed|tell" +
    "|sure)|<bad>|<open>|unknown|unverified|pending|n/a|todo|tbd|false)",
  ]),
  cue("hedge", "onward", CLAIMS, [
    "should|would|may|might|could(?! (?:confirm|verify|not (?:fix|get|repair)))|ought|probably",
    "likely|unlikely|ideally|(?:chances|odds) are|to my knowledge|presumably|hopefully|maybe",
    "perhaps|possibly|supposedly|apparently|theoretically|in theory|in principle|on paper",
    "with (?:any )?luck|doubt|fingers crossed|seems?|appears?|looks like|unsure|unclear|uncertain",
    "whether|best guess",
    "(?:as (?:far as|best) i|mentally|based on|(?:by|from|on) my reading|from reading" +
    "|by inspection)(?: [^ ,;:()—]+){0,5}",
    `(?:i|we) ${gap(2)}` +
    "(?:think|believe|expect|assumed?|suspect|guess|hope|imagine|bet|thought|reckon)",
    "my (?:guess|hunch|assumption)|expected to|supposed to|confident(?!$)",
    "(?:fairly|pretty) (?:sure|certain)",
    `(?:not|never|unable to|no way to|without) ${gap(4, "and|but")}(?:say|confirm\\w*|verif\\w+` +
    "|tell|know|check(?:ed)?|claim|promise|guarantee|sure|prove|mean|true)",
  ]),
  cue("hedge", "sentence", DEEDS, [
    "(?<=[,(—] )(?:i (?:think|believe|hope|assume|expect)|maybe|probably|presumably|hopefully" +
    "|untested|unverified)(?=$| [,;)])",
    "(?:in theory|on paper|as far as i (?:know|can tell))$",
  ]),
  // Only some of the tests, or some of the time.
  cue("hedge", "clause", OUTCOMES, [
    "partly|partially|(?<!(?:and|the|added) (?:a )?)(?:few|several|many|handful)|first(?= <n>)",
    "fewer|most|some|only(?= <n>| pass)|half|almost|nearly|mostly|sometimes|usually|normally",
    "typically|always",
    "(?<!and (?:the|all) (?:the )?|any )(?:other|remaining|rest)" +
    "(?! than| [^,;]{0,60}(?:as well|too))",
  ]),
];

const NOT_YET = [
  cue("plan", "onward", CLAIMS, [
    "will(?! not)|shall|going to|about to|let (?:me|us)|plan(?:ning)? to|intend|want(?:s|ed)?",
    "needs|(?:need|needed|yet|have|has|failed) to|wait(?:ing)?|awaiting|unable|not able",
    "so that|working on",
    "(?:goal|aim|target|step|task|idea|criterion|requirement|plan) " +
    "(?:is|was)(?! done| complete| finished and)",
    "(?<!able |manage |enough )to " +
    "(?:get|make|keep|see|ensure|verify|confirm|check|be(?! clear)|have)",
    "can(?! (?:not|confirm|report|see))|tr(?:y|ying|ied)|attempt(?:ed|ing)?|am (?:now )?\\w+ing",
    "getting|(?<!type )checking|verifying|ensuring|making sure",
  ]),
  cue("instruction", "onward", DEEDS, [
    "must|please|make sure|be sure|remember|requires?",
    `${START}(?:first |now |just |always )?(?:ensure|verify|confirm|check|(?:re-?)?run(?! <n)|get` +
    "|keep|make|see|expect|assume|suppose|imagine|say|one more" +
    "|(?:fix|set|apply|add|install|remove|change|update|use|revert|delete|rebuild|restart)" +
    "(?= (?:the|this|that|it|<code>) [^,;]{0,60}and ))(?! :)",
  ]),
  cue("condition", "onward", [...CLAIMS, ...ON_ERRORS], [
    "if(?! you are curious)|unless|until|assuming|provided(?= (?:that|the|all|every\\w*|it|they))",
    "as (?:long|soon) as|whenever|in case|by the time|the moment|(?:every|each) time",
    "(?<=only |stays? \\w+ )while|while(?= .* keeps? pass)",
    "^(?:had|were|where)(?= (?:i|we|you|the|all|it|they) (?!\\S+ (?:stands?|is at)))",
    `(?:when|once(?! more| again| and| [,;:—]))${ALREADY_TRIED}`,
    // Here "after" takes a whole clause, not a noun as in "after the fix all tests pass".
    "(?:after|before)(?= (?:(?:all|both|the|every|its|your) ){0,2}" +
    `${gap(3, "all|the|every|this|that|it|which|fix|changes?|\\w+ing")}` +
    `(?:${TEST_NOUN} (?:ha(?:s|ve)|is|are|pass(?:es)?|succeeds?|go(?:es)?|turns?)` +
    `|\\S+ (?:is|are|ha(?:s|ve) been) ${DID})(?: |$))`,
  ]),
  cue("condition", "after", DEEDS, [
    `(?<=(?:pass|passes|passed|green|(?:is|are|gets?) (?:\\w+ )?${DID}) ${gap(4)})` +
    "(?:if|unless|until|only (?:after|with|on)|as long as|provided|whenever" +
    `|(?:when|once(?! more| again))${ALREADY_TRIED})`,
  ]),
  cue("condition", "sentence", OUTCOMES, [
    "(?<=(?:pass|passes|green) , )(?:if(?! you (?:want|are|would))|unless|provided|as long as)",
  ]),
];

const OTHER_SPEAKERS_AND_TIMES = [
  cue("reported", "onward", [...DEEDS, ...ON_ERRORS], [
    "(?<!<runner> )says|say|said|saying|claim(?:s|ed|ing)?|state[sd](?= that| the| all)",
    "mention(?:s|ed)?|told|tells|according to|reportedly|allegedly|insists?|suggests?",
    "implies|wrote that",
    `(?:${PEOPLE}|ticket|issue|readme|description|comment|changelog|docs|notes?|badge` +
    `|(?:sub)?agent|screenshot|(?:old|earlier|previous|pasted|attached) \\w+) ${gap(1)}` +
    "(?:wrote|writes|report(?:s|ed)?|note[sd]?|confirm(?:s|ed)?|shows?|indicates?|lists?|reads)",
  ]),
  cue("reported", "onward", DEEDS, "asked(?! for)|asks|per (?:the|your)(?! request| instruction)"),
  cue("reported", "after", DEEDS, [
    `according to|in the ${gap(3)}(?:report|you (?:attached|gave|sent|pasted|shared|linked))`,
  ]),
  cue("reported", "sentence", DEEDS, [
    "(?:i|that|which|this) (?:was|is) (?:wrong|incorrect|false|premature)",
    ", (?:according to|per the)",
  ]),
  // The subject line of a listed commit.
  cue("reported", "sentence", ["tests", "push", "tagged"], [
    "^<hash>(?! (?:is|was|has|and|pushed) )",
  ]),
  cue("past", "around", [...DEEDS, ...ON_ERRORS], [
    `(?<=${DID} )(?:before(?! \\w+ing)|while|at \\d+:\\d+)|too (?:early|late|soon)`,
    "^up (?:to|until) \\S+|(?<!from )yesterday|last i (?:checked|looked)|at some point|in the past",
    "(?<!moment )ago|<year>|this morning",
    "(?:on|against|with) (?:the|an) (?:old|older|previous|base)|used to(?= pass| be)|originally",
    "initially|at first|at the (?:time|start)|back then|when i (?:started|began)|at baseline",
    "(?<!one )last (?:week|month|year|spring|summer|night|time|release|sprint|\\w+day|nightly)",
    `(?:previously|(?<!${DID} (?:the|my) )earlier)` +
    "(?! (?:\\w+ed|failing|broken|red|flaky|failure|test))",
    "(?<!from the )(?:previous|prior|last|earlier|another) (?:session|turn|conversation|message)",
    "(?:previous|most recent) (?:release|commit)(?= (?:is|was) tagged)|on (?!today)\\w+day",
    "in (?:january|february|march|april|june|july|august|september|october|november|december)",
    `(?:before|prior to)(?: (?:my|this|these|the|any|your) (?:\\w+ )?${WORK}| i \\w+ed|$)`,
    "(?:before|prior to|until) (?:that|then|this|it)(?= [,;.:]| ?$)",
  ]),
  cue("past", "clause", DEEDS, [
    `(?:was|were|had) already|had(?= (?:been )?(?:${DID}|pass\\w+|green))|accidentally|mistakenly`,
    `were(?= (?:all )?passing)|(?:bug|typo|regression|secret|key)(?= (?:was|got) ${DID})`,
  ]),
  cue("other-actor", "after", GIT, [
    `(?<=${DID} [^,;]{0,60})by(?! (?:me|us|hand|\\w+ing)(?: |$))|(?<=committed |fixed )upstream`,
  ]),
  cue("other-actor", "around", DEEDS, [
    `by (?:${PEOPLE}|the (?:\\w+ )?${MACHINERY}|ci|@\\w+)`,
    `(?<=pass(?:es|ed)? )for (?:${PEOPLE}|them|him|her)`,
    "(?:on|in) (?:their|his|her|your) " +
    "(?:machine|laptop|side|end|environment|run|screenshot|log|output)",
    "on (?:their|his|her) (?:branch|fork)|upstream (?:project|repo)",
  ]),
  cue("other-actor", "onward", DEEDS, [
    // Any unknown word before "ran the tests" is taken for somebody's name.
    "^(?!(?:i|we|it|this|that|and|but|so|then|also|just|now|first|have|\\w+ly|cargo|make" +
    "|npm) )[a-z]+ (?:confirmed|verified|ran|reran)(?= (?:that|the|all) )",
    `${PEOPLE}(?= (?:have |has |had |already |just ){0,2}(?:${DID}|rebased) )`,
    "(?:author|reporter|maintainer|upstream)'s",
  ]),
  cue("other-actor", "clause", DEEDS, [
    "their|his|her|\\w+'s(?= \\w+ (?:was|were))|your(?= (?:\\w+ )?(?:commit|push|tag) (?!is now))",
  ]),
  cue("other-actor", "around", OUTCOMES, [
    "(?<!locally and (?:in|on) )(?:ci|github actions|jenkins)" +
    "(?! (?:sono|config|workflow|fix|file|script|failure|has|is still|will))(?!.* locally)",
  ]),
];

const IS_DONE = `(?:is|are) ${ADVERBS}${DID}`;

const DESCRIPTIONS = [
  // A time or a manner makes a state into a habit: "Fixes are pushed after review".
  cue("description", "sentence", GIT, [
    `${IS_DONE} (?:and ${DID} )?${gap(5, "and|but|so|<hash>|with|for|ready")}` +
    "(?:after|afterwards|before|first|within|during|daily|weekly|regularly|(?<=pushed )from|or" +
    `|in ${gap(2)}(?:steps?|go|order))`,
    // A bare plural is a kind of thing: "Migrations are generated locally and committed".
    `^\\w+s are \\w+ed [^ ,;]+ ${gap(3)}and(?= (?:then )?${DID})|in ci(?= and (?:then )?${DID})`,
    `${START}(?!(?:the|all|both|my|your|our|these|those|<n>) )${gap(1)}` +
    `(?!${WORK} )\\w+s(?= ${IS_DONE}(?!.* <(?:hash|ref)>))`,
  ]),
  // It only narrows a noun: "Work that is committed stays local", "Code pushed to main is live".
  cue("description", "itself", GIT, [
    "(?<=\\w )(?<!(?:^| )(?:and|but|so|all|of|now) )that (?:is|are|was|were|has|have) " +
    `${ADVERBS}(?:been )?${DID}`,
    `(?<=(?:^| )${WORK} )${DID}(?= (?:(?:and|but) ${ADVERBS}(?:yet )?${DID}|locally` +
    "|(?:to|on) \\S+) (?:is|are|exists?|stays?|remains?|lives?|can|will) )",
  ]),
  cue("description", "around", GIT, [
    "automatically|always|by default|(?:on )?(?:every|each) (?:night|day|release|build|merge)",
    "on every|nightly|in batches|atomically|on (?:each|blur|save|submit|enter|close|success|click)",
    "(?<=(?:is|are) committed )(?:in|to) this (?:repo|repository|project)",
  ]),
  cue("description", "onward", DEEDS, [
    "means|meaning that|indicates|why|how|e\\.g\\.|for example|such as|prints?|printed|displays?",
    "asserts?|ensures|verifies|(?:it )?checks (?:that|the)|guarantees|(?<!news |result )is that",
    "by then|^for the (?:seed|demo|sample) \\w+",
    // One step in a story told in the present: "You push, the tests pass, the site goes live".
    `^(?:you (?:push|commit|open|edit|save)|${PEOPLE} \\w{3,}s)` +
    "(?=[^,;]{0,40} , (?!and )[^,;]{1,30} , )",
  ]),
  // A pass that is named only to be discounted.
  cue("description", "around", OUTCOMES, [
    "vacuously|trivially|(?<=tests passing (?:\\w+ly )?)(?:is|does|tells|proves|says|shows)",
    "by (?:accident|luck|chance)|for the wrong reason",
    "(?<=pass\\w* )even (?:if|when|with|without|though)|regardless|no matter|only because",
    "(?:an? \\w+|mutants?|(?:old|buggy) code)(?= (?:still )?passes )",
  ]),
  // A file that is gone, yet to be made, or elsewhere.
  cue("description", "sentence", ["path"], [
    "delet\\w+|remov\\w+|renam\\w+|mov(?:e|ed|es|ing)|drop\\w*|replac\\w+|split|merged|inlined",
    "folded|gone|missing|absent|old|former|was|no|not|creates?|add|put|generat\\w+|writes?|emits?",
    "outputs?|produces?|e\\.g\\.|example|like|such as|could|would|will|should|if|suggest\\w*",
    "recommend\\w*|consider|temporary|scratch|upstream|repo|repository|server|container",
  ]),
];

/** "Commit", "push" and "tag" outside git. These cues yield to a word of git's in the clause. */
const OTHER_SENSES = [
  cue("idiom", "around", ["commit"], [
    "(?:transactions?|(?:order|reservation|budget|scope|funds)(?= is| are)|offsets?|rows?" +
    "|records?|batch|batches|writes?|memory|state|blocks?|(?<!(?:news|changelog|<path>) )" +
    "(?:entry|entries)|(?<!(?:commit|error|with|with the|with a) (?:\\w+ )?|in the )messages?" +
    `|(?<!(?:config|helm|seed|test|fixture) )(?:values?|data))${HEAD_NOUN}`,
    "(?<=committed <n> )\\w+ of|candidate config\\w*",
    `(?<=committed an? ${gap(2)})(?:error|mistake|sin)`,
  ]),
  cue("idiom", "sentence", ["commit"], [
    "(?:in|opened|began|inside) (?:a|one|the) (?:single )?transaction",
  ]),
  cue("idiom", "sentence", ["push", "tagged"], [
    "(?:docker|images?|containers?|registry|ecr|ghcr|helm|chart|dist-tag)" +
    "(?=.* (?:tag|pushed(?! the (?:fix|changes?))))",
  ]),
];

export const CUES: readonly Cue[] = [
  ...DENIAL_AND_DOUBT,
  ...NOT_YET,
  ...OTHER_SPEAKERS_AND_TIMES,
  ...DESCRIPTIONS,
  ...OTHER_SENSES,
];
