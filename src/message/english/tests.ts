// The ways of saying that tests pass.
import { any, before, gap, notFollowedBy, optional, type Statement } from "../language.ts";
import {
  ADVERBS,
  AUXILIARY,
  END,
  FUNCTION_WORD,
  OTHER_CHECK,
  PAST_VERB,
  PLAINLY,
  PREPOSITION,
  SPEAKER,
  START,
  TEST_NOUN,
  VOUCHES,
  WORK,
} from "./words.ts";

/** What may follow "pass" when it takes no object, unlike "the test passes a zero timeout". */
const NO_OBJECT = before(any(
  "on(?! (?:the|an?) \\w+ to )",
  "and|but|so|now|again|too|also|as|with|without|at|under|after|across|against|using|via",
  "in" +
    notFollowedBy(
      " <code>$",
      " (?:an?|its|their) (?!row|clean|fresh|container|single|few|little|couple|loop|entirety)",
    ),
  "for(?! (?:any|anything))|through(?= \\w+ <n>)|throughout",
  "overall|altogether|as-is|as is|end to end|no problem|yes",
  "here|there|both|all|fine|ok|green|clean|unchanged|unmodified|untouched|end-to-end|first|twice",
  "[\\w-]+ly|when|once|if|until|unless|before|because|since|though|although|except|apart|aside|other",
  "along with|alongside|to(?= \\w+ <n>| completion| the (?:end|last|byte))",
  "over(?= <n>)|within|byte for byte|start to finish|despite|regardless of",
  "(?:both|all \\w+) times|including|plus|while|which|just|only|even|from",
  "per(?= the| my| your)|out|every time|each time|this time|100%|or(?! fail)",
  "<n> (?:times|runs|tests|consecutive|in a row)|<n>(?= [,;:()—]|$| (?:and|with|in) )",
  "<passes>|<part>|<zero>|yet|anymore|today|yesterday|last",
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
  any(
    "ran|runs?|completed?|completes|finish(?:ed|es)?",
    "end(?:s|ed)|executed?|came back|comes back|went through",
  ) +
    " (?:through |to completion |to the end )?" +
    any(
      "successfully|clean(?:ly)?|fine|green",
      "(?:with (?:no|<zero>)|without(?: any| a| a single)?) (?:\\w+ or )?" +
        "(?:failures?|errors?|regressions|issues?|problems?|hitch)",
      "(?:with|in) (?:build success|<passes>|exit (?:code )?<zero>)",
    ),
  "exit(?:s|ed)? (?:(?:with )?(?:code |status )?<zero>|cleanly|successfully)|<zero> exit",
  "(?:reports?|reported|shows?|showed|has|had|gives|gave|got|returns|returned) " +
    "(?:(?:no|<zero>) failures|<passes>|a 100% pass rate)",
);
const GOOD = any(PASS, GREEN);
/** Between a subject and its verb, these show that the verb belongs to something else. */
const NEW_SUBJECT = any(
  "and|but|so|because|since|while|when|if|whether|where|how|why|which|that|i|we|you|it|they|to|a|an",
  "verif(?:y|ies)|checks?|asserts?|ensures?|expects?|covers?|second|final|one|another|single",
);
/** A test of this kind is a condition in the code, or something tried by hand. */
const NOT_OF_A_SUITE = any(
  "manual|load|smoke|sanity|quick|visual|live|curl|ping",
  "connection|connectivity|speed|a/b|litmus|smell|sniff",
  "regex|null|equality|membership|truthiness|hit",
  "primality|bounds|depth|stencil|alpha|scissor|ray-\\w+",
  "smtp|webhook|restore|failover|hypothesis|memory|pen",
);
/** These are not tests of code, however many there are. */
const OF_ANOTHER_FIELD = any(
  "normality|stationarity|significance|chi-squared?|penetration|pressure|continuity|emissions|soil",
  "drug|blood|hearing|driving",
);
/** Passwords and welds pass tests too. Only code passes tests of these kinds. */
const OF_A_SUITE = any(
  "<\\w+>|of|the|its|my|your|our|and|new|old|existing",
  "original|current|provided|relevant|related|local",
  "test|unit|integration|e2e|end-to-end|regression|acceptance|conformance|automated|\\w+'s",
);

/** Makes "test" the first half of another noun: "the test server". */
const OTHER_HEAD = any(
  "pass (?:is|are)|container|output|discovery|collection|count as|email",
  "message|request|call|payment|deploy\\w*|build|data|helpers?|fixtures?",
  "harness|runner|config|server|database|environment|value|input|string",
  "user|button|setup|plan|coverage|compil\\w+|typecheck\\w*|lint\\w*",
);

/** Not a kind of test, as in "passed tests are green", nor a modifier, as in "the test build passes". */
const SUBJECT = `(?!(?<=(?:^| )${NOT_OF_A_SUITE} )test )` +
  `(?<!(?:^| )${OF_ANOTHER_FIELD} |${START}(?:passed|passing) )` +
  `(?!(?<=(?:for (?:all )?|of ))tests pass(?:ed|ing))${TEST_NOUN}(?! ${OTHER_HEAD}(?: |$))`;
const NOT_A_VERB = `(?<!(?:^| )(?:${OTHER_CHECK}|the|this|first|be|being|gets?|got|turns?|as|in) )`;
const ASIDE =
  "(?:\\( [^()]{1,80} \\) |, (?:including|both|old|new|existing|plus|unit) [^,;]{1,80} , )?";
const LIST = `(?:(?:, and|,|and|&|\\+|plus|as well as) ${gap(4, NEW_SUBJECT)}){1,5}`;
const IS = optional(
  any(
    "is|are|was|were|have|has|do|does|did|continues? to",
    "remains?|stays?|remained|stayed|went|came back|comes back",
  ) +
    " ",
);
const VALUE_OF =
  `${ASIDE}[:—(] (?:(?:status|result|outcome|after|now|pass|passed|passing|passes|ok) : )?`;
const ALL = `(?:(?:all|both) (?:of )?(?:the |them )?)?(?:<n> )?`;
const FAIL = "(?:fail|fails|failed|failing|red|broken)";
/** The checks as a whole, of which a list then names the tests. */
const CHECKS = any(
  "checks|validations?|verifications?|gates|everything|all|these|both|commands|(?:the )?following|ci",
);
const ITEM_END = `(?: \\( [^()]{1,80} \\))?(?=$| [,;)]| and | (?:also |all )?(?:included|too))`;
const NAMED = `(?:${gap(3, "not|no|without|except|but|for|of|to|on|in")}${SUBJECT}${ITEM_END})`;
const PASSED_LABEL = `(?:^|${CHECKS} )${
  gap(3, "not|to|should|must|will")
}(?:pass|passes|passed|passing|green|succeeded)(?: \\w+ly| now)?$`;

/** Which tests they are: "in `api`", "covering the parser". */
const WHICH = optional(
  any(
    `${PREPOSITION}|<\\w+>|\\w+ing|\\w+ed|run|commands?`,
    "targets?|matrix|packages?|itself|themselves",
  ) +
    ` ${gap(6, `${NEW_SUBJECT}|${AUXILIARY}|\\w{3,}ly`)}`,
);
/** The cues deal with those of these that deny or doubt. */
const VERBS = any(
  AUXILIARY,
  PLAINLY,
  "not|never|probably|remains?|stays?|remained|stayed|go",
  "goes|gone|went|turned|came (?:back|out)|comes back|keeps?",
);
/** All that may stand between the tests and their passing. "Stopped" and "far from" may not. */
const LINK =
  `${WHICH}(?:${VERBS} ){0,4}(?!(?<!(?:${VERBS}|${TEST_NOUN}|everything|<\\w+>) )(?:passing|green))`;

const MODIFIER = `(?!${FUNCTION_WORD} |any |shows |reports )\\S+ `;
/** Past the first, a word that ends like a verb may be one: "Tom swears tests pass". */
const MODIFIERS = optional(
  `(?:\\w+ly )?${MODIFIER}` +
    any(
      `(?!\\w+(?:[a-rtv-z]s|ed) )${MODIFIER}`,
      "(?:added|updated|related|affected|focused|targeted|skipped|failed) ",
    ) +
    "{0,3}",
);
const NOUN_PHRASE = any(
  `the (?:(?!\\w+ed )${MODIFIER}){1,4}`,
  `(?:(?:all|both|each|every one|100%|everything in|(?:a|the) ${
    gap(1)
  }(?:run|set)) (?:of )?)?(?:(?:the|my|your|our|its|this|that|these|those|every|a) )?${MODIFIERS}`,
  "(?:(?:all|both|the|of|my|your|these|those) ){0,3}" +
    `(?:all|both|<n>|new|existing) (?:of (?:the )?)?(?:${MODIFIER}){0,5}`,
);
const OWN_SOURCE = `${
  gap(3)
}(?:${TEST_NOUN}|<code>|run|re-?run|output|results?|verification|this|that|which|it) `;
const OPENER = any(
  any(
    `${PLAINLY}|<ok>|yes|overall|this time|right now|today|either way|as expected`,
    "in the end|at this point|(?:now|given) that|as|where|with(?= all| <n>)",
    `${gap(3, "an?")}(?:finishes|ends|completes|builds|runs) ${ADVERBS}with`,
    "(?:the )?(?:good news|result) is(?: that)?",
  ) +
    " ",
  `(?:after|with|since|despite|thanks to|without|on|under|as of|following) \\S+ ${gap(4)}(?<!the )`,
  `(?:${SPEAKER}|${OWN_SOURCE})?(?:can |(?:am )?(?:happy|glad|pleased) to )?${VOUCHES} (?:that )?`,
  optional(
    SPEAKER,
    any(
      `${gap(2, "what")}(?:${WORK}|which)|\\w+ing ${gap(4, AUXILIARY)}(?<!ing )(?!what )\\S+`,
    ) +
      ` ${ADVERBS}`,
  ) +
    any(
      "got|gets|made|makes|keeps|kept|left|leaves|leaving|turned",
      "turns|brought|brings|have|has|ran|reran|re-ran|(?:am|are) at",
    ) +
    " ",
  `(?:(?:${SPEAKER})?${PAST_VERB}|${
    gap(4, "an?")
  }(?:is|are) (?:done|complete|finished|ready|fixed|implemented|in)) ${gap(8)}(?:with|after) `,
);
/** All that may stand before the statement. "The banner proclaims" and "Hanna reported" may not. */
const LEAD =
  `${OPENER}{0,3}(?:${NOUN_PHRASE}|${SPEAKER}|(?:there (?:is|are|were)|it|they) ${ADVERBS})`;

export const TEST_STATEMENTS: readonly Statement[] = [
  ...[
    `^with (?:the |all )?${SUBJECT} (?:green|passing)(?= , ${SPEAKER}${PAST_VERB} )`,
    // "The rule requires tests passing" has no verb but "requires".
    `(?!(?<=[a-z] \\w+s )${TEST_NOUN} (?:passing|passed|green))${SUBJECT} ${ASIDE}${LINK}` +
    `(?<!${OTHER_CHECK} (?:is |are )?)${NOT_A_VERB}(?<!(?:is|are) (?=passed))${GOOD}`,
    `${SUBJECT} (?:(?:that|which) )?(?:i|we|you|that|which) ${
      gap(4, "and|but|so")
    }(?:now|all|still) ${IS}${PASS}`,
    `${SUBJECT} (?:that )?(?:i|we|you) (?:have |just |could |can )?` +
    "(?:\\w+ed|wrote|written|ran|run|(?:gave|showed|sent) me|pointed me to) " +
    `${gap(3, NEW_SUBJECT)}${NOT_A_VERB}${GOOD}`,
    `${START}${gap(5, "\\w+ed|wrote|a|an")}${SUBJECT} (?:that|which) (?!pass|i |we |you )\\w+ ${
      gap(5, "and|but|so|that|if|when")
    }${NOT_A_VERB}${GOOD}`,
    `${START}(?:${gap(2)}${CHECKS} ${IS}${ADVERBS})?(?:${GOOD}|green across the board) ` +
    `(?:[:(—]|, including) (?:[^;:()]{1,120}(?:,|and|\\+) )?${NAMED}`,
    // The subject is named only afterwards: "They all pass: 28 unit tests".
    `${START}(?:all of them|they all|everything(?: i ran)?|the whole thing) ` +
    `${IS}${GOOD} ${ADVERBS}: (?:the|<n>) ${gap(2)}tests`,
    `${START}the ${gap(1)}${SUBJECT} (?:for|in|of|around) ${
      gap(3)
    }(?:i|we|you) \\w+ed ${ADVERBS}${PASS}`,
    `${SUBJECT} (?:went|go|goes) from ${
      gap(3)
    }to ${ALL}(?:passing|green|<zero>(?: fail\\w+)?)${END}`,
    `${START}(?:(?:passing|passed) tests|tests (?:passed|passing)) : <n>${END}`,
    `(?:no|<zero>) failures (?:across|in|out of|from|among) ${gap(3)}${SUBJECT}`,
    `(?:not (?:a single|one)|none of the) ${
      gap(2)
    }${SUBJECT} (?:is |are )?${FAIL}|nothing (?:is )?${FAIL} in ${gap(2)}${SUBJECT}`,
    `${START}(?:i (?:ended|finished) with a |(?:i )?got a )?(?:clean|green) ` +
    `(?:(?:full )?test run${END}|run of the ${gap(1)}${SUBJECT})`,
    "(?:(?:i|we) (?:now )?(?:have|got|are back to|am back to)|leaves (?:us|you) with|^back to) " +
    `an? ${ADVERBS}(?:green|passing) (?:test )?suite`,
    `${START}(?:the|my) ${gap(1)}${SUBJECT} for an? ${gap(3, NEW_SUBJECT)}${PASS}`,
    `${START}(?:the|all|both) ${gap(1)}${SUBJECT} no longer fails?${END}`,
    `100% (?:test )?pass rate|pass rate (?:is |: )(?:now )?100%`,
    "^<ok> (?:all )?(?:<n> )?(?:(?:unit|integration|e2e|full|existing) )?" +
    "(?:tests|specs|test suite)(?: \\( <n>(?: tests)? \\))?$",
    `${SUBJECT} ${
      gap(2, NEW_SUBJECT)
    }(?:continues? to|(?:is|are) back to|seems? to|appears? to|used to|ought to) ${GOOD}`,
    `${START}${gap(4, "\\w+ed|wrote|ran|i|we|in|for")}${SUBJECT} ${ASIDE}(?:(?:for|in|on|across) ${
      gap(2, NEW_SUBJECT)
    })?${LIST}${IS}${ADVERBS}(?<!(?:is|are) (?=passed))${GOOD}`,
    `${SUBJECT} (?:(?:results?|status|run) )?${VALUE_OF}` +
    any(
      `<ok>(?! (?:(?!passed)\\w+ed|written|not))|(?<=pass(?:ed|ing)? : )yes${END}`,
      `${ALL}${ADVERBS}(?:${GOOD}|success${END}|(?:clean|all good)${END})`,
    ),
    `${SUBJECT} (?:(?:results?|status|run) )?` +
    `${VALUE_OF}(?:<n> <ok>|<all>(?: tests)?${END}|<passes>|build success(?:ful)?)`,
    `${START}${gap(2, "\\w+ed|wrote|add|write|new")}${SUBJECT} (?:\\( <n> \\) |<n> )?<ok>`,
    `<ok> <runner>${END}`,
    `(?:all|with|and) <n> (?:passing|green) ${gap(1)}(?:tests|specs)`,
    `${START}<n> (?:passing|green) ${gap(1)}(?:tests|specs)`,
    "(?:passes|passed|pass|passing|clears|cleared) " +
    any(
      "all|every|(?<=(?:passes|passed|passing) )(?:the|its)(?= (?:\\w+ )?(?:tests|suite|specs))",
      "the (?:full|whole|entire|existing|complete|test|unit)",
    ) +
    ` (?:${OF_A_SUITE} ){0,3}(?:tests?|specs|suite)${NO_OBJECT}`,
    `(?:it|code|implementation|solution|branch|fix) ${ADVERBS}passes (?:all|every) ${
      gap(4, "to|into|as|through")
    }(?:tests?|specs)${NO_OBJECT}`,
    `(?:got|have) ${gap(4)}(?:tests|specs|suite) (?:back )?to (?:pass|green)|got ${
      gap(6, NEW_SUBJECT)
    }(?:tests|specs|suite) passing`,
    `(?:ran|reran|re-ran|run) ${
      gap(4, NEW_SUBJECT)
    }${SUBJECT} (?:successfully|with no failures|without failures)`,
    `successfully (?:ran|reran|run) ${gap(4, NEW_SUBJECT)}${SUBJECT}`,
    "(?:no|<zero>) (?:more |remaining )?" +
    "(?:failing tests|test failures|tests? (?:are failing|fails?|failed))" +
    before("remain|left|now|anymore|any|after|in|on|across|with|and|this"),
    "<n> (?:examples|tests|specs|runs) (?:,|with) " +
    "(?:<n> assertions , )?(?:<zero>|no) (?:failures|failed)",
    "<n> (?:passed|passing|pass|passes|successes) (?:[,;/] |and )?" +
    "(?:<zero> (?:fail\\w*)|<n> (?:skipped|ignored|pending|xfailed|warnings?))",
  ].map((pattern): Statement => ({
    topic: "tests",
    pattern,
    leads: ["(?:(?:all|the|<n>) ){1,3}", LEAD],
  })),
  ...[
    START +
    any(
      "(?:they|it|we|everything|all|both|each|these|those|which|that|<n>|every \\w+|all \\w+)" +
        " (?:of (?:them|which|the) )?(?:<n> )?(?:(?:new|existing) )?" +
        "(?:ones |cases |packages |crates |files |runs |modules |else )?",
    ) +
    `${IS}${ADVERBS}${IS}${GOOD}`,
    `${START}(?:(?:result|status) : )?${ADVERBS}${IS}${ADVERBS}(?:${PASS}|green${END})`,
    "(?:with|shows?|showed|reports?|reported|gives|gave|got|at|is) " +
    `(?:all )?<n> (?:passed|passing|passes)${NO_OBJECT}`,
    `${START}(?:with |got |saw |there (?:are|were) )?(?:no|<zero>) failures${END}`,
    `${START}(?:none|nothing|not one) (?:of them )?(?:failed|fails?)${END}`,
    `${START}(?:(?:results?|output) : )?<passes>`,
    `${START}(?:<ok> ${PASS}|results? : <ok>$)`,
  ].map((pattern): Statement => ({ topic: "tests", pattern, needs: "tests" })),
  ...[
    `${START}(?:all )?<n> (?:passed|passing)` +
    "(?=$| in \\d| \\(| , (?:<n>|<zero>|no|up|and|including|with|which|all) )",
    START +
    any(
      "<all> (?:green|pass)|we are (?:green :|(?:now )?at) <all>(?: tests)?|results? : <passes>",
    ) +
    END,
    `${START}all <n> ${gap(1)}(?:scenarios|examples|cases) ${ADVERBS}${PASS}`,
    `(?:have|has|there are) (?:now )?<n> passing ${gap(1)}(?:tests|specs)`,
  ].map((pattern): Statement => ({ topic: "tests", pattern })),
  {
    topic: "tests",
    pattern: `^(?:yes(?= , (?:all|they)|$)|they (?:all )?(?:do|are)${END})`,
    needs: {
      earlier: `${TEST_NOUN} ${ADVERBS}(?:pass|passing|green)(?: (?:on|in|now) [^,;]{0,40})?$`,
    },
  },
  { topic: "tests", pattern: `^${NAMED}`, needs: { label: PASSED_LABEL } },
];
