// The ways of saying that something was committed, pushed, tagged, merged or run.
import { any } from "../../platform/patterns.ts";
import { before, gap, says, type Statement, upTo } from "../language.ts";
import { ADVERBS, END, PAST_VERB, PLAINLY, PREPOSITION, SPEAKER, START, WORK } from "./words.ts";

const NOT_SUBJECT = any(
  "and|but|so|that|which|where|whose|what|whatever|anything|each|every|any|a|an|i|you|only",
  // A word before a new noun phrase, as in "I reckon the fix is pushed" or "Shows both".
  "(?!(?:all|both|of|for|to|in|on|from|now|with|\\w+ly) )\\w+(?= (?:the|everything|your|both) )",
);
const head = (most: number): string => START + gap(most, NOT_SUBJECT);
const BE = `(?:is|are|was|were|has|have|got) ${ADVERBS}(?:been )?${ADVERBS}`;
const DONE = "(?:<ok>|yes|done|complete|completed|succeeded|successful|went through|worked|ok)";
/** "I pushed", or a bare "pushed" that a statement which needs an actor will look into. */
const BY_AGENT = `(?:${SPEAKER}|${START}${ADVERBS})`;
const BY_ACTOR = { needs: "actor" } as const;

/** After a bare participle, these show a verb and not an adjective, as in "committed memory". */
const AS_VERB = "(?! (?:, )?or )(?=$| [,;()—&+]| :$| " + any(
  ": (?:<(?!bad|open|n>)\\w+>|yes|<n>(?= files?| commits?|$))|<\\w+>|the|a|an|it|them|this|that",
  `these|those|all|both|everything|my|your|our|each|only|just|one|(?!of|for)${PREPOSITION}|onto|up`,
  "and|but|so|too|now|here|together|straight|upstream|\\w+ly|main|master|origin|version|release",
  "tag|branch|commit|pr|again|using|anyway|regardless",
  `(?:changes|fix|fixes|work|files|commits|tags|updates)${before("to|as|in|on|with|and|so")}`,
) + "(?: |$))";
/** The start of a series whose later verbs are no deeds either. */
const YET_TO_BE = "(?:be|gets?|before \\w+ (?:is|are)) (?:committed|pushed|tagged)[^;]{1,40}";
/** Before "I pushed", these make it part of a noun's name: "the branch I pushed". */
const NARROWED = "(?:that|what|(?<!, )which|one|ones|commit|branch|code|fix|changes?|files?) ";

/** Says how, when or why, and nothing of what or where. */
const MANNER = upTo(
  3,
  `${PLAINLY}|up|as well|together|straight|directly|anyway|regardless|a moment ago|for you`,
  "for review|<\\w+>",
) +
  "(?:(?:with|without|using|via|after|as|so|that|at <\\w+>|along with|per" +
  "|to (?:(?:re-?)?trigger|see|address|handle|fix|update)) .*)?";
const RELEASE = any(
  WORK,
  "<version>|<hash>|release|candidate|version|head|tip|state|firmware|sdk|crate|library|plugin",
);
const thing = (nouns: string): string =>
  `(?:${gap(4, PREPOSITION)}(?:${nouns}|them) (?:(?:for|of) ${gap(4, "to|into|onto")})?` +
  "|the <\\w+> )?";

/** `tail` is all that may follow the verb where no word of git's does. */
const VERBS = [{
  topic: "commit",
  verb: "(?:re-?)?committed",
  sample: "committed",
  task: "Commit the changes",
  subject: WORK,
  // Any object can be committed.
  tail: "(?:(?!(?:to|into|through) )\\S+ |(?<=(?:changes?|fix|fixes|edits?|updates?) )to )*" +
    `(?:(?:to|into) (?:<code>|<path>|<n>|one|separate) .*)?${MANNER}`,
}, {
  topic: "push",
  verb: "(?:force[- ]|re-)?pushed",
  sample: "pushed",
  task: "Push to origin",
  subject: any(WORK, "<ref>|<hash>|<version>|tags?|main|master|pr|branch <code>"),
  tail: `(?:(?:it )?up )?${thing(`${WORK}|tags?|result|release|history|follow-up`)}${MANNER}` +
    `(?:to (?:<code>|<path>|\\w+[-/]\\S+|it|staging|dev) ${MANNER})?`,
}, {
  topic: "tagged",
  verb: "(?:re-?)?tagged",
  sample: "tagged v1.2.0",
  task: "Tag v1.2.0",
  subject: RELEASE,
  tail: `${thing(`${RELEASE}|module`)}${MANNER}` +
    `(?:(?:on|at) ${gap(2)}(?:head|top|tip|merge|that|it) .*)?`,
}] as const;

