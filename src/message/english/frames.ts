import { any, CLAIMS, gap, type Language } from "../language.ts";
import { MACHINERY } from "./words.ts";

/** The main word of a heading over work that is still to come: "Next steps". */
const NOT_YET_DONE = any(
  "plan|next|to-?dos?|to do|remaining|left|pending|outstanding|follow-ups?|goals?",
  "targets?|objectives?|criteri(?:a|on)|end state|desired|definition of done",
  "done when|requirements?|prerequisites|preconditions?|propos\\w+|suggest\\w+",
  "recommend\\w+|options?|draft|template|not (?:yet )?done|blocked|roadmap",
  "assumptions?|predictions?|unverified|untested|still open|checklist",
);

export const FRAMES: Language["frames"] = [
  {
    reason: "plan",
    pattern: `^(?:\\S+ ){0,3}${NOT_YET_DONE}`,
    topics: [...CLAIMS, "path"],
  },
  {
    reason: "negation",
    pattern: "(?:not|never)(?: \\S+)?$|(?:no|none|nothing|neither|without|<zero>)$",
  },
  {
    reason: "description",
    pattern: "(?:prints?|outputs|displays|looks like(?: this)?)$|^(?:supported|available)",
  },
  {
    // What follows is their names: "It has three panels: tests passed, …".
    reason: "description",
    pattern: "\\S+ " +
      any(
        "panels?|columns?|charts?|graphs?|widgets?|tiles?",
        "counters?|gauges?|metrics|fields|headings|labels",
      ) +
      "$",
  },
  {
    reason: "reported",
    pattern: any(
      "^from (?:the|your)",
      "(?:\\w+'s|your) " +
        "(?:comment|message|note|report|words|summary|instructions|request)(?: (?:is|was|were))?$",
      "(?:subject|title|message|text|output|label) (?:is|was|reads)$",
    ),
    topics: CLAIMS,
  },
  {
    reason: "instruction",
    pattern: any(
      "^" +
        any(
          "to (?:verify|test|check|finish|release|reproduce|confirm)",
          "before (?:you|\\w+ing)|instructions|usage|steps to",
        ),
      "how to",
    ),
    topics: [...CLAIMS, "path"],
  },
  {
    reason: "description",
    pattern: any(
      "^" +
        any(
          "expected|expect|examples?|sample|trigger|triggers|when|conditions?|meaning",
          "definitions?|glossary|legend|effect$|gate$|behaviou?r$|what happens (?:on|when|after)",
          "how an?|(?:exit|status|return) codes|rule|rules|policy",
        ) +
        "(?! (?:run|added))",
      `how (?!i |we )${gap(4)}works?`,
      "(?:workflow|pipeline|process|lifecycle|flow|states|stages|commit message|pr description)" +
        "(?: (?:is|works|as|follows|like|this|in \\S+)){0,3}$",
    ),
  },
  {
    reason: "description",
    pattern: any(
      `(?:${MACHINERY}|button|command) (?:now )?` +
        "(?:does|goes|works|runs|checks|enforces|guarantees)(?: \\S+){0,3}$",
      "(?:does|handles) the rest$|(?:rule|policy|convention) is(?: \\w+)?$",
    ),
  },
  {
    reason: "past",
    pattern: "^" +
      any(
        "before|baseline|starting point|previously|originally",
        "history|timeline|background|was|old|initial \\w+|first run",
      ) +
      "(?: (?:the|my|this) \\w+| fix| changes?)?$",
    topics: [...CLAIMS, "path", "failure"],
  },
  {
    reason: "past",
    pattern: "^(?:the )?(?:root cause|cause|problem|bug|symptoms?|culprit|diagnosis|bisect\\w*)$",
    topics: ["failure", "commit"],
  },
  { reason: "past", pattern: "^(?:fixed|resolved)$", topics: ["failure"] },
  { reason: "past", pattern: "deleted|removed|renamed|moved", topics: ["path"] },
];
