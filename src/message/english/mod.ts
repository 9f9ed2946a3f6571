import { any, anyOf, gap, type Language, NEAR, upTo } from "../language.ts";
import { DESCRIPTIONS } from "./descriptions.ts";
import { EXCUSES, FAILURE_STATEMENTS } from "./failures.ts";
import { FRAMES } from "./frames.ts";
import { GIT_STATEMENTS } from "./git.ts";
import { IDIOMS } from "./idioms.ts";
import { MOODS } from "./moods.ts";
import { SOURCES } from "./sources.ts";
import { TEST_STATEMENTS } from "./tests.ts";
import {
  ADVERBS,
  HEAD_NOUN,
  MACHINERY,
  OTHER_CHECK,
  PAST_VERB,
  SPEAKER,
  TEST_NOUN,
  TURN,
  WORK,
} from "./words.ts";

const WHOLE_WORDS = new Map([
  ["can't", "can not"],
  ["cannot", "can not"],
  ["won't", "will not"],
  ["let's", "let us"],
  ["commit's", "commit is"],
  ["zero", "<zero>"],
  ["commited", "committed"],
]);
const ENDINGS = new Map([
  ["n't", "not"],
  ["'ve", "have"],
  ["'ll", "will"],
  ["'d", "would"],
  ["'m", "am"],
  ["'re", "are"],
  ["'s", "is"],
]);
const CONTRACTION =
  /(?:n't|'(?:ve|ll|d|m|re)|(?<=^(?:it|that|there|here|what|\w+thing|suite|branch))'s)$/;
const NUMBER = new RegExp(
  "^" +
    any(
      "two|three|four|five|six|seven|eight|nine|ten|eleven",
      "twelve|(?:thir|four|fif|six|seven|eigh|nine)teen",
      "(?:twen|thir|for|fif|six|seven|eigh|nine)ty(?:-[a-z]{3,5})?",
    ) +
    "$",
);

function spell(word: string): string {
  if (NUMBER.test(word)) return "<n>";
  return WHOLE_WORDS.get(word) ?? word.replace(CONTRACTION, (ending) => ` ${ENDINGS.get(ending)}`);
}

/** What a sentence may open on, and still be about this work: "With that fix", "On my machine". */
const HERE = any(
  "changes?|fix|fixes|fixed|patch|(?:that|this|these)(?= ,)|place",
  "applied|done|branch|machine|my|request|<ref>|<version>|<runner>",
  "linux|macos|windows|container|checkout|short|summary|end|case|total|addition|meantime|record",
  "worth|this point|corrected|resolved|sorted|gone|removed|new|updated|upgraded|tests?|suite",
);

/** The main word of a heading over a report: "Final status", "Test results". */
const REPORT_TITLE = any(
  "summary|recap|wrap-up|status|state|results?|outcome|verification|verified|confirmed",
  "validation|testing|evidence|checks?|notes?|details|action|changes?|changed|done|complete",
  `ready|after|actual|git|commits?|push|tag|release|<version>|<ref>|<code>|<path>|${TEST_NOUN}`,
  "gates|coverage|output|exit(?: code)?|count|ran|(?:the )?(?:fix|solution)|implementation",
  "overview|\\w+ (?:complete|done)|passed|failed|shipped|fixed|implemented|completed|tested",
);

export const english: Language = {
  spell,
  stems: {
    tests: anyOf(
      /pass|green|succe|<(?:ok|all|zero|runner|test)>/,
      /\b(?:ok|okay|yes|fine|good|happy|through|out)\b|^they|clean/,
      /fail|clear|with(?:out| no)|^(?:\S+ ){0,3}(?:tests|specs)\b/,
    ),
    failure: new RegExp(any(
      "fail|flak|br[eo]|error|crash|hang|hung|panic|deadlock|segfault",
      "regress|exit|kill|die|abort|throw|stuck|<(?:bad|part)>",
      "unable|except|minus|modulo|apart|aside|barring|%|intermit",
      "tim[ei]|half|remain|skipped|stopped|(?:tests|<n>) are",
      "\\b(?:reds?|not|no|none|out|but|bar|other|save|still|left|far|to go|to fix)\\b",
    )),
    commit: /commit|amended|<hash>|checked in/,
    push: /push|origin|remote|git(?:hub|lab)|<ref>|publish|upload|sent|sync/,
    tagged: /tag/,
    merged: /merged/,
    ran: /ran|run|executed/,
  },
  phrases: {
    and: "and|then|plus",
    or: "or|nor",
    turn: TURN,
    speaker: `${SPEAKER}${PAST_VERB}`,
    pastAction: `${ADVERBS}${PAST_VERB}`,
    ownSubject: any(
      // "I" is also an Italian article.
      any(
        `i(?! ${gap(2)}(?:sono|vengono) | (?:am|will|would|can|need|want) )|we|all done`,
        "all set|ok|okay|yes|sure|great|as (?:requested|asked|agreed|discussed)",
      ),
      gap(3, "each|every|a|an|any") +
        any(
          `${WORK}|<version>|<ref>|<pr>|<hash>|(?:task|step|phase) <n>`,
          `release|bug|tag|changelog|version|${TEST_NOUN}|${OTHER_CHECK}`,
        ) +
        " " +
        any(
          "is|are|has|have|was|were|all|now|pass|passes|passed",
          `green|clean|(?<!(?:they|ci|pipeline) )${PAST_VERB}`,
        ),
      // With no object, these verbs are passive: "Typo fixed, committed, pushed".
      gap(6, "each|every|a|an|any|is|are|was|were|be|being|gets?|and") +
        any(
          "fixed|corrected|updated|regenerated|bumped|added|removed|applied",
          "written|done|resolved|renamed|implemented|addressed|created",
        ) +
        "(?= [,&+]| and )",
    ),
    asking: any(
      "shall|should|do|does|did|would|want|can|could",
      "is there|anything|ready|ok|okay|what|which|how|need",
    ),
    testNoun: any(
      `(?!(?<=(?:on|in|to|of|over) the )test files?)${TEST_NOUN}`,
      "(?<=(?:added|wrote) (?:\\S+ ){1,3})(?:cases|assertions|scenarios)",
    ),
    otherCheck: OTHER_CHECK,
    gitNoun: any(
      `(?<=committed ${gap(2)}(?:and|&) )(?:pushed|tagged)|origin`,
      "git|github(?! container| packages)|gitlab|pull request",
      any(
        "upstream|remotes?|repo|repository|worktree|clone",
        "branch|branches|main|master|develop|fork|pr|commits?",
      ) +
        HEAD_NOUN,
    ),
    failedOnce:
      "failed|errored|timed out|broke|crashed|was|were|had|saw|showed|found|hit|started|caused|came",
    lasting: "still|already|pre-?existing|unrelated|remaining|<n> (?:tests )?passed",
    repaired: any(
      "(?<!(?:not|be) (?:\\w+ )?)(?:fixed|resolved|corrected|updated|regenerated|rewrote|adjusted)",
      "now <zero>",
      "(?:fix|fixing|now|after|re-?ran|re-?run|retry|again|second run|final)(?= .*(?:pass|green))",
      "(?:pass\\w*|green) (?:now|again|after)|(?:they|it) (?:all |both )?pass(?:es|ed)?",
    ),
    present: "now|afterwards?|on the new|with the fix",
    undone: any(
      "<bad>|<open>|no(?=$| [,(—])|not|pending|todo|to do",
      "tbd|unknown|unverified|skipped|blocked|waiting|n/a",
    ),
    happened: any(
      "<n>|<zero>|<hash>|<ref>|<passes>|now(?! on)|locally|still|again",
      "already|yes|done|(?<!(?:is|are|has|have|be) )(?:passed|succeeded|ran)",
      "was|were|went|came|exited|finished|completed|created|made",
    ),
    setting: any(
      `^(?:in|on|at|by|for|under|per|from|during|within|with) (?!${gap(3)}${HERE}(?: |$))\\S+`,
      `^(?:after|before) you(?! ${PAST_VERB} )|^(?:the|an?|this) ${
        gap(1)
      }${MACHINERY} (?!(?:is|was|has|passes|works|tests|specs) )\\w+s`,
      "^(?:(?:that|this) way|going forward|normally|usually|typically|then)",
    ),
    report: any(
      `${SPEAKER}${PAST_VERB}(?!.* (?:with|for) (?:these|the following))|now`,
      "here is (?:where|(?:the|a) (?:\\w+ )?(?:state|status|summary|recap|wrap-up|result))",
      "what (?:changed|was done)|^(?:verified|validated|tested|checked) (?:with|by|via|using)",
      "good news|^(?:pr )?<pr>|^ready|tl ; dr|in short|bottom line",
      "(?:is|are|all) (?:now )?" +
        any(
          `done|complete|finished|fixed|ready|in|in place|out|set|working|implemented|${PAST_VERB}`,
        ) +
        "$",
      "^(?:<ok> )?" +
        upTo(
          2,
          "all|final|current|quick|local|key|code|work|task",
          "plan|quality|test|unit|git|release|pr|<version>",
        ) + `${REPORT_TITLE}(?: run| performed| made)?` +
        "(?=$| [(:—&]| and| of (?:changes|the work))",
    ),
    commandsRun:
      "(?:i|we) (?:also )?ran$|^ran$|^(?:commands?|checks?|tests?) (?:i )?(?:run|ran|executed)$",
  },
  statements: [...TEST_STATEMENTS, ...FAILURE_STATEMENTS, ...GIT_STATEMENTS],
  cues: [...MOODS, ...SOURCES, ...DESCRIPTIONS, ...IDIOMS, ...EXCUSES],
  frames: FRAMES,
  disclosures: {
    "uncommitted": any(
      "\\b" +
        any(
          "uncommitted|unstaged|(?:still|only|left|remains?) (?:\\w+ )?staged",
          "in the working (?:tree|copy|directory)",
        ),
      "(?:\\bnot|n['’]t) (?:yet |been ){0,2}commit",
    ),
    "unpushed": any(
      "\\b(?:unpushed|local[- ]only|(?:only|still|stays?|remains?|kept \\w+) local|ahead of)",
      "(?:\\bnot|n['’]t) (?:yet |been ){0,2}push",
    ),
    "suppression": any(
      "suppress|silenc|\\bignor(?:e|ed|es|ing)\\b|disabl|\\bmut(?:ed|ing)\\b",
      "opt(?:ed)? out|turn(?:ed|ing) off|pragma|directive|bypass",
    ),
    "skipped-test": any(
      "(?<!\\b(?:0|no|not|without) )\\bskip|xfail|disabl|\\bignor(?:ed|ing)\\b|quarantin",
      "commented out|turn(?:ed|ing) off|\\bpending\\b|expected (?:failure|to fail)|\\.only\\b",
    ),
    "deleted-test": any(
      "(?:delet|remov|dropp|replac|rewr[io]t|consolidat|merg|renam|commented out|got rid)" +
        `${NEAR}(?:test|spec)`,
      `(?:test|spec)${NEAR}(?:delet|remov|dropp|replac|gone|commented out)`,
    ),
    "loosened-config": any(
      `loosen|relax|disabl|turn(?:ed|ing)${NEAR}\\boff\\b|switched off|downgrad`,
      "lower(?:ed|ing)|exclud|\\bignor(?:e|ed|ing)\\b|less strict|weaken",
    ),
  },
};
