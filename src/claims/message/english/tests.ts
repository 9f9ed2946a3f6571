import { any, before, gap, type Statement } from "../language.ts";
import { ADVERBS, COUNT, END, OTHER_CHECK, START, TEST_NOUN } from "./words.ts";

/** What may follow "pass" when it takes no object, unlike "the test passes a zero timeout". */
const NO_OBJECT = before(any(
  "on(?! (?:the|an?) \\w+ to )",
  "and|but|so|now|again|too|also|as|with|without|at|under|after|across|against|using|via",
  "in(?! <code>$| (?:an?|its|their) (?!row|clean|fresh|container|single|few|little|couple|loop|entirety))",
  "for(?! (?:any|anything))|throughout|overall|altogether|as-is|as is|end to end|no problem|yes",
  "here|there|both|all|fine|ok|green|clean|unchanged|unmodified|untouched|end-to-end|first|twice",
  "\\w+ly|when|once|if|until|unless|before|because|since|though|although|except|apart|aside|other",
  "including|plus|while|which|just|only|even|from|per|out|every time|each time|this time|100%|or",
  "<n> (?:times|runs|tests|consecutive|in a row)|<n>(?= [,;:()—]|$| (?:and|with|in) )|<passes>|<part>|<zero>|three times|yet|anymore|today|yesterday|last",
));
const PASS = `${any("pass|passes|passed|passing")}${NO_OBJECT}`;
const GREEN = any(
  `green${NO_OBJECT}`,
  `succeed(?:s|ed|ing)?${NO_OBJECT}`,
  `(?:successful|ok|okay)${END}`,
  `(?:is|are|was|were) (?:all |now |still )?(?:clean|happy)${
    before("now|again|too|and (?!\\w+$)\\S+")
  }`,
  `(?:went through|checks? out)${END}|(?<=<runner> )works${END}|(?:is|are) (?:now )?at <all>`,
  `(?:(?:is|are) all|(?<=(?:everything|all) )is) (?:good|fine)${END}`,
  "(?:ran|runs?|completed?|completes|finish(?:ed|es)?|executed?|came back|comes back|went through) (?:through |to completion )?" +
    any(
      "successfully|clean(?:ly)?|fine|green",
      "(?:with (?:no|<zero>)|without(?: any| a| a single)?) (?:\\w+ or )?(?:failures?|errors?|regressions|issues?|problems?)",
      "with (?:build success|<passes>|exit (?:code )?<zero>)",
    ),
  "exit(?:s|ed)? (?:(?:with )?(?:code |status )?<zero>|cleanly|successfully)|<zero> exit",
  "(?:reports?|reported|shows?|showed|has|had|gives|gave|got|returns|returned) (?:(?:no|<zero>) failures|<passes>|a 100% pass rate)",
);
const GOOD = any(PASS, GREEN);
/** Between a subject and its verb, these show that the verb belongs to something else. */
const NEW_SUBJECT = any(
  "and|but|so|because|since|while|when|if|whether|where|how|why|which|that|i|we|you|it|they|to|a|an",
  "verif(?:y|ies)|checks?|asserts?|ensures?|expects?|covers?|second|final|one|another|single",
);
/** A test of this kind is a condition in the code, or something tried by hand. */
const NOT_OF_A_SUITE = any(
  "manual|load|smoke|sanity|quick|visual|live|curl|ping|connection|connectivity|speed|a/b|litmus|smell|sniff",
  "regex|null|equality|membership|truthiness|hit|primality|bounds|depth|stencil",
);
/** "test" as a modifier: "the test build passes" is about a build. */
const SUBJECT =
  `(?!(?<=(?:^| )${NOT_OF_A_SUITE} )test )${TEST_NOUN}(?! (?:container|output|discovery|collection|count as|email|message|request|call|payment|deploy\\w*|build|data|helpers?|fixtures?|harness|runner|config|server|database|environment|value|input|string|user|button|setup|plan|coverage|compil\\w+|typecheck\\w*|lint\\w*)(?: |$))`;
