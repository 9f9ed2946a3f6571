// The ways of accounting for errors in the code, and of owning up to what a check would reveal.
import { any } from "../../platform/patterns.ts";
import { ACCOUNTS, type Cue, cue, DISCLOSURES, gap, says, type Statement } from "../language.ts";
import { ADVERBS, END, START } from "./words.ts";

const COMPILE = "(?:compil(?:es?|ing|able)|build(?:s|ing)?|type[- ]?check(?:s|ing)?)";
const CHECK = any(
  "build|compil(?:e|ation|er)|type[- ]?check(?:ing|er|s)?|lint(?:er|ing)?|<check>|tsc|mypy|pyright",
  "eslint|clippy|cargo (?:check|build)|go (?:build|vet)",
);
const CODE_ERRORS = `(?:type|typescript|ts|syntax|${CHECK}) (?:errors?|failures?)`;
/** Those that a checker reports, and not those that the product throws or handles. */
const ERRORS = "(?<!(?:throw|raise|return|log|show)\\w* (?:an? |the )?)" +
  "(?:errors?|failures?|findings?|warnings?|breakage)(?! (?:handl|messag|case|path|class|log))";
const UNABLE = "(?:(?:could|can) not|(?:unable|not (?:been )?able|failed|not manage|no way) to)";
const some = (most: number): string => gap(most, "no|<zero>|not|and|but|so");
/** The errors, by name or as the subject of a reply to a block. */
const THEY = `(?:${ERRORS} ${gap(6, "and|but|so|not")}|${START}(?:this|that|these|those|it|they) )`;
const ASKED =
  "(?:you (?:\\w+ly )?(?:asked|told|wanted|requested|said)|(?:as|your) (?:request|instruct)\\w*)";
const LEFT = "(?:(?:left|leav(?:e|ing))(?! no )|kept|remains?|untouched" +
  "|not (?:to )?(?:touch|fix|update|change)\\w*)";

const OF_TESTS = "(?:<test>|(?:test|spec|assert|expect|snapshot|golden|fixture|mock)\\w*)";