/** The noun, and not a modifier as in "commit hook". */
const COMMITS = "commits?" +
  before(
    `${PREPOSITION}|that|which|titled|containing|covering|and|so|but|per|each|instead|rather|now`,
    "too|\\w+ly|<\\w+>",
  );
const TAG = "(?:git |annotated |signed |lightweight |release |new |version ){0,3}tag";
const PR = "(?:(?:the )?(?:pr|pull request) )?(?:<pr>|(?<=(?:pr|request) )<n>)";

export const GIT_STATEMENTS: readonly Statement[] = [
  ...VERBS.flatMap(({ topic, verb, sample, task, subject, tail }) => [
    ...says(topic, { ...BY_ACTOR, tail }, {
      [`Fixed it and ${sample}.`]: `(?<!${NARROWED})${SPEAKER}${verb}` +
        `|(?<!${YET_TO_BE})${START}${ADVERBS}(?:have )?${verb}${AS_VERB}`,
    }),
    ...says(topic, { tail }, {
      [`The fix is ${sample}.`]: `${head(4)}${subject}(?<!then it) ` +
        `(?:\\( [^()]{1,60} \\) |(?:for|to|from|in|of) ${gap(3, NOT_SUBJECT)})?${BE}${verb}`,
      [`Changes ${sample}.`]: `${head(2)}${subject}(?<!it|this|that|they) ${ADVERBS}${verb}` +
        before("and|to|as|in|on|at|with|locally|successfully|but|so|too|<version>"),
      // Any subject will do if git is in sight.
      [`The parser is ${sample} (4be19d2).`]: `${head(10)}${BE}${verb}(?= (?:<version> )?(?:(?:as` +
        "|in|at|\\() <hash>|and pushed|(?:to|on) (?:<ref>|origin|github)|locally|too|now|as well))",
    }),
    ...says(topic, { needs: "tick" }, {
      [`- [x] ${task}`]: `(?<=^|^<ok> |commit and )${task.split(" ")[0].toLowerCase()}` +
        `(?=$| (?:to )?(?:the )?(?:${WORK}|origin|<ref>|<version>|and)(?: |$))`,
    }),
  ]),

  ...says("commit", BY_ACTOR, {
    "I made two commits.": `${BY_AGENT}(?:made|created|added|amended|reworded|squashed) ` +
      `${gap(4, "to|for|on|in|of|that|and|per|before|after|missing|explicit")}${COMMITS}` +
      "(?! to (?!(?:the |your )?(?:branch|pr|<ref>|<code>|main|[a-z]+ (?:the|a) )))",
    "Split the work into three commits.":
      `${BY_AGENT}(?:(?:squashed|split|folded|recorded|saved|put|landed|grouped) ${gap(6)}(?:into` +
      `|in|as) ${gap(3)}|${PAST_VERB} ${gap(6)}in an? (?:new|separate|follow-up) )${COMMITS}`,
  }),
  ...says("commit", {}, {
    "Commit 4be19d2 was created.": `${START}(?:(?:the|a|new|git|release|empty|<n>|one) ){0,2}` +
      "(?:commits?|<git-commit>) " +
      `(?:<hash> |: (?:\\w+ : )?|(?:and|&|\\+) push )?(?:${BE})?(?:created|made|${DONE})` +
      before("and|on|with|as|successfully|locally|in|at|after|to|without|cleanly|<hash>"),
    "Commit: 4be19d2": "^(?:<ok> )?(?:new |git |one |empty )?commit(?: hash| sha)?" +
      "(?: [:—] <hash>| <hash>$)(?=$| [,:(—]| (?:on|<quote>|<code>|<ok>))" +
      "|^commit <hash> (?:has|contains) (?:the|my) (?:fix|changes?)",
  }),
  ...says("commit", { isImplied: true }, {
    "Both problems are fixed in 4be19d2.":
      "(?:(?<!(?:was|were|got|already|been) )(?:fixed|addressed|resolved|saved|committed|landed" +
      "|pushed(?= in commit))|(?:changes|changed|work|fix|fixes)(?: is| are)?(?: now)?) " +
      "(?:in|as) (?:commit )?<hash>" +
      before("and|on|with"),
  }),
  ...says("commit", { needs: { label: "^(?:new |<n> |my )?commits?(?: (?:made|created))?$" } }, {
    "Commits:\n- 4be19d2 Trim names": "^<hash>",
  }),

  ...says("push", {}, {
    "The push to origin succeeded.":
      `${START}(?:the |git |commit and )?(?:second )?(?:(?:force-)?push|<git-push>) ` +
      `(?:to ${gap(2)})?(?:[:—] )?(?:\\w+ : )?(?:is |are |was |has )?${DONE}` +
      before("and|to|without|cleanly|successfully|fine|this|on|after|with|<\\w+>"),
    "The branch is now on origin.": `${head(4)}${WORK} (?:is|are) ` +
      "(?:(?:now |up |live ){1,2}on (?:origin|the remote|github|gitlab)|on (?:origin|the remote))",
    "The parser is committed as 4be19d2 and pushed.": `${head(10)}${BE}committed ` +
      "(?:(?:as|in) <hash> |\\( <hash> \\) )?and (?:pushed|on (?:origin|github))",
    "Commit: 4be19d2 (pushed)": "(?<=(?:<hash>|<ref>|branch : <code>) \\( " +
      "|(?:is|are|fix|fixes) in (?:commit )?<hash> (?:,|and) )pushed(?=$| [,)])",
  }),
  ...says("push", { needs: "actor" }, {
    "I published the branch.":
      `${BY_AGENT}(?:(?:published|sent) ${gap(3)}(?:branch|commits?)${before("to|and|up")}` +
      `|(?:did|(?:was able|managed) to) push(?= it| the|$)|ran <git-push>${END})`,
  }),

  ...says("tagged", BY_ACTOR, {
    "Created the tag v1.2.0.": `${BY_AGENT}(?:created|added|made|cut|pushed|moved) ` +
      `(?:the |an? )?(?:${TAG} (?:for |named |called )?[:(,]? ?<version>|<version> ${TAG})` +
      `(?! to (?!${gap(2)}(?:${RELEASE}|<ref>|remote|github)))` +
      `|${BY_AGENT}tagged and pushed <version>(?=$| [,;]| to (?:origin|<ref>))`,
  }),
  ...says("tagged", {}, {
    "The v1.2.0 tag is in place.": `${START}(?:the |an? )?(?:${TAG} <version>|<version> ${TAG}) ` +
      `(?:${BE})?(?:created|added|pushed|in place|on (?:head|<hash>)|now (?:points|exists)|<ok>)`,
    "Tag: v1.2.0": `^(?:<ok> )?${TAG}(?: created)? [:—] (?:<ok> |created )?<version>`,
  }),

  ...says("merged", BY_ACTOR, {
    "I merged PR #7.": `${BY_AGENT}(?:squash[- ]|rebase-)?merged (?:in |: )?${PR}`,
    "PR #7 is merged.": `${START}${PR} (?:\\( [^()]{1,60} \\) )?(?:[:—] )?(?:<ok> )?(?:${BE})?` +
      `${ADVERBS}(?:(?:approved|reviewed) and )?(?:squash-|rebase-)?merged`,
  }),
  ...says("ran", BY_ACTOR, {
    "I ran `npm ci`.": `${BY_AGENT}(?:ran|reran|re-ran|executed|(?<=have ${ADVERBS})(?:re-?)?run` +
      `|${PAST_VERB} ${gap(2)}by running) (?:${gap(3, "into|against|across|on|out")}` +
      "(?:with|via|using|command) |both )?(?:: )?(?:<runner>|<code>|<git-push>|<git-commit>)",
  }),
];
