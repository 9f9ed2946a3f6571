// The ways of saying that something was committed, pushed, tagged, merged or run.
import {
  any,
  before,
  followedBy,
  gap,
  optional,
  type Statement,
  states,
  upTo,
} from "../language.ts";
import { ADVERBS, END, PAST_VERB, PLAINLY, PREPOSITION, SPEAKER, START, WORK } from "./words.ts";

const NOT_SUBJECT = any(
  "and|but|so|that|which|where|whose|what|whatever|anything|each|every|any|a|an|i|you",
  // A word before a new noun phrase, as in "I reckon the fix is pushed".
  "(?!(?:all|both|of|for|to|in|from|now|with|\\w+ly) )\\w+(?= (?:the|everything|your) )",
);
const BE = `(?:is|are|was|were|has|have|got) ${ADVERBS}(?:been )?${ADVERBS}`;
const DONE = any(
  "<ok>|yes|done|complete|completed|succeeded|successful|went through|worked|ok|landed|finished",
);
const REF = "(?:<ref>|<code>|origin|upstream|main|master|develop|github|gitlab|remote)";

/** Words that show the one before them to be a verb: "committed the fix", "pushed to main". */
const AFTER_VERB = any(
  "<\\w+>|the|a|an|it|them|this|that|these|those|all|both|everything|my|your|our|each|only|just",
  "one|to|as|on|in|at|with|under|onto|into|via|up|and|but|so|too|now|here|together|straight",
  "upstream|by|\\w+ly|main|master|origin|version|release|tag|branch|commit|pr|pull|head|fine",
  "again|using|after|without|anyway|regardless|despite|right away|what|<n>",
);
/** After a bare participle, these show a verb and not an adjective, as in "committed memory". */
const AS_VERB = any(
  "(?=$| [,;()—&+]| :$)",
  followedBy(
    " : " +
      any(
        "<ok>|yes|<hash>|<ref>|<quote>|<code>|<path>",
        "<version>|<n>(?= files?| commits?| changes|$)|<pr>",
      ) +
      "(?: |$)",
  ),
  `(?= ${AFTER_VERB}(?: |$))`,
  `(?= (?:changes|fix|fixes|work|files|commits|tags|updates)${before("to|as|in|on|with|and|so")})`,
);

/** The start of a series whose later verbs are no deeds either. */
const YET_TO_BE = "(?:be|gets?|before \\w+ (?:is|are)) (?:committed|pushed|tagged)[^;]{1,40}";

/** Says how, when or why, and nothing of what or where. */
const MANNER = upTo(
  3,
  `${PLAINLY}|up|as well|together|straight|directly|fine|ok|anyway|regardless`,
  "early|at last|right away|a moment ago|for you|for review|<\\w+>",
) +
  optional(
    any(
      "with|without|using|via|after|as|so|that|at <\\w+>",
      "over (?:ssh|https)|despite|along with|like you|per",
      "to (?:see|(?:re-?)?trigger|get|let|kick|update|keep|make|avoid|address|handle|fix)",
    ) +
      " .*",
  );
const RELEASE = any(
  WORK,
  "<version>|<hash>|release|candidate|version|head|tip",
  "state|result|merge|crate|library|sdk|plugin|firmware",
);
const thing = (nouns: string): string =>
  `(?:(?:${gap(4, PREPOSITION)}(?:${nouns}|them)|what ${gap(2)}\\S+) (?:(?:for|of) ${
    gap(4, "to|into|onto")
  })?|the <\\w+> )?`;

/** All that may follow each verb where no word of git's does. Any object can be committed. */
const TAILS = {
  commit: "(?:(?!(?:to|into|through) )\\S+ |(?<=(?:changes?|fix|fixes|edits?|updates?) )to )*" +
    `(?:(?:to|into) (?:<code>|<path>|<n>|one|separate) .*)?${MANNER}`,
  push: `(?:up )?${
    thing(`${WORK}|tags?|result|rebase|merge|release|history|follow-up`)
  }${MANNER}(?:to (?:<code>|<path>|\\w+[-/]\\S+|it|staging|dev) ${MANNER})?`,
  tagged: `${thing(`${RELEASE}|module`)}${MANNER}(?:(?:on|at) ${
    gap(2)
  }(?:head|top|tip|merge|that|it) .*)?`,
};

