// Admissions that tests fail. Any word of failure is one, unless the words around it explain it.
import {
  any,
  before,
  type Cue,
  followedBy,
  gap,
  notFollowedBy,
  notPrecededBy,
  precededBy,
  type Statement,
} from "../language.ts";
import { ADVERBS, END, FUNCTION_WORD, START, TEST_NOUN, TOOL_CHECK } from "./words.ts";

const FAILURE = "(?:fail(?:s|ed|ing|ures?)?|reds?|flak(?:y|es?|ing|iness)|<bad>|<failures>)";
/** Programs do these as often as tests do. */
const MISHAP = any(
  "broken?|breaks?|breaking|errors?|errored|erroring",
  "tim(?:es?|ed|ing) out|timeouts?|crash\\w*|hangs?|hanging|hung",
  "panic\\w*|deadlock\\w*|segfault\\w*|regressed|regressions",
  "died|dies|killed|aborts|throws?|stuck|out of memory",
  "not (?:even )?(?:compile|build|start|load)",
  "exit(?:s|ed) (?:with )?(?:code |status )?(?:<n>|non-?zero)",
);
const BAD = any(FAILURE, MISHAP);
const SOME = "(?:<n>|ones?|some|several|a few|a couple|many|others?|the rest)";
const TESTS = any(TEST_NOUN, "spec", SOME);
const PASS = "(?:pass|passes|passed|passing|green)";
const NOT_A_SUITE = any(TOOL_CHECK, "commit\\w*|push\\w*|tag\\w*|merge\\w*|docs|release\\w*");

export const FAILURE_STATEMENTS: readonly Statement[] = [
  FAILURE,
  `(?<=(?:${TESTS}|they|runner|run|process|${START}<code>) (?:[:—] )?${
    gap(6, `and|but|so|for|that|${PASS}|cover\\w*`)
  })${MISHAP}`,
  `(?<=${PASS} [^;]{0,80}(?:but|though|although|however|while|whereas|yet|and|;) (?:, )?${
    gap(9)
  })(?!errors? (?!out))${MISHAP}`,
  `(?:broke|breaks|breaking) ${gap(3, "and|but")}${TESTS}|no luck|still ${MISHAP}|^broken :|(?<=^${
    gap(4)
  }[:—] )(?:(?:do|does) )?${MISHAP}$`,
  // A shortfall needs no word of failure.
  `<part>(?=$| [,;:()—]| ${gap(3, "and|but")}(?:${PASS}|${TEST_NOUN})(?: |$))`,
  `(?<=${PASS} ${gap(3)}(?:[,(—] )?)` +
  any(
    "except|minus|modulo|apart from|aside from|other than|save for",
    `bar|barring|with the exception|with ${SOME} exceptions?`,
    `but (?:${SOME}(?! ${gap(2)}(?:is|are) skipped)|for)`,
  ) +
  `(?! ${gap(4)}skipped)`,
  any(
    `(?:all|every) ${gap(3)}(?:but|except)`,
    "(?:apart from|aside from|other than|except for|with the exception of) [^;]{1,80} ,",
  ) +
  ` ${gap(5)}${PASS}`,
  any(
    `(?:not|stopped|no longer|far from) (?:yet |all )?${PASS}`,
    "(?:but|though|although) not (?:on|in|under|with|when|together|for)",
  ),
  precededBy(
    `(?:${TESTS}|^<code>|${PASS} (?:,|;|and|but) (?:(?!i |we |you )\\S+ ){0,4}\\S+) (?:still )?`,
  ) +
  "(?:(?:do|does|did|is|are) not(?: yet)?|not yet)(?=$| [,;:(—])",
  `[1-9]\\d?(?:\\.\\d+)?% (?:of )?(?:the )?(?:${TEST_NOUN} )?${PASS}`,
  // Whatever tests still are, or are in contrast to a pass, unless it is known to be good.
  `(?:${TESTS} (?:is |are )?still|(?<=${PASS} (?:,|;|and|but) ${gap(3)})${TESTS} (?:is|are)) ` +
  notFollowedBy(
    ADVERBS +
      any(
        `${PASS}|succeed\\w*|ok|clean|fine|new|in|there`,
        "for|runs?|works?|(?!\\w*(?:block|stall))\\w+ed",
      ) +
      "(?: |$)",
  ) +
  "\\w+",
  `(?:could not|can not|unable to|not (?:been )?able to|did not manage to) (?:fix|repair|get) ${
    gap(4)
  }${TESTS}|ones (?:i|we) could not`,
  `${PASS} (?:intermittently|sometimes|(?:about )?half|most of the time|\\S+ times out of)`,
  `${PASS} (?:,|and|\\(|;) (?:leaving |with )?${SOME} ` +
  `(?:to (?:fix|go)|remains?|remaining|left)${END}`,
  any(
    "(?:did|have|could) not (?:actually |yet )?" +
      "(?:re-?)?run (?:the tests|any tests|them|anything)",
    `${START}(?:the )?tests (?:(?:were|have) )?not (?:been )?run`,
  ) +
  before("here|on this branch|myself|locally|yet|since|because|this time"),
  any(
    "only because",
    "(?:because none |(?:no|<zero>) tests? (?:\\w+ly )?(?:was |were )?(?:\\w+ly )?)" +
      "(?:ran|run|executed|collected|found|matched)",
    "(?:all|every) (?:<n> )?tests? (?:is|are|was|were) skipped",
  ),
].map((pattern) => ({ topic: "failure", pattern }));