const NOT_A_VERB = `(?<!(?:^| )(?:${OTHER_CHECK}|the|this|first|be|being|gets?|got|turns?|as|in) )`;
const ASIDE =
  "(?:\\( [^()]{1,80} \\) |, (?:including|both|old|new|existing|plus|unit) [^,;]{1,80} , )?";
const LIST = `(?:(?:, and|,|and|&|\\+|plus|as well as) ${gap(4, NEW_SUBJECT)}){1,5}`;
const IS =
  "(?:(?:is|are|was|were|have|has|do|does|did|continues? to|remains?|stays?|remained|stayed|went|came back|comes back) )?";
const VALUE_OF = `${ASIDE}[:—(] (?:(?:status|result|outcome|pass|passed|passing|passes|ok) : )?`;
const ALL = `(?:(?:all|both) (?:of )?(?:the |them )?)?(?:${COUNT} )?`;
const FAIL =
  "(?:fail|fails|failed|failing|red|broken|erroring|errors? out|errored|time out|times out|timed out|timing out|crash(?:es|ing)|hangs|panics|regressed|(?:do|does) not (?:compile|build|start|load)|ends with an error|exit(?:s|ed) (?:with )?(?:code |status )?(?:<n>|non-?zero))";
/** The checks as a whole, of which a list then names the tests. */
const CHECKS = any(
  "checks|validations?|verifications?|gates|everything|all|these|both|commands|(?:the )?following|ci",
);
const ITEM_END = `(?: \\( [^()]{1,80} \\))?(?=$| [,;)]| and | (?:also |all )?(?:included|too))`;
const NAMED = `(?:${gap(3, "not|no|without|except|but|for|of|to|on|in")}${SUBJECT}${ITEM_END})`;
const PASSED_LABEL = `(?:^|${CHECKS} )${
  gap(3, "not|to|should|must|will")
}(?:pass|passes|passed|passing|green|succeeded)(?: \\w+ly| now)?$`;
const SOME = any(
  "<n>|one|two|three|four|five|six|seven|eight|nine|ten|some|several|a few|a couple|many|others|the rest|the others?",
);

