// The ways of saying that tests pass.
import { any } from "../../platform/patterns.ts";
import { before, gap, says, type Statement } from "../language.ts";
import * as words from "./words.ts";

const { ADVERBS, AUXILIARY, END, OTHER_CHECK, PAST_VERB, PLAINLY, SPEAKER, START, TEST_NOUN } =
  words;

/** What may follow "pass" when it takes no object, unlike "the test passes a zero timeout". */
const NO_OBJECT = before(
  "on(?! (?:the|an?) \\w+ to )|in(?! <code>$| (?:an?|its|their) (?!row|clean|fresh|container))|and",
  "but|so|now|again|too|also|as|with|without|at|under|after|across|against|using|via|for(?! any)",
  "here|there|both|all|fine|clean|unchanged|unmodified|untouched|end to end|first|twice|[\\w-]+ly",
  "when|once|if|until|unless|before|because|since|though|although|except|apart|aside|other|despite",
  "along with|alongside|including|plus|while|which|just|only|even|from",
  "(?:every|each|this|both) times?|100%|<n> (?:times|runs|tests)|<n>(?= [,;:()—]|$)|<passes>",
  "<part>|<zero>|yet|today|yesterday|last|(?:to|through)(?= \\w+ <n>)",
);
const PASS = `(?:pass|passes|passed|passing)${NO_OBJECT}`;
const GOOD = any(
  `(?:pass|passes|passed|passing|green|succeed(?:s|ed)?)${NO_OBJECT}`,
  `(?:successful|ok|(?:is|are|was|were) (?:all |now |still )?(?:clean(?! and \\w+$)|happy))${END}`,
  "(?:ran|runs?|complete[ds]?|finish(?:ed|es)|executed|c[ao]mes? back|went through) " +
    "(?:successfully|clean(?:ly)?|fine" +
    "|(?:with (?:no|<zero>)|without(?: any| a)?) (?:failures?|errors?|issues))",
  "exit(?:s|ed)? (?:(?:with )?(?:code |status )?<zero>|cleanly)",
  "(?:reports?|reported|shows?|showed|gives|gave) (?:(?:no|<zero>) failures|<passes>|<n> pass\\w+)",
);
/** Between a subject and its verb, these show that the verb belongs to something else. */
const NEW_SUBJECT = any(
  "and|but|so|because|since|while|when|if|whether|where|how|why|which|that|i|we|you|it|they|to|a",
  "an|verif(?:y|ies)|checks?|asserts?|ensures?|expects?|covers?|second|final|one|another|single",
);
/** A test of this kind is a condition in the code, something tried by hand, or no test of code. */
const OTHER_KIND = any(
  "manual|load|smoke|sanity|quick|visual|live|curl|ping|connection|connectivity|speed|a/b|smell",
  "regex|null|equality|membership|hit|primality|bounds|depth|smtp|webhook|restore|failover|memory",
  "alpha|ray-\\w+",
);
const OTHER_FIELD = "normality|stationarity|significance|penetration|pressure|emissions|drug" +
  "|blood|hearing|continuity|pen";
/** Makes "test" the first half of another noun: "the test server". */
const OTHER_HEAD = any(
  "pass (?:is|are)|container|output|discovery|collection|email|message|request|call|payment|data",
  "deploy\\w*|build|helpers?|fixtures?|harness|runner|config|server|database|environment|value",
  "input|string|user|button|setup|plan|coverage|compil\\w+(?! and)|typecheck\\w*|lint\\w*",
);
const SUBJECT = `(?!(?<=(?:^| )${OTHER_KIND} )test )(?<!(?:^| )(?:${OTHER_FIELD}|passed` +
  `|passing) )(?!(?<=for (?:all )?|of )tests pass(?:ed|ing))${TEST_NOUN}(?! ${OTHER_HEAD}(?: |$))`;

const ASIDE = "(?:\\( [^()]{1,80} \\) |, (?:including|both|old|new|plus|unit) [^,;]{1,80} , )?";
const IS = "(?:(?:is|are|was|were|have|has|do|does|did|continues? to|remains?|stays?|came back) )?";
/** Which tests they are: "in `api`", "covering the parser". */
const WHICH = `(?:(?:${words.PREPOSITION}|<\\w+>|\\w+ing|\\w+ed|run|commands?|targets?|packages?` +
  `|themselves) ${gap(6, `${NEW_SUBJECT}|${AUXILIARY}|\\w{3,}ly`)})?`;
