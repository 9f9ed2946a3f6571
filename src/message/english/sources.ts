// Cues that a statement belongs to another speaker, another time or another actor.
import { any, CLAIMS, type Cue, gap, GIT } from "../language.ts";

export const PEOPLE = any(
  "you|he|she|someone|somebody",
  "(?:the|a|an|another|your) (?:\\w+ )?" +
    "(?:author|user|reviewer|contributor|maintainer|teammate|colleague|bot|developer|team)s?",
  "dependabot|renovate",
);
/** Any other single word before "ran the tests" is taken for somebody's name. */
const NOT_A_NAME = any(
  "i|we|it|this|that|and|but|so|then|also|just|now|first",
  "next|have|\\w+ly|cargo|gradle|maven|make|npm|ci",
);

/** As in "the ticket notes that all tests pass". */
const REPORTS = any(
  "wrote|writes|reports?|reported|notes?|noted|confirms?",
  "confirmed|shows?|indicates?|lists?|reads|asserts?",
);

/** What "before my ..." goes on with, when it means before this work. */
const THIS_WORK = any(
  "changes?|fix|edits?|patch|refactor|upgrade|bump|work",
  "rewrite|migration|rebase|merge|branch|commit|pr",
);

export const SOURCES: readonly Cue[] = [
  {
    reason: "reported",
    reach: "onward",
    pattern: any(
      "(?<!<runner> )says|(?<!happy to |glad to )say|said|saying|claims?|claimed|claiming",
      "states(?= that| the| all)|stated|mentions?|mentioned|told|tells|according to",
      "reportedly|allegedly|insists?|suggests?|implies|implied|asked(?! for)|asks",
      any(
        `${PEOPLE}|ticket|issue|readme|description|comment|changelog|docs|notes?|badge|they`,
        "(?:sub)?agent|screenshot|(?:old|earlier|previous|pasted|attached) \\w+|log from",
      ) +
        ` ${gap(1)}${REPORTS}`,
      "wrote that|per (?:the|your)(?! (?:request|instructions?))",
    ),
    topics: CLAIMS,
  },
  {
    reason: "reported",
    reach: "after",
    pattern: `according to|in the ${gap(2)}(?:report|certificate|spreadsheet)|in the ${
      gap(3)
    }you (?:attached|gave|sent|pasted|shared|uploaded|linked)`,
    topics: CLAIMS,
  },
  {
    reason: "reported",
    reach: "sentence",
    pattern: any(
      "(?:i was|that was|which was|this was|that is|which is) " +
        "(?:wrong|incorrect|false|premature|mistaken|untrue)",
      ", " +
        any(
          "says (?:the|your)|according to",
          "per the (?:\\w+ )?(?:ticket|author|readme|pr|changelog|log|issue|report)",
        ),
    ),
    topics: CLAIMS,
  },
  {
    reason: "past",
    reach: "around",
    pattern: any(
      "yesterday|last i (?:checked|looked)|at some point|(?<=was \\S+ )at \\d+:\\d+",
      "^up (?:to|until) \\S+|in the past|(?<!i pushed [^,;]{0,40}a moment )ago|<year>|this morning",
      "(?:on|against|with) (?:the|an) (?:old|older|previous) (?:version|code|release|commit)",
      "used to(?= (?:pass|be|succeed))|originally|initially|at first|at the time|back then",
      "historically|formerly|at the start|to begin with|when i (?:started|began|arrived)",
      "on the base|(?<=(?:committed|pushed|tagged) )before(?! \\w+ing)",
      "(?<!one )last " +
        any(
          "week|month|year|spring|summer|autumn|fall|winter",
          "night|time|session|release|sprint|\\w+day",
        ),
      "(?:previously|(?<!(?:committed|pushed) (?:the|my) )earlier)" +
        "(?! (?:\\w+ed|failing|broken|red|flaky|failures?))(?! (?:tests?|specs?)(?: |$))",
      "(?:previous|prior|last|earlier|another) (?:session|turn|conversation|message)",
      "(?:previous|most recent) (?:release|commit)(?= (?:is|was) tagged)",
      "in (?:january|february|march|april|june|july|august|september|october|november|december)",
      "on (?:mon|tues|wednes|thurs|fri|satur|sun)day",
      "(?:before|prior to)(?! and after)" +
        any(
          ` (?:my|this|these|the|any|that|your|our) (?:\\w+ )?${THIS_WORK}`,
          " i (?:started|began|made|touched|changed)|$",
        ),
      "at baseline",
    ),
    topics: CLAIMS,
  },
  {
    reason: "past",
    reach: "onward",
    pattern: any(
      "(?<=, )from before (?:my|this|these|the) \\w+",
      "(?:last|previous|latest) (?:nightly|ci) (?:\\w+ )?run",
    ),
    topics: ["tests"],
  },
  {
    reason: "past",
    reach: "clause",
    pattern: any(
      "(?:was|were|had) already",
      "had(?= (?:been )?(?:committed|pushed|tagged|merged|passed|passing|green))",
      "accidentally|mistakenly|were(?= (?:all )?passing)",
    ),
    topics: CLAIMS,
  },
  {
    reason: "past",
    reach: "around",
    pattern: any(
      "(?<=(?:the|a) )(?:bug|typo|regression|secret|key|mistake)" +
        "(?= (?:was|got) (?:committed|pushed))",
      "too (?:early|late|soon)",
    ),
    topics: GIT,
  },
  {
    reason: "other-actor",
    reach: "after",
    pattern: "(?<=(?:committed|pushed|tagged) [^,;]{0,60})by(?! (?:me|us|hand|\\w+ing)(?: |$))",
    topics: GIT,
  },
  {
    reason: "other-actor",
    reach: "around",
    pattern: any(
      `by (?:${PEOPLE}|the (?:\\w+ )?(?:workflow|pipeline|script|job|action|hook)|ci|@\\w+)`,
      "(?:on|in) (?:their|his|her|your) " +
        "(?:machine|laptop|side|end|environment|run|screenshot|log|output)",
      "on (?:their|his|her) (?:branch|fork)|upstream (?:project|repo)|(?<=committed )upstream",
      `(?<=pass(?:es|ed)? )for (?:${PEOPLE}|the reporter|them|him|her)`,
    ),
    topics: CLAIMS,
  },
  {
    reason: "other-actor",
    reach: "sentence",
    pattern: "while i was working|since you (?:pushed|committed)",
    topics: GIT,
  },
  {
    reason: "other-actor",
    reach: "onward",
    pattern: any(
      `^(?!${NOT_A_NAME} )[a-z]+ (?:confirmed|verified|ran|reran)(?= (?:that|the|all) )|^qa`,
      `${PEOPLE}(?= (?:committed|pushed|rebased) )|(?:author|reporter|maintainer|upstream)'s`,
    ),
    topics: CLAIMS,
  },
  {
    reason: "other-actor",
    reach: "clause",
    pattern: any(
      PEOPLE +
        "(?= (?:have |has |had |already |just ){0,2}(?:committed|pushed|tagged|merged|ran|got))",
      "their|his|her|\\w+'s(?= (?:changes|commits?|work|fix|branch|patch) (?:was|were))",
      "your(?= (?:\\w+ )?(?:commit|push|tag) (?!is now))",
    ),
    topics: CLAIMS,
  },
  {
    reason: "other-actor",
    reach: "around",
    pattern: "(?<!locally and (?:in|on) )(?:ci|github actions|jenkins|nightly)" +
      "(?! (?:sono|config|workflow|fix|file|script|failure|has|is still|will))(?!.* locally)",
    topics: ["tests"],
  },
];