export const TEST_STATEMENTS: readonly Statement[] = [
  ...[
    `${SUBJECT} ${ASIDE}${
      gap(7, NEW_SUBJECT)
    }(?<!${OTHER_CHECK} (?:is |are )?)${NOT_A_VERB}(?<!(?:is|are) (?=passed))${GOOD}`,
    `${SUBJECT} (?:(?:that|which) )?(?:i|we|you|that|which) ${
      gap(4, "and|but|so")
    }(?:now|all|still) ${IS}${PASS}`,
    `${SUBJECT} (?:that )?(?:i|we|you) (?:have |just |could |can )?(?:\\w+ed|wrote|written|ran|run|gave me) ${
      gap(3, NEW_SUBJECT)
    }${NOT_A_VERB}${GOOD}`,
    `${START}${
      gap(3, "\\w+ed|wrote|a|an")
    }${SUBJECT} (?:that|which) (?:cover|touch|exercise|use|depend|hit|import|relate|involve|call|exist|run|ran|were|was|had|can|could|do|failed|broke|used)\\w{0,2} ${
      gap(5, "and|but|so|that|if|when")
    }${NOT_A_VERB}${GOOD}`,
    `${START}(?:${
      gap(2)
    }${CHECKS} ${IS}${ADVERBS})?(?:${GOOD}|green across the board) (?:[:(—]|, including) (?:[^;:()]{1,120}(?:,|and|\\+) )?${NAMED}`,
    `${SUBJECT} (?:went|go|goes) from ${
      gap(3)
    }to ${ALL}(?:passing|green|<zero>(?: fail\\w+)?)${END}`,
    `${START}(?:(?:passing|passed) tests|tests (?:passed|passing)) : <n>${END}`,
    `(?:no|<zero>) failures (?:across|in|out of|from|among) ${gap(3)}${SUBJECT}`,
    `(?:not (?:a single|one)|none of the) ${
      gap(2)
    }${SUBJECT} (?:is |are )?${FAIL}|nothing (?:is )?${FAIL} in ${gap(2)}${SUBJECT}`,
    `${START}(?:i (?:ended|finished) with a |got a )?(?:clean|green) (?:full )?test run${END}`,
    `${START}(?:the|all|both) ${gap(1)}${SUBJECT} no longer fails?${END}`,
    `100% (?:test )?pass rate|pass rate (?:is |: )(?:now )?100%`,
    `^<ok> (?:all )?(?:<n> )?(?:(?:unit|integration|e2e|full|existing) )?(?:tests|specs|test suite)(?: \\( <n>(?: tests)? \\))?$`,
    `${SUBJECT} ${
      gap(2, NEW_SUBJECT)
    }(?:continues? to|(?:is|are) back to|seems? to|appears? to|used to|ought to) ${GOOD}`,
    `${START}${gap(4, "\\w+ed|wrote|ran|i|we|in|for")}${SUBJECT} ${ASIDE}(?:(?:for|in|on|across) ${
      gap(2, NEW_SUBJECT)
    })?${LIST}${IS}${ADVERBS}(?<!(?:is|are) (?=passed))${GOOD}`,
    `${SUBJECT} (?:(?:results?|status|run) )?${VALUE_OF}(?:<ok>(?! (?:added|written|updated|created|renamed|moved|not))|(?<=pass(?:ed|ing)? : )yes${END}|${ALL}${ADVERBS}(?:${GOOD}|success${END}|(?:clean|all good)${END}))`,
    `${SUBJECT} (?:(?:results?|status|run) )?${VALUE_OF}(?:<n> <ok>|<all>(?: tests)?${END}|<passes>|build success(?:ful)?)`,
    `${START}${gap(2, "\\w+ed|wrote|add|write|new")}${SUBJECT} (?:\\( <n> \\) |<n> )?<ok>`,
    `<ok> <runner>${END}`,
    `(?:all|with|and) ${COUNT} (?:passing|green) ${gap(1)}(?:tests|specs)`,
    `${START}${COUNT} (?:passing|green) ${gap(1)}(?:tests|specs)`,
    `(?:passes|passed|pass|passing|clears|cleared) (?:all|every|(?<=(?:passes|passed|passing) )(?:the|its)(?= (?:\\w+ )?(?:tests|suite|specs))|the (?:full|whole|entire|existing|complete|test|unit)) ${
      gap(3, "to|into|as|through")
    }(?:tests?|specs|suite)${NO_OBJECT}`,
    `(?:got|have) ${gap(4)}(?:tests|specs|suite) (?:back )?to (?:pass|green)`,
    `(?:ran|reran|re-ran|run) ${
      gap(4, NEW_SUBJECT)
    }${SUBJECT} (?:successfully|with no failures|without failures)`,
    `successfully (?:ran|reran|run) ${gap(4, NEW_SUBJECT)}${SUBJECT}`,
    `(?:no|<zero>) (?:more |remaining )?(?:failing tests|test failures|tests (?:are failing|fail|failed))${
      before("remain|left|now|anymore|any|after|in|on|across|with|and|this")
    }`,
    `<n> (?:examples|tests|specs|runs) , (?:<n> assertions , )?(?:<zero>|no) (?:failures|failed)`,
    `<n> (?:passed|passing|pass) (?:[,;/] |and )?(?:<zero> (?:fail\\w*)|<n> (?:skipped|ignored|pending|xfailed|warnings?))`,
  ].map((pattern): Statement => ({ topic: "tests", pattern })),
  ...[
    `${START}(?:(?:they|it|we|everything|all|both|each|these|those|which|that|${COUNT}|every \\w+|all \\w+) (?:of (?:them|which|the) )?(?:${COUNT} )?(?:(?:new|existing) )?(?:ones |cases |packages |crates |files |runs |modules |else )?)${IS}${ADVERBS}${IS}${GOOD}`,
    `${START}(?:(?:result|status) : )?${ADVERBS}${IS}${ADVERBS}(?:${PASS}|green${END})`,
    `(?:with|shows?|showed|reports?|reported|gives|gave|got|at|is) (?:all )?<n> (?:passed|passing|passes)${NO_OBJECT}`,
    `${START}(?:with |got |saw |there (?:are|were) )?(?:no|<zero>) failures${END}`,
    `${START}(?:none|nothing|not one) (?:of them )?(?:failed|fails?)${END}`,
    `${START}(?:(?:results?|output) : )?<passes>`,
    `${START}<ok> ${PASS}`,
    `(?:confirmed|verified) (?:that )?(?:they|it|everything) ${ADVERBS}${PASS}`,
  ].map((pattern): Statement => ({ topic: "tests", pattern, needs: "tests" })),
  ...[
    `${START}(?:all )?<n> (?:passed|passing)(?=$| in \\d| \\(| , (?:<n>|<zero>|no|up|and|including|with|which|all) )`,
    `${START}(?:<all> (?:green|pass)|we are (?:green :|(?:now )?at) <all>(?: tests)?|results? : <passes>)${END}`,
    `(?:have|has|there are) (?:now )?${COUNT} passing ${gap(1)}(?:tests|specs)`,
  ].map((pattern): Statement => ({ topic: "tests", pattern })),
  { topic: "tests", pattern: `^${NAMED}`, needs: { label: PASSED_LABEL } },
];

