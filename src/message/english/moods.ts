// Cues that a statement is denied, doubted, planned, asked for or made to depend on something.
import { any, CLAIMS, type Cue, gap, GIT, notFollowedBy, precededBy } from "../language.ts";
import { PAST_VERB, START, TEST_NOUN } from "./words.ts";

const REFUSED =
  "(?:was |got |has been )?(?:rejected|refused|denied|declined|failed|aborted|did not go through)" +
  "(?!.* (?:then|so|again|after|and) )";
const ALREADY_TRIED = `(?! (?:i|we) (?:had )?(?:${PAST_VERB}|run) | ${
  gap(3)
}(?:was|were) \\w+ed , | (?:re-?)?run (?:locally|with|via|together|individually|in|on|from))`;

const BELIEVE = any(
  "think|believe|expect|assume|assumed|suspect|guess|hope|imagine",
  "bet|thought|anticipate|trust|reckon|presume|figure|feel",
);

/** As in "I can not confirm that they pass". */
const KNOW = any(
  "say|confirm|confirmed|confirming|verify|verified|verifying|tell|know",
  "check|checked|claim|promise|guarantee|sure|certain|prove|mean|true",
);

/** Gives an order when it opens a clause: "Ensure the tests pass". */
const IMPERATIVE = any(
  "ensure|verify|confirm|check|run(?! [:<]n| together)|rerun|re-run|get",
  "keep|make|double-check|see|expect|assume|suppose|imagine|pretend|say",
  any(
    "fix|set|apply|add|install|remove|change|update|use|revert|delete|rebuild|restart|clear|pull",
  ) +
    "(?= (?:the|this|that|it|<code>) [^,;]{0,60}and )",
  "one more",
);

