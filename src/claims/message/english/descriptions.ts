// Cues that a statement tells how something works, or is only a part of another statement.
import { any, CLAIMS, type Cue, gap, GIT } from "../language.ts";
import { PEOPLE } from "./sources.ts";
import { ADVERBS, MACHINERY, START, VOUCHES, WORK } from "./words.ts";

/** Words that may stand right before a noun phrase without making a clause depend on them. */
const BEFORE_A_NOUN = any(
  "<\\w+>|all|both|of|with|for|in|on|across|from|under|after|against|\\w+ing|\\w+ly|then|still|also|and|but|so|plus|yes",
  "though|although|however|because|since|as|time(?<=this time)|while|whereas|yet|again|even|overall|today|least|despite|to(?<=thanks to)|where(?<=, where)",
  "got|get|gets|make|made|makes|keeps|kept|left|turned|turns|brought|brings|have|has|ran|reran|re-ran|run|only",
  VOUCHES,
);
const ADJUNCT =
  `${START}(?:after|with|without|since|despite|thanks|on|in|under|at|as|following|this time|either way|right now) ${
    gap(5)
  }`;

/** The simple present reports a state ("it is pushed") as readily as a habit ("it is pushed daily"). */
const IS_DONE = `(?:is|are) ${ADVERBS}(?:committed|pushed|tagged)`;
/** A state has no time or manner of its own, so one of these makes it a habit. */
const WHEN_OR_HOW = any(
  "after|afterwards|before|first|within|during|daily|hourly|weekly|regularly|upon|times (?:an?|per)|(?<=pushed )from|or",
  `in ${gap(2)}(?:steps?|go|waves|order|turn)`,
);
/** Opens a sentence that says where a rule holds. */
const SETTING = `(?:with|under|in|on|for) ${
  gap(3)
}(?:workflow|pipeline|policy|convention|view|dashboard|ui|(?:seed|demo) \\w+)`;
const SETTING_FOR_GIT = any(
  `(?:with|under|in) ${gap(3)}(?:${MACHINERY}|mode|option|flag|setup|flow|process|model|scheme)`,
  "with <code>|under \\w+|in this (?:repo|repository|project|team)|on (?:merge|release|deploy|startup)",
  "from (?:now|then) on|going forward|(?:that|this) way|normally|usually|typically|then",
);