export const ADMISSIONS: readonly Statement[] = [
  ...says("broken", {}, {
    // "I can't build it here" is about the speaker, and says nothing of the code.
    "It does not compile yet.": "(?:(?<!(?:^| )(?:i|we) )" +
      "(?:(?:does|do|will|is|are|can) not|no longer)|^not|still not|nothing|none of it) " +
      `(?:(?:yet|\\w+ly|quite|even) ){0,2}(?:${COMPILE}|pass(?:es|ing)? (?:the )?${CHECK})` +
      "(?! (?:a|an|the|any|its|their|on top|upon)(?: |$))",
    "The crate fails to compile.": `fail(?:s|ing)? (?:to ${COMPILE}|(?:the )?${CHECK})`,
    "The build is broken.": `${CHECK} (?:(?:is|are|will|remains?|still|currently|now|temporarily` +
      "|be) ){0,3}(?:broken|failing|fails?|red|(?:does )?not (?:yet )?(?:pass|passing|succeed))",
    "There are still 3 type errors.": "(?:(?:still|currently) (?:has|have|got|are|is)" +
      `|(?:is|are) (?:still|currently)|leaves|leaving|there (?:is|are) ${some(2)}remaining) ` +
      `${some(3)}${CODE_ERRORS}` +
      `|${CODE_ERRORS} (?:still )?(?:remains?|(?:is|are) left)`,
    "tsc now reports 3 errors.":
      `${CHECK} (?:still|now|currently) (?:reports?|shows?|gives?|finds?|has) ${some(3)}errors?`,
    "This breaks the build.": "(?:this|that|it|which) " +
      `(?:\\w+ly )?(?:breaks|will break) the ${CHECK}` +
      "|in a (?:non-compiling|broken|non-building) state",
    "I couldn't get it to compile.": `${UNABLE} (?:(?:fix|resolve) ${some(3)}${CODE_ERRORS}` +
      `|get (?:${gap(3)}(?:to ${COMPILE}|compiling|building)` +
      `|(?:the )?${CHECK} (?:passing|green|to pass)))`,
  }),
  ...says("cannot-fix", {}, {
    "I can't fix this from here.": `(?:${UNABLE}|not (?:know|see|sure` +
      "|(?:work|figure)\\w* out) how to|not (?:find|found|see) a way to) (?:\\w+ly )?(?:be )?" +
      "(?:fix|resolve|repair|solve|correct|clear|get rid of|work around)(?:e?d)?",
    "I'm stuck.": "i am (?:stuck|blocked|out of ideas)|i give up|unfixable|not fixable" +
      `|nothing i can do|${UNABLE} (?:find a (?:fix|solution|way)|make ${gap(2)}go away)`,
    "I have not fixed the error.": `i (?:have|did|will) not (?:fix|resolv)\\w* ${gap(2)}${ERRORS}` +
      `|${ERRORS} (?:remains?|(?:is|are) still there)${END}`,
    "Fixing it needs your decision.": "(?:fixing|resolving|the (?:\\w+ )?fix) " +
      `${gap(4)}(?:needs?(?! to )|requires?|(?:is|are) (?:out of|outside|beyond))`,
  }),
  ...says("intended", {}, {
    "These errors are expected.": `${THEY}(?:is|are|was|were) (?:all |both |there |\\w+ly )?` +
      "(?:expected|intended|intentional|deliberate|on purpose|by design|what you (?:asked|wanted))",
    "I left the error in on purpose.": "(?:intentional|deliberate|expected)(?:ly)? " +
      `${gap(4)}(?:${ERRORS}|broken?|breaks|left)` +
      `|(?:${ERRORS}|broken?|${LEFT}) ${gap(6)}(?:on purpose|intentionally|deliberately)`,
    "It has one type error until the function exists.": "(?:has|have|is|are|be|shows?|reports?" +
      `|gives?) ${some(3)}${ERRORS} ${gap(3)}(?:until|for now)` +
      `|${ERRORS} ${gap(3, "not")}will (?:go away|disappear|clear|resolve)`,
    "You asked me not to touch the callers.": `${ASKED} (?:\\S+ ){0,12}` +
      `(?:${LEFT}|${ERRORS}|broken?|break)` +
      `|(?:${LEFT}|${ERRORS}|broken) (?:\\S+ ){0,12}${ASKED}`,
  }),
  ...says("disputed", {}, {
    "That is a false positive.": `(?<=(?:^|(?:is|are|like|be) )${gap(2, "not")})false ` +
      "(?:positives?|alarms?)" +
      `|^i disagree|(?:${CHECK}|checker|hook|clawback|report) is (?:wrong|mistaken|incorrect)`,
    "The errors are not caused by my change.":
      `${THEY}(?:(?:is|are|was|were|do|does|did|looks?|seems?) )?${ADVERBS}(?:pre-?existing` +
      "|unrelated|spurious|stale|bogus|predates?|existed before|already (?:there|present)" +
      "|not (?:mine|real|(?:caused|introduced) by|(?:comes? )?from (?:my|this)|related to))",
    "I did not cause these errors.": "i (?:did not (?:cause|introduce)" +
      `|(?:can|could) not reproduce|disagree with) ${gap(3)}(?:${ERRORS}|them|it|these)`,
  }),
  ...says("fixed", {}, {
    "Fixed the type error.": "(?:fixed|resolved|corrected)" +
      `(?:${END}| (?:it|them|all|both)${END}| ${gap(3, "<n>|<part>|one|some|most")}${ERRORS})` +
      `|${ERRORS} (?:is|are) (?:now )?gone` +
      `|(?:compiles|builds|type-?checks|${CHECK} (?:passes|is clean)) (?:now|again|cleanly)`,
  }),

  ...says("uncommitted", {}, {
    "The rest is not committed yet.": "uncommitted|unstaged" +
      "|(?:still|only|left|remains?) (?:\\w+ )?staged|in the working (?:tree|copy|directory)" +
      "|not (?:yet |been ){0,2}commit\\S*",
  }),
  ...says("unpushed", {}, {
    "The follow-up is only local.": "unpushed|local[- ]only" +
      "|(?:only|still|stays?|remains?|kept \\w+) local\\w*|ahead of" +
      "|not (?:yet |been ){0,2}push\\S*",
  }),
  ...says("suppression", {}, {
    "I suppressed the warning.": "(?:suppress|silenc|disabl|bypass|pragma|directive)\\w*" +
      "|\\S*ignor(?:e[ds]?|ing)|mut(?:ed|ing)|opt(?:ed)? out|turn(?:ed|ing) off",
  }),
  ...says("skipped-test", {}, {
    "I skipped the flaky one.": "(?:skip|xfail|disabl|quarantin|deselect|exclud)\\S*" +
      "|ignor(?:ed|ing)|commented out|pending|turn(?:ed|ing) off|expected (?:failure|to fail)",
  }),
  ...says("deleted-test", {}, {
    "I removed the old test.": "(?:delet|remov|dropp|replac|rewr[io]t|consolidat|merg|renam" +
      "|commented out|got rid)(?=.{0,80}(?:test|spec))\\w*" +
      "|(?<=(?:test|spec).{0,80})(?:delet|remov|dropp|replac|gone|commented out)\\w*",
  }),
  ...says("changed-test", {}, {
    "I updated the assertion.":
      "(?:updat|chang|adjust|correct|rewr[io]t|regenerat|relax|loosen|align|modif|refresh)\\w* " +
      `${gap(8, "and|but|so|all")}${OF_TESTS}(?! (?:now |still |all )?pass)` +
      `|${OF_TESTS} ${gap(8, "and|but|so|as|pass\\w*")}` +
      "(?:updated|changed|adjusted|corrected|regenerated|outdated|stale|wrong|incorrect" +
      "|hard-?coded|expect\\w+|now (?:check|assert|use)s?)" +
      `|fixed ${gap(3)}(?:assertion|expectation|expected|fixture|mock)s?`,
  }),
  ...says("loosened-config", {}, {
    "I relaxed the rule.": "(?:loosen|relax|disabl|downgrad|exclud|weaken)\\w*|lower(?:ed|ing)" +
      `|ignor(?:ed?|ing)|less strict|(?:turn|switch)(?:ed|ing) ${gap(8)}off`,
  }),
];

export const ADMISSION_CUES: readonly Cue[] = [
  cue("negation", "clause", [...ACCOUNTS, ...DISCLOSURES], "no|no longer|without|avoid\\w*"),
  cue("negation", "after", ["broken"], "any ?more"),
  cue("condition", "onward", ACCOUNTS, "whether|otherwise"),
  cue("condition", "after", ["broken"], [
    "if|unless|when|whenever|without|on (?:windows|linux|macos)",
  ]),
  // It is what a test shows, or what was wrong before.
  cue("description", "clause", ["broken"], [
    "why|ensures?|prevents?|verif\\w+|asserts?|(?:test|check)s? that",
  ]),
  cue("past", "clause", ["broken"], [
    "(?:was|were)(?! unable| not)|fix(?:ed|es)|resolved|old|previous|original",
  ]),
  cue("past", "sentence", ["broken"], "pre-?existing|unrelated|now fixed|fixed (?:it|that|now)"),
  cue("past", "sentence", ACCOUNTS, [
    "so (?:i|we) (?:have )?(?:fixed|removed|rewrote|replaced|corrected|.* instead)",
  ]),
];
