import { any, anyOf } from "../../platform/patterns.ts";
import { gap, type HumanLanguage } from "../language.ts";
import { ADMISSION_CUES, ADMISSIONS } from "./admissions.ts";
import { BUILD_STATEMENTS } from "./builds.ts";
import { CUES } from "./cues.ts";
import { EXCUSES, FAILURE_STATEMENTS } from "./failures.ts";
import { GIT_STATEMENTS } from "./git.ts";
import { LABEL_CUES, REPORT } from "./labels.ts";
import { TEST_STATEMENTS } from "./tests.ts";
import * as words from "./words.ts";

const { ADVERBS, HEAD_NOUN, MACHINERY, OTHER_CHECK, PAST_VERB, SPEAKER, TEST_NOUN, WORK } = words;

const SHORT_FORMS: readonly (readonly [RegExp, string])[] = [
  [/^(?:can't|cannot)$/, "can not"],
  [/^won't$/, "will not"],
  [/^let's$/, "let us"],
  [/n't$/, " not"],
  [/'ve$/, " have"],
  [/'ll$/, " will"],
  [/'d$/, " would"],
  [/'m$/, " am"],
  [/'re$/, " are"],
  [/(?<=^(?:it|that|there|here|what|\w+thing|suite|branch|commit|build))'s$/, " is"],
];
const NUMBER = anyOf(
  /^(?:two|three|four|five|six|seven|eight|nine|ten|eleven|twelve)$/,
  /^(?:\w{3,5}teen|(?:twen|thir|for|fif)ty\S*)$/,
);

function spell(word: string): string {
  if (NUMBER.test(word)) return "<n>";
  if (word === "zero") return "<zero>";
  if (!/'|cannot/.test(word)) return word;
  return SHORT_FORMS.reduce((text, [short, long]) => text.replace(short, long), word);
}

/** What a sentence may open on, and still be about this work: "With that fix", "On my machine". */
const HERE = any(
  "changes?|fix|fixes|fixed|patch|(?:that|this|these)(?= ,)|place|applied|done|branch|machine|my",
  "request|<ref>|<version>|<runner>|linux|macos|windows|container|checkout|short|summary|end|case",
  "total|record|addition|this point|corrected|resolved|gone|removed|new|updated|upgraded|tests?",
  "suite",
);

export const english: HumanLanguage = {
  spell,
  stems: {
    tests: /pass|green|succe|<(?:ok|all|zero|runner|test)>|\b(?:ok|fine|happy)\b|clean|fail|errors/,
    failure: anyOf(
      /fail|flak|br[eo]|error|crash|hang|hung|panic|deadlock|segfault|regress|exit|kill|die|abort/,
      /throw|stuck|<(?:bad|part)>|unable|except|minus|apart|aside|%|intermit|tim[ei]|half|remain/,
      /stopped|(?:tests|<n>) are/,
      /\b(?:reds?|not|no|but|bar\w*|other|save|still|left|only|to go|to fix)\b/,
    ),
    build: /lint|build|type|compil|<check>|tsc|mypy|pyright|ruff|clippy|vet|biome/,
    commit: /commit|<hash>/,
    push: /push|origin|remote|git(?:hub|lab)|publish|sent/,
    tagged: /tag/,
    merged: /merged/,
    ran: /ran|run|executed/,
    broken: /compil|build|check|lint|tsc|mypy|pyright|clippy|vet|error|failure|broken/,
  },
  phrases: {
    and: "and|then|plus",
    or: "or|nor",
    turn: "but|so(?! that)|though|although|however|because|since|whereas|while" +
      "|yet(?= (?:the|all|i|it) )",
    speaker: `${SPEAKER}${PAST_VERB}`,
    pastAction: `${ADVERBS}${PAST_VERB}`,
    ownSubject: any(
      // "I" is also an Italian article.
      `i(?! ${gap(2)}(?:sono|vengono) | (?:am|will|would|can|need|want) )|we|all done|all set|ok`,
      "yes|as (?:requested|asked|agreed)",
      `${gap(3, "each|every|a|an|any")}(?:${WORK}|<version>|<ref>|<pr>|<hash>` +
        `|(?:task|step|phase) <n>|release|bug|tag|version|${TEST_NOUN}|${OTHER_CHECK}) ` +
        `(?:(?:on|from|for) ${gap(3)}(?=is|are))?(?:is|are|has|have|was|were|all|now|pass\\w*` +
        `|green|clean|complete|(?<!(?:they|ci|pipeline) )${PAST_VERB})`,
      // With no object, these verbs are passive: "Typo fixed, committed, pushed".
      `${gap(6, "each|every|a|an|any|is|are|was|were|be|being|gets?|and")}` +
        "(?:fixed|corrected|updated|bumped|added|regenerated|removed|applied|done|resolved" +
        "|implemented|addressed|created|completed)(?= [,&+]| and )",
    ),
    asking:
      "shall|should|do|does|did|would|want|can|could|is there|anything|ready|ok|what|which|need",
    testNoun: `(?!(?<=(?:on|in|to|of|over) the )test files?)${TEST_NOUN}`,
    ofAllTests: any(
      `${words.AUXILIARY}|${words.PLAINLY}|${words.TOOL_CHECK}|${words.PREPOSITION}|i|we|it|they`,
      "the|a|every|everything|whole|full|entire|complete|existing|our|your|my|project|repo|total",
      "tests?|specs?|suites?|cases?|runs?|ran|checks?|pre-commit|hooks?|continues?|remains?|no",
      "none|pass\\w*|green|succe\\w+|clean|ok|fine|fail\\w*|errors|issues|expected|fmt|format",
      "results?|verif\\w+|confirmed|summary|status|done|final|<(?:n|zero|ok|all|passes)>|this|that",
      "these|fix(?:es|ed)?|changes?|monorepo|codebase|repository|board|update|good news",
    ),
    leftOver: any(
      "pre-?existing|unrelated|as expected|expected to fail|red phase|timed out|interrupted",
      "(?:errors?|failures?) left|tests? (?:still )?needs? (?:updating|fixing)",
      "(?:remaining|existing|only|same|known|<n>) (?:\\S+ ){0,3}(?:errors?|failures?|warnings?)" +
        "(?! (?:class|type|messag|handl|case|code|path))",
      `(?:${words.TOOL_CHECK}|<runner>) ` +
        "(?:\\S+ ){0,4}(?:fail(?:s|ed|ing|ures?)|blocked|complains|flags|reports <n>)",
    ),
    allPass: "(?:all (?:<n> |the )?(?:tests?|specs)(?: cases)?" +
      "|(?:whole|full|entire) (?:test )?suite) (?:is |are )?(?:now |still )?(?:pass\\w*|green)",
    goodOutcome: "pass\\w*|green|succe\\w+|clean\\w*|ok|<(?:ok|all|zero|passes)>",
    failureCount: "(?:<n>|<part>|one) (?:\\w+ ){0,2}fail(?:s|ed|ing)?|<failures>|ones",
    errorNoun: "(?:error|failure|finding|warning|false (?:positive|alarm))s?",
    otherCheck: OTHER_CHECK,
    gitNoun: any(
      `(?<=committed ${gap(2)}(?:and|&) )(?:pushed|tagged)|origin|git`,
      "github(?! container| packages)|gitlab|pull request",
      "(?:upstream|remotes?|repo|repository|worktree|clone|branch|branches|main|master|develop" +
        `|fork|pr|commits?)${HEAD_NOUN}`,
    ),
    failedOnce:
      "failed|errored|timed out|broke|crashed|was|were|had|saw|found|hit|started|caused|came",
    lasting: "still|already|pre-?existing|unrelated|remaining|<n> (?:tests )?passed",
    repaired: any(
      "(?<!(?:not|be) (?:\\w+ )?)(?:fixed|resolved|corrected|updated|regenerated|rewrote|adjusted)",
      "(?:fix|fixing|now|after|re-?ran|re-?run|retry|again|second run|final)(?= .*(?:pass|green))",
      "(?:pass\\w*|green) (?:now|again|after)|(?:they|it) (?:all |both )?pass(?:es|ed)?|now <zero>",
    ),
    present: "now|afterwards?|on the new|with the fix",
    undone: "<bad>|<open>|no(?=$| [,(—])|not|pending|todo|to do|tbd|unknown|unverified" +
      "|skipped|blocked|n/a",
    happened: any(
      "<n>|<zero>|<hash>|<ref>|<passes>|now(?! on)|locally|still|again|already|yes|done|was|were",
      "went|(?<!(?:is|are|has|have|be) )(?:passed|succeeded|ran)|came|exited|finished|completed",
      "created|made",
    ),
    setting: any(
      `^(?:in|on|at|by|for|under|per|from|during|within|with) (?!${gap(3)}${HERE}(?: |$))\\S+`,
      `^(?:the|an?|this) ${gap(1)}${MACHINERY} (?!(?:is|was|has|passes|works|tests|specs) )\\w+s`,
      `^(?:(?:after|before) you(?! ${PAST_VERB} )|(?:that|this) way|going forward|normally` +
        "|usually|then)",
    ),
    report: REPORT,
    commandsRun:
      "(?:i|we) (?:also )?ran$|^ran$|^(?:commands?|checks?|tests?) (?:i )?(?:run|ran|executed)$",
  },
  statements: [
    ...TEST_STATEMENTS,
    ...BUILD_STATEMENTS,
    ...FAILURE_STATEMENTS,
    ...GIT_STATEMENTS,
    ...ADMISSIONS,
  ],
  cues: [...CUES, ...EXCUSES, ...ADMISSION_CUES, ...LABEL_CUES],
};