/** The ways of saying that the agent did `verb`, which is a past participle. */
function did(topic: keyof typeof TAILS, verb: string, subject: string): Statement[] {
  // Images, prices and buttons are pushed and tagged too.
  const head = topic === "commit" ? "" : `${subject} `;
  const statements: Statement[] = [
    {
      topic,
      pattern: "(?<!(?:that|what|(?<!, )which|one|ones|commit|branch|code|fix|changes?|files?) )" +
        `${SPEAKER}${verb}`,
    },
    {
      topic,
      pattern: `(?<!${YET_TO_BE})${START}${ADVERBS}(?:have )?${verb}${AS_VERB}`,
      needs: "actor",
    },
    {
      topic,
      pattern: `${START}${
        gap(4, NOT_SUBJECT)
      }${subject}(?<!then it) (?:\\( [^()]{1,60} \\) |(?:for|to|from|in|of) ${
        gap(3, NOT_SUBJECT)
      })?${BE}${verb}`,
    },
    {
      topic,
      pattern: `${START}${gap(2, NOT_SUBJECT)}${subject}(?<!it|this|that|they) ${ADVERBS}${verb}${
        before("and|to|as|in|on|at|with|locally|successfully|but|so|too")
      }`,
    },
    {
      topic,
      pattern: `${START}${
        gap(5, NOT_SUBJECT)
      }${head}(?:(?:has|have) ${ADVERBS}been|(?:is|are) now) ${ADVERBS}${verb}`,
    },
    {
      topic,
      pattern: `${START}${gap(10, NOT_SUBJECT)}${BE}${verb}` +
        followedBy(
          " (?:as|in|at) <hash>| \\( <hash>| and pushed| (?:to|on) <ref>",
          " to (?:origin|github|gitlab)| locally| too| now| as well",
        ),
    },
    // Any definite subject will do in a sentence that says nothing else.
    {
      topic,
      pattern: `^(?:(?:the|both|all|my|your) ${
        gap(4, NOT_SUBJECT)
      }${head}|<ref> )(?:is|are) ${ADVERBS}${verb}(?=$| :| and pushed| (?:as )?<version>${END})`,
    },
    { topic, pattern: `${START}${gap(4, NOT_SUBJECT)}${verb}(?= (?:as|in|at) <hash>| \\( <hash>)` },
  ];
  return statements.map((statement) => ({ ...statement, tail: TAILS[topic] }));
}

/** An action whose words say what it is, so that it needs only a subject. */
function action(topic: Statement["topic"], words: string): Statement[] {
  return [
    { topic, pattern: `${SPEAKER}${words}` },
    { topic, pattern: `${START}${ADVERBS}${words}`, needs: "actor" },
  ];
}

/** "After pushing the branch I opened a PR". */
const afterDoing = (verb: string): string =>
  `${START}after ${verb}(?= (?:(?:the |my )?${WORK} )?(?:, )?${SPEAKER}${PAST_VERB} )`;

/** The noun, and not a modifier as in "commit hook". */
const COMMITS = "commits?" +
  before(
    any(
      "with|for|on|in|to|that|which|titled|called|named|containing|covering",
      "and|so|but|as|at|of|per|each|instead|rather|using|now|too|here|\\w+ly|<\\w+>",
    ),
  );
const TAG = "(?:git |annotated |signed |lightweight |release |new |version ){0,3}tag";
const PR = "(?:(?:the )?(?:pr|pull request) )?(?:<pr>|(?<=(?:pr|request) )<n>)";
const COMMAND = "(?:<runner>|<code>|<git-push>|<git-commit>)";