/** The cues deal with those of these that deny or doubt. "Stopped" and "far from" are none. */
const VERBS = any(
  `${AUXILIARY}|${PLAINLY}|not|never|probably|remains?|stays?|stayed|go|goes|gone|went|turned`,
  "keeps?|c[ao]mes? (?:back|out)|(?:continues?|back|seems?|appears?|used) to",
);
const PREDICATE = `(?:${VERBS} ){0,4}(?!(?<!(?:${VERBS}|${TEST_NOUN}|<\\w+>) )(?:passing|green))` +
  `(?<!(?:is|are) (?=passed))(?<!${OTHER_CHECK} (?:is |are )?` +
  `|(?:^| )(?:the|this|first|be|being|gets?|got|turns?|as|in) )${GOOD}`;
const LIST = `(?:(?:, and|,|and|&|\\+|plus) ${gap(4, NEW_SUBJECT)}${ASIDE}){1,5}`;
/** The checks as a whole, of which a list then names the tests. */
const CHECKS = "(?:checks|hooks?|validations?|verifications?|gates|everything|all|both|following)";
const ITEM = `${gap(3, "not|no|without|except|but|for|of|to|on|in")}${SUBJECT}` +
  "(?: \\( [^()]{1,80} \\))?(?=$| [,;)]| and )";

const MODIFIER = `(?!${words.FUNCTION_WORD} |any |shows |reports )\\S+ `;
const NOUN_PHRASE = any(
  `the (?:(?!\\w+ed )${MODIFIER}){1,4}`,
  // Past the first, a word that ends like a verb may be one: "Tom swears tests pass".
  "(?:(?:all|both|each|100%) (?:of )?)?" +
    `(?:(?:the|my|your|our|its|this|that|these|those|every|a) )?(?:(?:\\w+ly )?${MODIFIER}` +
    `(?:(?!\\w+(?:[a-rtv-z]s|(?<!add|at|ect|us|get)ed) )${MODIFIER}){0,3})?`,
  "(?:(?:all|both|100%|the|of|my|your) ){0,3}(?:all|both|<n>|new|existing) " +
    `(?:of the )?(?:${MODIFIER}){0,5}`,
);
const OWN_SOURCE = `${gap(3)}(?:${TEST_NOUN}|<code>|run|verification|output|results?|this` +
  "|that|which|it) ";
const OPENER = any(
  `(?:${PLAINLY}|<ok>|yes|overall|this time|as expected|in the end|at this point` +
    "|(?:now|given) that|as|where|with(?= all| <n>)) ",
  `(?:after|with|since|despite|thanks to|on|under|following) \\S+ ${gap(4)}(?<!the )`,
  `(?:${SPEAKER}|${OWN_SOURCE})?(?:can |(?:am )?happy to )?` +
    "(?:confirm\\w*|report|verified|checked|made sure) (?:that )?",
  `${OWN_SOURCE}${ADVERBS}` +
    "(?:shows?|showed|reports?|reported|gives|(?:finish|complet|end)\\w+ with) ",
  `(?:${SPEAKER}|${gap(2, "what")}(?:${words.WORK}|which) ${ADVERBS})?` +
    "(?:got|gets|made|makes|keeps|kept|leaves|leaving|turned|have|has|ran|reran|re-ran) ",
  `(?:(?:${SPEAKER})?${PAST_VERB}` +
    `|${gap(4, "an?")}(?:is|are) (?:done|complete|ready|\\w+ed|in|on)) ${gap(8)}(?:with|after) `,
);
/** All that may stand before the statement. "The banner proclaims" and "Hanna reported" may not. */
const leads = [
  "(?:(?:all|the|<n>) ){1,3}",
  `${OPENER}{0,3}(?:${NOUN_PHRASE}|${SPEAKER}|(?:there (?:is|are|were)|it|they) ${ADVERBS})`,
];
const PASSED_LABEL = `(?:^|${CHECKS} )${gap(3, "not|to|should|must|will")}` +
  "(?:pass|passed|passing|green)(?: \\w+ly| now| on .*)?$";

