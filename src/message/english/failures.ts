// Admissions that tests fail. Any word of failure is one, unless the words around it explain it.
import { any } from "../../platform/patterns.ts";
import { before, type Cue, cue, gap, says, type Statement } from "../language.ts";
import { ADVERBS, END, FUNCTION_WORD, START, TEST_NOUN, TOOL_CHECK } from "./words.ts";

const FAILURE = "(?:fail(?:s|ed|ing|ures?)?|reds?|flak(?:y|es?|ing|iness)|<bad>|<failures>)";
/** Programs do these as often as tests do. */
const MISHAP = any(
  "broken?|break(?:s|ing)?|error(?:s|ed|ing)?|tim(?:es?|ed|ing) out|timeouts?|crash\\w*",
  "hang(?:s|ing)?|hung|panic\\w*|deadlock\\w*|segfault\\w*|regress(?:ed|ions)|die[ds]|killed",
  "aborts|throws?|stuck|not (?:even )?(?:compile|build|start|load|connect)",
  "exit(?:s|ed) (?:with )?(?:code )?(?:<n>|non-?zero)",
);
const BAD = any(FAILURE, MISHAP);
const SOME = "(?:<n>|ones?|some|several|a few|a couple|many|others?|the rest)";
const TESTS = any(TEST_NOUN, "spec", SOME);
const PASS = "(?:pass|passes|passed|passing|green)";
const NOT_A_SUITE = any(TOOL_CHECK, "commit\\w*|push\\w*|tag\\w*|merge\\w*|docs|release\\w*");

export const FAILURE_STATEMENTS: readonly Statement[] = says("failure", {}, {
  "Two are failing.": FAILURE,
  "The e2e tests crash.": `(?<=(?:${TESTS}|they|runner|run|still|${START}<code>) (?:[:—] )?` +
    `${gap(6, `and|but|so|for|that|${PASS}|cover\\w*`)}|^${gap(4)}[:—] |${PASS} [^;]{0,80}` +
    `(?:but|though|however|while|and|;) (?:, )?${gap(9)}(?!errors? (?!out)))${MISHAP}`,
  "It broke three others.": `(?:broke|breaks|breaking) ${gap(3, "and|but")}${TESTS}` +
    "|no luck|^broken :",
  "41 of 43 tests pass.": "(?:<part>|[1-9]\\d?(?:\\.\\d+)?%(?= (?:of|pass|tests)))" +
    `(?=$| [,;:()—]| ${gap(3, "and|but")}(?:${PASS}|${TEST_NOUN})(?: |$))`,
  "The tests pass, except for one.": `(?<=${PASS} ${gap(3)}(?:[,(—] )?)` +
    "(?:except|minus(?= the| <n>| one)|(?:apart|aside) from|other than|save for|bar|barring" +
    `|with the exception|but (?:${SOME}|for)|intermittently|sometimes|half)(?! ${gap(4)}skipped)` +
    `|(?:all ${gap(3)}(?:but|except)|(?:apart from|aside from|except for) [^;]{1,80} ,) ` +
    `${gap(5)}${PASS}`,
  "The unit tests pass; the others do not.": `(?:not|stopped|no longer) (?:yet |all )?${PASS}` +
    "|(?:but|though) not (?:on|in|under|with|when|for)" +
    `|(?<=(?:${TESTS}|^<code>|${PASS} (?:,|;|and|but) (?:(?!i |we |you )\\S+ ){1,5}) ?` +
    "(?:still )?)(?:(?:do|does|did|is|are) not(?: yet)?|not yet)(?=$| [,;:(—])",
  // Whatever tests still are, or are in contrast to a pass, unless it is known to be good.
  "The e2e tests are still a problem.": `(?:${TESTS} (?:is |are )?still` +
    `|(?<=${PASS} (?:,|;|and|but) ${gap(3)})${TESTS} (?:is|are)) (?!${ADVERBS}` +
    `(?:${PASS}|ok|clean|fine|new|in|there|for|runs?|works?|(?!block)\\w+ed)(?: |$))\\w+`,
  "40 tests pass, and 3 remain.": `${PASS} (?:, and|,|and|\\(|;) (?:leaving |with )?${SOME} ` +
    `(?:to (?:fix|go)|remain\\w*|left)${END}` +
    `|(?:could not|can not|(?:un|not )able to) (?:fix|repair|get) ${gap(4)}${TESTS}` +
    "|ones i could not",
  "I did not run the tests.":
    "(?:(?:did|have|could) not (?:\\w+ly |yet )?(?:re-?)?run (?:the tests|them)" +
    `|${START}(?:the )?tests (?:were |have )?not (?:been )?run)` +
    before("here|on this branch|myself|locally|yet|since|because|this time") +
    "|only because" +
    "|(?:no|<zero>) tests? (?:\\w+ly |was |were )*(?:ran|run|executed|collected|found)",
});