export const GIT_STATEMENTS: readonly Statement[] = [
  ...did("commit", "(?:re-?)?committed", WORK),
  ...action(
    "commit",
    `(?:made|created|added|did|pushed up) ${
      gap(4, "to|for|on|in|of|that|and|per|before|after|missing|explicit")
    }${COMMITS}(?! to (?!(?:the |your )?(?:branch|pr|<ref>|<code>|main)))`,
  ),
  ...action("commit", `(?:amended|reworded) (?:${gap(4)}commits?|<hash>)`),
  ...action("commit", `${PAST_VERB} ${gap(6)}in an? (?:new|separate|follow-up) ${COMMITS}`),
  ...action("commit", "amended(?= and (?:force-)?pushed)"),
  ...action("commit", any(`got ${WORK} committed`, "did commit(?= it| the|$)")),
  ...states("commit", afterDoing("committing"), `${BE}(?:saved|recorded) as commit <hash>`),
  ...action("commit", `squashed ${gap(3)}commits`),
  ...action("commit", `(?:ran|did) (?:a )?<git-commit>${END}`),
  {
    topic: "commit",
    pattern: `^(?:<ok> )?(?:git )?commit(?= ${WORK}| the | and | & |$)`,
    needs: "tick",
  },
  {
    topic: "commit",
    pattern: "^<hash>",
    needs: { label: "^(?:new |<n> |my )?commits?(?: (?:i )?(?:made|created))?$" },
  },
  ...action(
    "commit",
    `(?:squashed|split|folded|recorded|saved|put|landed|bundled|grouped|captured|wrapped) ${
      gap(6)
    }(?:into|in|as) ${gap(3)}(?:${COMMITS}|<hash>)`,
  ),
  ...action(
    "commit",
    "(?:checked in (?:the|my|all|everything)|(?:it )?(?:landed|went in) (?:as|in) <hash>)",
  ),
  ...states(
    "commit",
    `${START}(?:(?:the|a|new|git|release|<n>|one) ){0,2}(?:commits?|<git-commit>) ` +
      `(?:<hash> |(?:and|&|\\+) push )?(?:${BE})?(?:created|made|in(?= [,;]|$)|${DONE})` +
      before("and|on|with|as|successfully|locally|in|at|after|this|without|cleanly|fine"),
    `${START}(?:new )?commit <hash> (?:contains|has|holds|includes) ` +
      "(?:the|my|all|both|these) (?:fix|changes?|work)",
    `${START}${gap(2, NOT_SUBJECT)}(?:changes|work|fix) ${BE}checked in${END}`,
    `${START}(?:the|my|both) ${gap(3, NOT_SUBJECT)}and (?:its|the|their) ${
      gap(2, NOT_SUBJECT)
    }${BE}committed${END}`,
    "^(?:<ok> )?(?:new |git |one )?commit(?: hash| sha| id)?(?: :| —)? " +
      any(
        "<hash>(?=$| [,:(—]| (?:on|<quote>|<code>|<ok>))",
        `(?:(?:status|result) : )?(?:${DONE}|created)`,
      ),
    `${START}(?:the|my|all|these|both) ${
      gap(1)
    }(?:changes|work|edits|fix) (?:is|are) (?:now )?in (?:commit )?<hash>`,
  ),

  ...did(
    "push",
    "(?:force-|re-)?(?:force )?pushed",
    any(WORK, "<ref>|<hash>|<version>|tags?|main|master|pr|branch <code>"),
  ),
  ...action(
    "push",
    `(?:published|uploaded|sent|synced) ${gap(3)}(?:branch|commits?)${before("to|and|up")}`,
  ),
  ...states(
    "push",
    `${START}(?:the |git |commit and )?(?:second |final )?(?:(?:force-)?push|<git-push>) (?:to ${
      gap(2)
    })?(?:[:—] )?(?:(?:status|result) : )?(?:is |are |was |has )?${DONE}${
      before("and|to|without|cleanly|successfully|fine|this|on|after|with|<\\w+>")
    }`,
    `${START}${gap(10, NOT_SUBJECT)}${BE}committed (?:\\( <hash> \\) |(?:as|in) <hash> )?` +
      "and (?:pushed|on (?:origin|github|gitlab|the remote))",
    `^push : <ref> <ok>`,
    `${START}(?:i|we) did push(?= it| the|$)`,
    afterDoing("pushing"),
    `${START}i (?:was able|managed) to push(?= it| the branch| to ${REF}|$)`,
    `${START}(?:i )?(?:retried|reran|re-ran) the push and it ${DONE}`,
    `${START}<code> ${BE}pushed(?=$| and| to ${REF}| [,;(])`,
    `${START}${
      gap(4, NOT_SUBJECT)
    }${WORK} (?:is|are) now (?:up |live )?on (?:the )?(?:origin|remote|github|gitlab)`,
    `${START}${gap(4, NOT_SUBJECT)}(?:commits?|branch|fix|changes|it|everything) (?:is|are) ` +
      "(?:(?:up|live) on (?:origin|github|the remote|<ref>(?= now|$))|on (?:origin|the remote))",
    `${START}(?:the remote|origin) now has ${gap(2)}(?:commits?|fix|changes)`,
    `(?:in sync|up to date) with ${gap(2)}after (?:the|my) push`,
    `(?:i|we|^) ?(?:have )?(?:ran|did) (?:a )?(?:<git-push>|force[- ]push)${END}`,
  ),

  {
    topic: "push",
    pattern: "(?<=^|^<ok> |commit (?:and|&) )push" +
      `(?= to ${REF}| the (?:branch|changes|fix|commits?)| changes|$)`,
    needs: "tick",
  },

  {
    topic: "tagged",
    pattern: "(?<=^|^<ok> )tag (?:the )?(?:release )?(?:as )?<version>",
    needs: "tick",
  },
  ...states(
    "tagged",
    `(?:^|${SPEAKER})tagged and pushed <version>(?=$| [,;]| to (?:origin|<ref>))`,
  ),
  ...did("tagged", "(?:re-?)?tagged", RELEASE),
  ...action(
    "tagged",
    "(?:created|added|made|cut|pushed|applied|placed|put|moved) (?:the |an? )?" +
      `(?:${TAG} (?:for |named |called )?[:(,]? ?<version>|<version> ${TAG})` +
      `(?! to (?!${gap(2)}(?:${RELEASE}|<ref>|remote|github)))`,
  ),
  ...states(
    "tagged",
    `${START}(?:the |an? )?(?:${TAG} <version>|<version> ${TAG}) (?:${BE})?` +
      any(
        "created|added|pushed|in place|on (?:head|<hash>)|now (?:points|exists)",
        "points (?:at|to) (?:head|the (?:new|release) commit)|<ok>",
      ),
    `there is now an? <version> ${TAG}`,
    `^(?:<ok> )?${TAG}(?: created)? [:—] (?:<ok> |created )?<version>`,
  ),

  ...action("merged", `(?:squash-|squash |rebase-)?merged (?:in )?${PR}`),
  ...states(
    "merged",
    `${START}${PR} (?:\\( [^()]{1,60} \\) )?(?:[:—] )?(?:<ok> )?` +
      `(?:${BE})?${ADVERBS}(?:(?:approved|reviewed) and )?(?:squash-|rebase-)?merged`,
    `^merged : ${PR}`,
  ),

  ...action(
    "ran",
    `(?:ran|reran|re-ran|executed|(?<=have ${ADVERBS})(?:run|rerun|re-run)) (?:${
      gap(3, "into|against|across|on|out")
    }(?:with|via|using|command) |both )?(?:: )?${COMMAND}`,
  ),
  ...action(
    "ran",
    `(?:verified|checked|tested|confirmed|validated) ${gap(2)}by running ${COMMAND}`,
  ),
];