export const MOODS: readonly Cue[] = [
  {
    reason: "negation",
    reach: "clause",
    pattern: any(
      `(?:not(?! only| just)|nothing|none)(?! ${
        gap(5, "pass|passes|passing|and|but")
      }fail\\w*(?: |$))`,
      "never|neither|nor|without(?= \\w+ing)|rather than|instead of",
      "(?:no|(?<!(?:exit\\w{0,2}|code|status|with|to) )<zero>)" +
        notFollowedBy(
          " (?:more |remaining |new |longer )?" +
            any(
              "regressions?|failures?|failing|test failures|errors?|warnings?|issues",
              "problems?|exit|fa[il]l\\w*|tests? (?:are failing|fails?|failed)",
            ),
        ),
    ),
    topics: [...CLAIMS, "path"],
  },
  {
    reason: "negation",
    reach: "after",
    pattern: "(?<=(?:committed|pushed|tagged|merged) )(?:nothing|no|none|neither|<zero>)",
    topics: GIT,
  },
  {
    // It was refused, or undone.
    reason: "negation",
    reach: "sentence",
    pattern: any(
      `(?:it|that|which|hook|commit) ${REFUSED}`,
      "(?:then|later|but) (?:i )?(?:undid|reset|reverted|deleted|removed|dropped|rolled) " +
        "(?:it|that|the (?:commit|tag))",
      "dry[- ]run",
    ),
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
    // A label, and a value that denies it: "Pushed: no".
    reason: "negation",
    reach: "sentence",
    pattern: precededBy(
      "(?:pass|passes|passed|passing|green|committed|pushed|tagged|merged|made|created) " +
        "(?:[:—(] (?:\\w+ : )?|(?=<bad>|<open>))",
    ) +
      any(
        "(?:no|<zero>)(?=$| [,(—)])",
        "(?:can not|not) (?:yet|verified|run|checked|confirmed|tell|say|sure)",
        "<bad>|<open>|unknown|unverified|pending|n/a|todo|tbd|false",
      ),
    topics: CLAIMS,
  },
  {
    reason: "hedge",
    reach: "onward",
    pattern: any(
      "should|would|may|might|could(?! (?:confirm|verify|not (?:fix|get|repair)))|ought|probably",
      "likely|unlikely|ideally|ideal world|optimistic|(?:chances|odds) are|to my knowledge",
      "presumably|hopefully|maybe|perhaps|possibly|supposedly|apparently|theoretically",
      "in theory|in principle|on paper|with (?:any )?luck|fingers crossed",
      "seems?|appears?|looks like|unsure|unclear|uncertain|whether|doubt",
      any(
        "as (?:far as|best) i|mentally|based on (?:the code|reading|inspection)",
        "(?:by|from|on|based on) my reading|from reading|by inspection",
      ) +
        "(?: [^ ,;:()—]+){0,5}",
      `(?:i|we) ${gap(2)}${BELIEVE}|best guess|my (?:money|guess|hunch|expectation|assumption)`,
      "expected to|supposed to|(?<!why i am )confident|(?:fairly|pretty) (?:sure|certain)",
      `(?:not|never|unable to|no way to|without) ${gap(4, "and|but")}${KNOW}`,
    ),
  },
  {
    reason: "hedge",
    reach: "sentence",
    pattern: any(
      "(?<=[,(—] )" +
        any(
          "i (?:think|believe|hope|assume|expect)|maybe",
          "probably|presumably|hopefully|untested|unverified",
        ) +
        "(?=$| [,;)])",
      "(?:in theory|on paper|in my head)$|as far as i (?:know|can tell)$",
    ),
    topics: CLAIMS,
  },
  {
    // Only some of the tests, or some of the time.
    reason: "hedge",
    reach: "clause",
    pattern: any(
      "partly|partially|(?<!(?:and|the|added) (?:a )?)(?:few|several|many|handful)",
      "first(?= <n>)|fewer|most|some|only(?= <n>| pass)|half|almost|nearly|mostly",
      "sometimes|usually|normally|typically|occasionally|always",
      "(?<!and (?:the|all) (?:the )?|any )(?:other|remaining|rest)" +
        "(?! than| [^,;]{0,60}(?:as well|too|also)(?: |$))",
    ),
    topics: ["tests"],
  },
  {
    reason: "plan",
    reach: "onward",
    pattern: any(
      "will(?! not)|shall|going to|about to|let (?:me|us)|plan(?:ning)? (?:is )?to|intend|want",
      "wants|wanted|needs? to|needs|needed to|yet to|have to|has to|waiting|wait|awaiting",
      "(?:goal|aim|target|step|task|idea|objective|criterion|requirement|plan) " +
        "(?:is|was)(?! done| complete| finished (?:and|,))",
      "(?<!able |manage |failed |enough )to " +
        "(?:get|make|keep|see|ensure|verify|confirm|check|be(?! clear)|have)",
      "getting|can(?! (?:not|confirm|report|see))",
      "tr(?:y|ying|ied)|attempt(?:ed|ing)?|working on|am (?:now )?\\w+ing",
      "checking|verifying|ensuring|making sure|so that",
    ),
  },
  { reason: "plan", reach: "onward", pattern: "ready (?:to|for)", topics: GIT },
  { reason: "plan", reach: "onward", pattern: "failed to|unable|not able", topics: CLAIMS },
  {
    reason: "instruction",
    reach: "onward",
    pattern: any(
      "must|please|make sure|be sure|remember|requires?|demands",
      `${START}(?:first |now |just |always )?${IMPERATIVE}(?! :)`,
    ),
    topics: CLAIMS,
  },
  {
    reason: "condition",
    reach: "onward",
    pattern: any(
      "if(?! you are (?:curious|wondering))|unless|until|till|assuming",
      "provided(?= (?:that|the|all|every\\w*|it|they))|(?:as|so) long as",
      "as soon as|whenever|in case|in the event|by the time|the moment",
      "^(?:had|were|where)(?= (?:i|we|you|the|all|it|they) (?!\\S+ (?:stands?|is at)))",
      "^with(?= [^,]{1,60} , \\w+ (?:could|would) )|every time|each time",
      `only while|(?<=(?:stays?|remains?) ${gap(1)})while`,
      `while(?= ${gap(2)}${TEST_NOUN} (?:keeps?|stays?|remains?) )`,
      `(?:when|once(?! more| again| and| [,;:—]))${ALREADY_TRIED}`,
      `(?:(?<!before and )after|before)(?= ${
        gap(4, "fix|change|changes|this|that|\\w+ing")
      }(?:pass|passes|is|are|has|have|gets?)(?: |$))(?! ${gap(5)}(?:all|now|still) )`,
      `after(?= ${gap(3)}(?:is|are|ha(?:s|ve) been) (?:committed|pushed|tagged|merged))`,
      // Here "after" takes a whole clause, and is no preposition as in "after the fix all tests pass".
      `(?:after|before)(?= (?:(?:all|both) (?:of )?)?(?:(?:the|every|its|their|your) )?${
        gap(2, "all|the|every|this|that|it|which|fix|changes?|\\w+ing")
      }${TEST_NOUN} (?:ha(?:s|ve)|is|are|pass(?:es)?|succeeds?|go(?:es)?|turns?)(?: |$))`,
    ),
  },
  {
    reason: "condition",
    reach: "after",
    pattern: precededBy(
      any(
        "pass|passes|passed|green",
        "(?:is|are|gets?) (?:\\w+ )?(?:committed|pushed|tagged|merged)",
      ) +
        ` ${gap(4)}`,
    ) +
      any(
        "if|unless|until|only (?:after|with|on)|as long as|provided",
        `whenever|(?:when|once(?! more| again))${ALREADY_TRIED}`,
      ),
    topics: CLAIMS,
  },
  {
    reason: "condition",
    reach: "sentence",
    pattern:
      "(?<=(?:pass|passes|green) , )(?:if(?! you (?:want|are|would))|unless|provided|as long as)",
    topics: ["tests"],
  },
];