export const DESCRIPTIONS: readonly Cue[] = [
  {
    // A habit: "Fixes are pushed after review", "With `--sync`, the branch is pushed".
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
      `${START}${SETTING_FOR_GIT}(?= (?:, )?${gap(4, "i|we")}${IS_DONE}(?!.* <hash>))`,
    ),
    topics: GIT,
  },
  {
    // A rule, or a step in a process: "By then the tests have passed".
    reason: "description",
    reach: "onward",
    pattern: any(
      "(?:definition of done|rule|policy|contract|convention|invariant) is that",
      "by (?:then|(?:this|that) (?:stage|point|step))|at that (?:stage|point)",
      // One step in a story told in the present: "You push, the tests pass, the site goes live".
      `^(?:you (?:push|commit|open|edit|save)|${PEOPLE} \\w{3,}s)(?=[^,;]{0,40} , (?!and )[^,;]{1,30} , )`,
      `^(?:${SETTING}|(?:that|this) way)(?= (?:, )?${
        gap(2, "i|we")
      }(?:tests|suite) )(?!.* (?:now|locally))`,
      `${START}(?:it|the ${gap(1)}${MACHINERY}) ${ADVERBS}(?:checks|confirms) (?:that )?the ${
        gap(2)
      }(?:is|are)`,
    ),
    topics: CLAIMS,
  },
  {
    // Green is only a colour where it stands beside others.
    reason: "description",
    reach: "sentence",
    pattern:
      "green(?= (?:, |and )(?:(?!the )\\S+ ){0,3}(?:amber|yellow|orange|gr[ae]y|blue)(?: |$))",
    topics: ["tests"],
  },
  {
    // A relative clause picks out which builds or branches are meant, and says nothing of these.
    reason: "embedded",
    reach: "ahead",
    pattern: any(
      "whose|which(?= tests )|(?<=\\w )where|(?:in|for|on) which|(?<=\\ws )(?:that|who)(?= pass(?:ed)? | have passed )",
      `${START}(?:the|an?|each|only) \\S+ ${gap(2)}\\w+s ${gap(2)}\\w+s with`,
      `${START}(?:an?|any) \\S+ (?!${VOUCHES} )\\w+s ${gap(3)}with`,
    ),
    topics: ["tests"],
  },
  {
    // Text on a screen, or a definition.
    reason: "description",
    reach: "clause",
    pattern: any(
      "(?:widget|page|screen|view|panel|card|banner|header|footer|badge|dashboard|ui|tooltip|label) (?:now )?(?:shows|reads|reports|renders)",
      "(?:is|what) keep(?:s|ing)|defined as|refers to|is any|(?:threshold|bar) is",
    ),
    topics: ["tests"],
  },
  {
    // The participle only narrows a subject: "Code pushed to main goes live".
    reason: "description",
    reach: "after",
    pattern: `(?<=(?:everything|changes|commits|code) (?:pushed|committed) to ${
      gap(3)
    })(?:triggers?|goes|go|gets?|is|are|will)`,
    topics: GIT,
  },
  {
    // A point about what the tests let through.
    reason: "description",
    reach: "clause",
    pattern:
      "(?:(?:an?|any) \\w+|mutants?|(?:old|buggy|broken|unfixed) code)(?= (?:still )?passes (?:all|the) )",
    topics: ["tests"],
  },
  {
    reason: "description",
    reach: "around",
    pattern:
      "automatically|always|by default|on (?:every|each)|(?:every|each) (?:night|day|time|release|build|merge)|periodically|nightly|in batches|atomically|lazily|immediately after|on (?:blur|save|submit|enter|change|close|exit|success|click)|(?<=(?:is|are) committed )(?:in|to) this (?:repo|repository|project)",
    topics: GIT,
  },
  {
    reason: "description",
    reach: "onward",
    pattern:
      "means|meaning that|indicates|why|how|e\\.g\\.|for example|such as|(?<=(?:lines|output|strings|text|things|something|messages) )like|vacuously|prints?|printed|displays?|asserts?|ensures|verifies|checks that|guarantees",
    topics: [...CLAIMS, "failure"],
  },
  {
    // A pass that is named only to be discounted.
    reason: "description",
    reach: "after",
    pattern:
      "vacuously|trivially|(?<=tests passing (?:\\w+ly )?)(?:is|does|tells|proves|says|shows)|(?:in|on) the (?:\\S+ ){0,2}(?:dashboard|portal|status page)|regardless(?! of the)|by (?:accident|luck|coincidence|chance)|for the wrong reason|even (?:if|when|with|without|though)|no matter|either way|only because",
    topics: ["tests"],
  },
  {
    // A file that is gone, yet to be made, or elsewhere.
    reason: "description",
    reach: "sentence",
    pattern:
      "delet\\w+|remov\\w+|renam\\w+|mov(?:e|ed|es|ing)|drop\\w*|replac\\w+|split|merged|inlined|folded|gone|missing|absent|old|former|was|no|not|create|add|put|generat\\w+|writes?|emits?|outputs?|produces?|creates|e\\.g\\.|example|like|such as|could|would|will|should|if|suggest\\w*|recommend\\w*|consider|temporary|scratch|upstream|repo|repository|server|container",
    topics: ["path"],
  },
  {
    // An unknown verb governs the statement: "The banner proclaims all tests pass".
    reason: "embedded",
    reach: "ahead",
    pattern:
      `(?!${BEFORE_A_NOUN} |(?<=${VOUCHES} )that )(?<!${ADJUNCT})[^ ,;:()—&+]+(?= (?:the|all|every|your) )|(?<!^|[,;:(—] |(?:${BEFORE_A_NOUN}) )that(?= tests )|is(?= tests )`,
    topics: ["tests"],
  },
  {
    // The subject line of a listed commit.
    reason: "embedded",
    reach: "sentence",
    pattern: "^<hash>(?! (?:is|was|has|and|pushed|tagged)(?: |$))",
    topics: ["tests", "push", "tagged"],
  },
];
