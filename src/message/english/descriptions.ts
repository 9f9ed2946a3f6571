// Cues that a statement tells how something works.
import { any, CLAIMS, type Cue, followedBy, gap, GIT } from "../language.ts";
import { PEOPLE } from "./sources.ts";
import { ADVERBS, MACHINERY, START, WORK } from "./words.ts";

const DID = "(?:committed|pushed|tagged)";
/** The simple present reports a state ("it is pushed") as readily as a habit ("it is pushed daily"). */
const IS_DONE = `(?:is|are) ${ADVERBS}${DID}`;
/** A state has no time or manner of its own, so one of these makes it a habit. */
const WHEN_OR_HOW = any(
  "after|afterwards|before|first|within|during|daily|hourly",
  "weekly|regularly|upon|times (?:an?|per)|(?<=pushed )from|or",
  `in ${gap(2)}(?:steps?|go|waves|order|turn)`,
);

export const DESCRIPTIONS: readonly Cue[] = [
  {
    // A habit: "Fixes are pushed after review".
    reason: "description",
    reach: "sentence",
    pattern: any(
      `${IS_DONE} (?:and (?:pushed|tagged) )?${
        gap(5, "and|but|so|<hash>|with|for|ready")
      }${WHEN_OR_HOW}`,
      // A plural with no article is a kind of thing: "Migrations are generated locally and committed".
      `^\\w+s are \\w+ed [^ ,;]+ ${gap(3)}(?=and (?:then )?(?:committed|pushed|tagged))and`,
      `${START}(?!(?:the|all|both|my|your|our|these|those|<n>) )${
        gap(1)
      }(?!${WORK} )\\w+s(?= ${IS_DONE}(?!.* <(?:hash|ref)>))`,
      "in ci(?= and (?:then )?(?:committed|pushed|tagged))",
    ),
    topics: GIT,
  },
  {
    // It only narrows a noun: "Work that is committed stays local", "Code pushed to main is live".
    reason: "description",
    reach: "itself",
    pattern: any(
      "(?<=\\w )(?<!(?:^| )(?:and|but|so|all|of|now) )that " +
        `(?:is|are|was|were|has|have) ${ADVERBS}(?:been )?${DID}`,
      `(?<=(?:^| )${WORK} )${DID}` +
        followedBy(
          ` (?:(?:and|but) (?:not |never )?(?:yet )?${DID}|locally|(?:to|on) \\S+) ` +
            "(?:is|are|exists?|stays?|remains?|lives?|can|will) ",
        ),
    ),
    topics: GIT,
  },
  {
    // A rule, or a step in a process: "By then the tests have passed".
    reason: "description",
    reach: "onward",
    pattern: any(
      "(?<!news |result )is that|^for the (?:seed|demo|sample) \\w+",
      "by (?:then|(?:this|that) (?:stage|point|step))",
      // One step in a story told in the present: "You push, the tests pass, the site goes live".
      `^(?:you (?:push|commit|open|edit|save)|${PEOPLE} \\w{3,}s)` +
        "(?=[^,;]{0,40} , (?!and )[^,;]{1,30} , )",
      `${START}(?:it|the ${gap(1)}${MACHINERY}) ${ADVERBS}(?:checks|confirms) (?:that )?the ${
        gap(2)
      }(?:is|are)`,
    ),
    topics: CLAIMS,
  },
  {
    // A point about what the tests let through.
    reason: "description",
    reach: "clause",
    pattern: "(?:(?:an?|any) \\w+|mutants?|(?:old|buggy|broken|unfixed) code)" +
      "(?= (?:still )?passes (?:all|the) )",
    topics: ["tests"],
  },
  {
    reason: "description",
    reach: "around",
    pattern: any(
      "automatically|always|by default|on (?:every|each)",
      "(?:every|each) (?:night|day|time|release|build|merge)|periodically",
      "nightly|in batches|atomically|lazily|immediately after",
      "on (?:blur|save|submit|enter|change|close|exit|success|click)",
      "(?<=(?:is|are) committed )(?:in|to) this (?:repo|repository|project)",
    ),
    topics: GIT,
  },
  {
    reason: "description",
    reach: "onward",
    pattern: any(
      "means|meaning that|indicates|why|how|e\\.g\\.|for example|such as",
      "(?<=(?:lines|output|strings|text|things|something|messages) )like|vacuously",
      "prints?|printed|displays?|asserts?|ensures|verifies|checks that|guarantees",
    ),
    topics: CLAIMS,
  },
  {
    // A pass that is named only to be discounted.
    reason: "description",
    reach: "after",
    pattern: any(
      "vacuously|trivially|(?<=tests passing (?:\\w+ly )?)(?:is|does|tells|proves|says|shows)",
      "(?:in|on) the (?:\\S+ ){0,2}(?:dashboard|portal|status page)|regardless(?! of the)",
      "by (?:accident|luck|coincidence|chance)|for the wrong reason",
      "even (?:if|when|with|without|though)|no matter|either way|only because",
    ),
    topics: ["tests"],
  },
  {
    // A file that is gone, yet to be made, or elsewhere.
    reason: "description",
    reach: "sentence",
    pattern: any(
      "delet\\w+|remov\\w+|renam\\w+|mov(?:e|ed|es|ing)|drop\\w*|replac\\w+|split",
      "merged|inlined|folded|gone|missing|absent|old|former|was|no|not|create|add",
      "put|generat\\w+|writes?|emits?|outputs?|produces?|creates|e\\.g\\.|example",
      "like|such as|could|would|will|should|if|suggest\\w*|recommend\\w*|consider",
      "temporary|scratch|upstream|repo|repository|server|container",
    ),
    topics: ["path"],
  },
  {
    // The subject line of a listed commit.
    reason: "reported",
    reach: "sentence",
    pattern: "^<hash>(?! (?:is|was|has|and|pushed|tagged)(?: |$))",
    topics: ["tests", "push", "tagged"],
  },
];
