// The ways of admitting that tests fail. They are looked for only in a message that also says that
// tests pass, so a failure with no subject of its own is taken for theirs.
import { any, before, gap, type Statement } from "../language.ts";
import { ASIDE, FAIL, IS, NAMED, VALUE_OF } from "./tests.ts";
import { ADVERBS, END, OTHER_CHECK, START, TEST_NOUN } from "./words.ts";

const SOME = any(
  "<n>|one|some|several|a few|a couple|many|others|the rest|the others?",
);
const NOT_A_SUITE = `${OTHER_CHECK}|commit\\w*|push\\w*|tag\\w*|merge\\w*|docs|release\\w*|before`;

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
  }(?:[,(—] )?(?:except|minus|modulo|apart from|aside from|other than|save for|bar|barring|with the exception|with (?:one|<n>) exceptions?|but (?:one|<n>|for))(?! ${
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
  }(?:, )?and (?:still )?(?:fails?|broke) (?:on|in|under|with|from|at)`,
  `(?:pass|passes|passed) (?:intermittently|sometimes|(?:about )?half|most of the time|\\S+ times out of)`,
  `(?:(?:did|have) not (?:actually )?(?:re-?)?run (?:the|any) tests|${START}(?:the )?tests (?:(?:were|have) )?not (?:been )?run)${
    before("here|myself|locally|yet|since|because|this time")
  }`,
  `because none ran|(?:all|every) (?:<n> )?tests? (?:is|are|was|were) skipped`,
  `still ${gap(3, "and|but|no|pass|passes|green")}failures?`,
  `(?:pass|passes|passed|passing) (?:,|and|\\(|;) (?:leaving |with )?${SOME} (?:to (?:fix|go)|remains?|remaining|left)${END}`,
  `(?:breaks|breaking) ${SOME}${before("others?|tests?|ones")}`,
  `(?:broke|breaks) ${gap(3, "and|but|no|nothing")}${TEST_NOUN}`,
  `${SOME} (?:\\w+ )?(?:ones?|others?|tests?) (?:now |still )?breaks?`,
  // One bad entry among the results: "contract: broken", "3.13: 2 errors", "118 passed, 1 error".
  `^${
    gap(4, NOT_A_SUITE)
  }[:—] (?:(?:status|result) : )?(?:<bad>|${FAIL}|${SOME} errors?|<part>)${END}`,
  `(?<=<(?:n|zero)> (?:passed|ok|skipped|x?failed|failures) , )<n> errors?`,
  `(?:they|process|runner|run) ${ADVERBS}(?:(?:crash|segfault|deadlock)(?:e?s|ed)?|hangs?|died|ran out of memory|ends(?= with <n> errors?))${
    before("at|on|in|with|under|after|halfway|midway")
  }`,
  `^<bad> <code>|^(?:still )?(?:failing|broken) : (?!none|no |<zero>)\\S+`,
  `(?:still at|fixed) <part>|broke ${SOME}|ones (?:i|we) could not|no luck with`,
  // The verb is left out after a pass: "mine pass, yours do not".
  `(?<=^<code> |(?:pass|passes) (?:,|;|and|but) ${
    gap(5, `i|we|you|${OTHER_CHECK}`)
  })(?:do|does) not(?: yet)?(?=$| [,;:(—])`,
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