const NO_TESTS = (most: number) => gap(most, `${TESTS}|they|it|and|but|so|still`);

const excuse = (reason: Cue["reason"], reach: Cue["reach"], ...patterns: string[]): Cue => (
  { reason, reach, pattern: any(...patterns), topics: ["failure"] }
);

/** What may stand between "no" and the failure it denies: "none of the tests failed". */
const FILLER = any(
  "of|the|them|a|any|one|single|more|longer|new|other|else|remaining",
  `is|are|was|were|has|have|\\w+ly|\\w+ or|<n>|${TEST_NOUN}`,
);

/** All that makes a word of failure harmless. */
export const EXCUSES: readonly Cue[] = [
  excuse(
    "negation",
    "itself",
    "(?:no|<zero>|none|nothing|never|without|not(?! (?:the|any|one of) )) " +
      `(?:${FILLER} ){0,4}(?:\\w+ (?=errors?))?${BAD}(?: (?:or|and) ${BAD})?`,
    `${BAD} (?:tests )?: (?:<zero>|none|no)|expected failures?`,
  ),
  excuse(
    "other-actor",
    "itself",
    `${NOT_A_SUITE} (?:[:—] (?:\\w+ : )?)?${
      NO_TESTS(3)
    }${BAD}|<bad> ${NOT_A_SUITE}|${BAD} (?:in|from) ${NOT_A_SUITE}`,
  ),
  excuse(
    "description",
    "itself",
    // It qualifies something else: "failed uploads", "the error message".
    `(?<!(?:${TESTS}|<\\w+>|is|are|still|they|it) ${ADVERBS})` +
      "(?:failed|failing|failure|red|flaky|broken)" +
      followedBy(
        " " +
          notFollowedBy(
            `${FUNCTION_WORD} |remains |persists `,
            gap(2, FUNCTION_WORD) +
              `(?:${TESTS}|cases?|checks?|runs?|snapshots?|assertions?|scenarios?)(?: |$)`,
          ) +
          "\\w",
      ),
    `(?<!(?:<n>|in|and) )(?:error|timeout|crash|panic)(?= (?!${FUNCTION_WORD} |out )\\w)`,
    "(?<=(?:after|the) <n> )failed" +
      `(?= (?!${FUNCTION_WORD} |${TESTS} |times |cases |checks |runs )\\w+s )`,
    // What the product does, or what a test is about.
    `(?<!${TEST_NOUN} .{0,80})(?:after|on|upon) (?:<n> )?(?:\\w+ )?failures?`,
    `(?:if|when|whenever|where|unless) ${
      NO_TESTS(4)
    }${BAD}(?: or ${BAD})?|(?<!${TESTS} )that fails?`,
    `(?:(?:checks?|asserts?|verif(?:y|ies)|ensures?|proves?) that|added an? ${gap(2)}test that) ${
      NO_TESTS(5)
    }${BAD}`,
    `cover(?:s|ing)? ${NO_TESTS(5)}(?:and )?(?:failures?|errors?|timeouts?)`,
    `(?<!(?:${TESTS}|<\\w+>|still) ${
      gap(4)
    })(?:fails? (?:fast|early|gracefully|loudly|closed|validation|${gap(3)}with an? ${
      gap(2)
    }(?:error|message|<n>))|failures (?:are|get) (?:now )?(?:logged|retried|reported|handled))`,
  ),
  excuse(
    "past",
    "around",
    any(
      "without (?:the|my|this) (?:fix|change|patch)|without it",
      "(?:on|against|with) the (?:old|original|unfixed|unpatched|previous|buggy)(?! ones| tests)",
    ),
    any(
      "used to|previously|originally|initially|at first|(?:reverting|i revert) (?:the|my|it)",
      "stashed|(?<!as |like |than )before(?! (?:my|this|these) | i | and after)",
    ),
  ),
  excuse(
    "past",
    "itself",
    any(
      notPrecededBy(
        "(?:not|to|never|partly|partially|i|can|will) (?:\\w+ )?(?=fix )",
        "(?:not|never|partly|partially) (?:\\w+ )?(?!reproduce)",
      ) +
        any(
          "fix|fixed|fixes|(?<=after |by )fixing|resolved|resolves",
          "repaired|addressed|corrected|reproduced?|replaced|removed",
        ) +
        ` ${gap(5, "and|but|so|<part>|of|except|them|it|made|makes|left|leaves|caused")}` +
        `(?!(?<!that |which )fails? )${BAD}`,
      "watched (?:it|them) fail",
    ),
    `from ${gap(3)}${BAD} ${gap(2)}to (?:all|<zero>|none|green|passing)`,
    `${BAD} ${
      gap(5, "and|but|so|not")
    }(?:now ${ADVERBS}${PASS}|${PASS} (?:now|again)|(?<!not |be )(?:fixed|resolved|gone))`,
    `(?:the|your|that) (?:<n> )?${BAD} ${gap(2)}${TEST_NOUN} ${gap(2, "not")}${PASS}`,
  ),
];