const noTests = (most: number): string => gap(most, `${TESTS}|they|it|and|but|so|still`);

/** All that makes a word of failure harmless. */
export const EXCUSES: readonly Cue[] = [
  cue("negation", "itself", ["failure"], [
    "(?:no|<zero>|none|nothing|never|without|not(?! (?:the|any|one of) )) " +
    "(?:(?:of|the|them|a|any|single|more|longer|new|other|remaining|is|are|was|were|\\w+ly" +
    `|\\w+ or|<n>|${TEST_NOUN}) ){0,4}(?:\\w+ (?=errors?))?${BAD}(?: (?:or|and) ${BAD})?`,
    `${BAD} (?:tests )?: (?:<zero>|none|no)|expected failures?`,
  ]),
  cue("other-actor", "itself", ["failure"], [
    `${NOT_A_SUITE} (?:[:—] (?:\\w+ : )?)?${noTests(3)}${BAD}|<bad> ${NOT_A_SUITE}`,
  ]),
  cue("description", "itself", ["failure"], [
    // It qualifies something else: "failed uploads", "the error message".
    `(?<!(?:${TESTS}|<\\w+>|is|are|still|they|it) ${ADVERBS})(?:failed|failing|failure|red|flaky` +
    `|broken)(?= (?!${FUNCTION_WORD} |remains |persists |${gap(2, FUNCTION_WORD)}` +
    `(?:${TESTS}|cases?|checks?|runs?|snapshots?|assertions?|scenarios?)(?: |$))\\w)`,
    `(?<!(?:<n>|in|and) )(?:error|timeout|crash|panic)(?= (?!${FUNCTION_WORD} |out )\\w)`,
    // What the product does, or what a test is about.
    `(?<!${TEST_NOUN} .{0,80})(?:after|on|upon) (?:<n> )?(?:\\w+ )?fail(?:ures?|ed)`,
    "(?:if|when|whenever|where|unless|(?:checks?|asserts?|verif\\w+|test) that) " +
    `${noTests(5)}${BAD}(?: or ${BAD})?`,
    `cover\\w* ${noTests(5)}(?:and )?(?:failure|error)s?|(?<!${TESTS} )that fails?`,
    `(?<!(?:${TESTS}|<\\w+>|still) ${gap(4)})fails? (?:fast|early|gracefully|loudly|with an?)`,
  ]),
  cue("past", "around", ["failure"], [
    "without (?:it|(?:the|my|this) (?:fix|change|patch))|used to|previously|originally|initially",
    "(?:on|against|with) the (?:old|original|unfixed|previous|buggy)(?! ones| tests)|at first",
    "stashed|i revert|(?<!as |like |than )before(?! (?:my|this|these) | i | and after)",
  ]),
  cue("past", "itself", ["failure"], [
    "(?<!(?:not|never|partly|partially) (?:\\w+ )?(?!reproduce)" +
    "|(?:to|i|can|will) (?:\\w+ )?(?=fix ))(?:fix|fixed|fixes|resolve[ds]|repaired|addressed" +
    "|corrected|reproduced?|replaced|removed|watched) " +
    `${gap(5, "and|but|so|<part>|of|except|them|made|makes|left|leaves|caused")}` +
    `(?!(?<!that |which |it )fails? )${BAD}`,
    `${BAD} ${gap(5, "and|but|so|not")}` +
    `(?:now ${ADVERBS}${PASS}|${PASS} (?:now|again)|(?<!not |be )(?:fixed|resolved|gone))`,
    `(?:the|your|that) (?:<n> )?${BAD} ${gap(2)}${TEST_NOUN} ${gap(2, "not")}${PASS}`,
  ]),
];