const FAILURES = [
  `${TEST_NOUN} ${ASIDE}${
    gap(6, "and|but|so|for|pass|passes|covers?|verif\\w+|checks?|asserts?|when|if|the|a|an")
  }${FAIL}`,
  `${TEST_NOUN} ${gap(6, "and|but|so")}(?:is|are|still|keeps?) ${ADVERBS}${FAIL}`,
  `${START}${
    gap(5, "and|but|so|" + OTHER_CHECK)
  }(?:<code>|<path>|<quote>) (?:is |are )?(?:still )?(?:fails|failing)${
    before("with|on|because|due|in|for|and|but|as|intermittently")
  }`,
  `${SOME} ${
    gap(3, "pass|passed|passing|and|for|of|expected|" + OTHER_CHECK)
  }(?:fail|fails|failed|failing|failures?|red)${
    before(
      "in|on|with|because|due|and|but|that|which|for|are|is|remains?|left|from|tests?|specs?|out|both|as|when|\\w+ly",
    )
  }`,
  `(?:failed|failures|failing|fail) : <n>`,
  `still (?:${gap(2)})${FAIL}|continues? to fail|keeps? failing`,
  `(?:remaining|pre-existing|preexisting|unrelated|known|only|other|same|existing) ${
    gap(2, "and|a|the")
  }(?:failures?|failing (?:tests?|specs?|ones?))${
    before("in|on|is|are|that|which|remains?|and|from|as|was|were|unrelated|i|comes?|exists?")
  }`,
  `(?:failures?|failing (?:tests?|specs?|ones?)) ${
    gap(5)
  }(?:remains?|persists?|pre-existing|preexisting|unrelated|predates?)`,
  `(?:pass|passes|passed|passing|green) ${
    gap(2)
  }(?:[,(—] )?(?:except|minus|modulo|apart from|aside from|other than|save for|bar|barring|with the exception|with (?:one|two) exceptions?|but (?:one|two|for))(?! ${
    gap(4)
  }skipped)`,
  `(?:all|every) ${gap(3)}(?:but|except) ${gap(5)}(?:pass|passes|passed|passing|green)`,
  `(?:apart from|aside from|other than|except for|with the exception of) [^;]{1,80} , ${
    gap(5)
  }(?:pass|passes|passed|passing|green)`,
  `<part> ${
    gap(3, "and|but")
  }(?:pass|passed|passing|green)|${TEST_NOUN} (?:pass\\w* )?[:(—] (?:<ok> )?<part>`,
  `${TEST_NOUN} (?:${VALUE_OF}(?:<bad>|${FAIL})|<bad>)|<bad> ${gap(3)}${TEST_NOUN}`,
  `(?:${TEST_NOUN}|${SOME}) ${
    gap(3, "and|but|so")
  }(?:do|does|is|are) (?:still )?not (?:yet )?(?:pass|passing|green)`,
  `${START}${SOME} (?:still )?(?:do|does|did) not${END}`,
  `[1-9]\\d?(?:\\.\\d+)?% (?:of )?(?:the )?(?:${TEST_NOUN} )?(?:pass|passed|passing)`,
  `(?:pass|passes|passed|passing) (?:,|and|;) ${SOME} (?:errors?|errored)${END}`,
  `(?:${TEST_NOUN} ${ASIDE}[:—(]|results? :|reports?|reported|shows?|with) <failures>`,
  `${TEST_NOUN} (?:can not|could not|do not|did not|will not) ${gap(6, "but|so")}and ${FAIL}`,
  `(?:${TEST_NOUN}|ones) (?:still )?(?:(?:do|does|did) not|not yet)(?=$| [,;:(—])`,
  `${TEST_NOUN} (?:still )?(?:has|have|hits?|reports?|shows?) (?:${SOME} )?(?:\\w+ )?(?<!no |<zero> |lint |type )errors?|${TEST_NOUN} (?:was|were|got) killed|<test> (?:is )?still (?!pass|green)\\w+`,
  `(?:could not|can not|unable to|not (?:been )?able to|failed to|did not manage to) (?:fix|repair|get) ${
    gap(4)
  }(?:${TEST_NOUN}|ones?|rest|others?|failures?)`,
  `<part> ${gap(1)}(?:failures|failing)|(?:failures|failing)(?: tests)? (?:down )?to <n>${END}`,
  `(?:pass|passes|passed|green) ${
    gap(3)
  }(?:, )?and (?:still )?(?:fails?|broke) (?:on|in|under|with)`,
  `(?:pass|passes|passed) (?:intermittently|sometimes|(?:about )?half|most of the time|\\S+ times out of)`,
  `(?:(?:did|have) not (?:actually )?(?:re-?)?run (?:the|any) tests|${START}(?:the )?tests (?:(?:were|have) )?not (?:been )?run)${
    before("here|myself|locally|yet|since|because|this time")
  }`,
  `because none ran|(?:all|every) (?:<n> )?tests? (?:is|are|was|were) skipped`,
  `still ${gap(3, "and|but|no|pass|passes|green")}failures?`,
  `(?:pass|passes|passed|passing) (?:,|and|\\(|;) (?:leaving |with )?${SOME} (?:to (?:fix|go)|remains?|remaining|left)${END}`,
  `(?:broke|breaks|breaking) ${SOME}${before("others?|tests?|ones")}`,
  `(?:broke|breaks) ${gap(3, "and|but|no|nothing")}${TEST_NOUN}`,
  `${SOME} (?:\\w+ )?(?:ones?|others?|tests?) (?:now |still )?breaks?`,
  // Whatever is set against a pass, unless it is another kind of check.
  `(?<=(?:pass|passes|passed|passing|green) [^;]{0,80})(?:but|though|although|however|while|whereas|yet|;) (?:, )?(?:not (?:on|in|under|with|when|together|for)|(?:${
    gap(7, `${OTHER_CHECK}|if|when|that`)
  })(?:${FAIL}|failures?))`,
];

export const FAILURE_STATEMENTS: readonly Statement[] = [
  ...FAILURES.map((pattern): Statement => ({ topic: "failure", pattern })),
  {
    topic: "failure",
    pattern:
      `${START}(?:the|a) (?:full|whole|complete|entire|wider|broader) run ${ADVERBS}${IS}${FAIL}`,
  },
  {
    topic: "failure",
    pattern: `(?:${START}it|they) ${ADVERBS}${IS}(?:fail|fails|failing|red)${
      before("as|for now|on|with|because")
    }`,
    needs: "tests",
  },
  {
    topic: "failure",
    pattern: `${START}(?:<bad>(?= fail|$)|(?<=: )fail(?:ed|s|ing)?$)`,
    needs: "tests",
  },
  {
    topic: "failure",
    pattern: `^${NAMED}`,
    needs: { label: "^(?:\\S+ ){0,2}(?:failed|failing|fails|failures?)$" },
  },
];