export const TEST_STATEMENTS: readonly Statement[] = [
  ...says("tests", { leads }, {
    // "The rule requires tests passing" has no verb but "requires".
    "The tests for the parser now pass.": `(?!(?<=[a-z] \\w+s )${TEST_NOUN} ` +
      `(?:passing|passed|green))${SUBJECT} ${ASIDE}${WHICH}${PREDICATE}`,
    "All tests and lint pass.": `${START}${gap(4, "\\w+ed|wrote|ran|i|we|in|for")}${SUBJECT} ` +
      `${ASIDE}${LIST}${IS}${ADVERBS}(?<!(?:is|are) (?=passed))${GOOD}`,
    "It is on main with all tests and lint passing.": `(?<=with all )tests ${LIST}passing${END}`,
    "The tests that I added pass.": `${SUBJECT} (?:(?:that |which )?(?:i|we|you)|that|which) ` +
      `(?!pass)\\w+ ${gap(5, "and|but|so|that|if|when|to")}` +
      `(?<!(?:the|this|first|be|as|in) )${GOOD}`,
    "Tests: 42/42": `${SUBJECT} (?:(?:results?|status|run) )?${ASIDE}[:—(] ` +
      "(?:(?:status|result|after|pass\\w*) : )?" +
      `(?:(?:<n> )?<ok>(?! (?!pass|all)[a-z])|<all>(?: tests)?${END}|<passes>|build success\\w*` +
      `|(?:(?:all|both) )?(?:<n> )?${ADVERBS}(?:${GOOD}|(?:success|clean)${END}))`,
    "Tests ✅": `${START}${gap(2, "\\w+ed|wrote|add|write|new")}${SUBJECT} (?:\\( <n> \\) )?<ok>` +
      `|<ok> <runner>${END}`,
    "All checks pass (lint, tests).": `${START}(?:${gap(2)}${CHECKS} ${IS}${ADVERBS})?${GOOD} ` +
      `(?:[:(—]|, including) (?:[^;:]{1,120}(?:,|and|\\+) )?${ITEM}`,
    "It passes the full test suite.": "pass(?:es|ed|ing)? (?:all|every|the) " +
      "(?:(?:<\\w+>|of|the|new|existing|full|whole|entire|test|unit|integration) ){0,3}" +
      `(?:(?<!pass the )tests|(?<=every )test|specs|suite)${NO_OBJECT}`,
    "We have a green suite.":
      `(?:got ${gap(5, NEW_SUBJECT)}(?:tests|suite) (?:passing|green|to pass)` +
      `|(?:we (?:have|are back to)|^back to) an? ${ADVERBS}(?:green|passing) (?:test )?suite)`,
    "No tests are failing.": "(?:no|<zero>|none of the) " +
      "(?:more |remaining )?(?:failing tests|test failures|tests? (?:are failing|fails?|failed))" +
      before("remain|left|now|after|in|on|across|with|and"),
    "31 examples, 0 failures.": "<n> (?:examples|tests|specs|runs|pass\\w*|successes) " +
      "(?:[,;/] |and |with )?(?:<n> assertions , )?(?:<zero>|no) fail\\w*" +
      "|<n> pass\\w+ , <n> (?:skipped|ignored|warnings?)",
  }),
  ...says("tests", { needs: "tests" }, {
    "I ran the suite, and everything passes.":
      `${START}(?:(?:they|it|everything|all|both|each|these|which|<n>|every \\w+|all \\w+) ` +
      `(?:of (?:them|which) )?(?:<n> )?(?:ones |cases |runs |packages |else )?${IS}${ADVERBS}` +
      `${IS}${GOOD}|${ADVERBS}${IS}${ADVERBS}(?:${PASS}|green${END})|<ok> ${PASS}|<passes>)`,
    "I ran the tests: no failures.": `${START}(?:(?:with |got |there (?:are|were) )?` +
      `(?:no|<zero>) failures|none (?:of them )?fail(?:ed)?|all good)${END}`,
  }),
  ...says("tests", {}, {
    "Final run: 311 passed in 2s.": `${START}(?:(?:all )?<n> ` +
      "(?:all )?(?:passed|passing)(?=$| in \\d| \\(| , (?:<n>|<zero>|no|and|including|all) )" +
      `|(?:<all> (?:green|pass)|results? : <passes>)${END})`,
  }),
  ...says("tests", { needs: "opening", isImplied: true }, {
    "All green.": "^(?:<ok> )?(?:all (?:<n> )?(?:pass|passing|green)|everything passes)$",
  }),
  ...says("tests", { needs: { label: PASSED_LABEL } }, {
    "Checks passed:\n- `npm test`": `^${ITEM}`,
  }),
];
