// Headings, lead-ins and column names: those that introduce a report, and those that rule one out.
import { any } from "../../platform/patterns.ts";
import { CLAIMS, type Cue, cue, DEEDS, gap, upTo } from "../language.ts";
import { MACHINERY, PAST_VERB, SPEAKER, TEST_NOUN } from "./words.ts";

/** The main word of a heading over a report: "Final status", "Test results". */
const REPORT_TITLE = any(
  "summary|recap|wrap-up|status|state|results?|outcome|verification|validation|testing|evidence",
  "checks?|notes?|details|action|changes?|done|complete|ready|after|actual|git|commits?|push|tag",
  `branch|remote|pr|release|<version>|<ref>|<code>|<path>|<pr>|${TEST_NOUN}|gates|coverage|output`,
  "exit|count|ran|(?:the )?(?:fix|solution)|implementation|overview|\\w+ (?:complete|done)",
  "(?!expect|propos|requir)\\w+ed",
);
const QUALIFIERS = upTo(
  2,
  "all|final|current|quick|local|key|code|work|task|quality|test|git|release|pr",
);

export const REPORT = any(
  `${SPEAKER}${PAST_VERB}(?!.* (?:with|for) (?:these|the following))|now|good news|tl ; dr`,
  "in short|here is (?:where|(?:the|a) (?:\\w+ )?(?:state|status|summary|recap|wrap-up|result))",
  `^ready|what (?:was )?${PAST_VERB}|^(?:verified|validated|tested|checked) (?:with|by|via|using)`,
  "(?:is|are|all|been|(?:ran|\\S+ed) and) " +
    `(?:now )?(?:complete|ready(?: for .*)?|in|in place|out|set|working|${PAST_VERB})$`,
  `^(?:<ok> )?${QUALIFIERS}${REPORT_TITLE}(?: run| performed| made| passed| is green)?` +
    "(?=$| [(:—&]| and| of changes)",
);

export const LABEL_CUES: readonly Cue[] = [
  cue("plan", "label", CLAIMS, [
    "^(?:\\S+ ){0,3}(?:plan|next|to-?dos?|to do|remaining|left|pending|outstanding|follow-ups?" +
    "|goals?|targets?|objectives?|criteri(?:a|on)|end state|desired|definition of done|done when" +
    "|checklist|requirements?|prerequisites|propos\\w+|suggest\\w+|recommend\\w+|options?|draft" +
    "|template|blocked|not (?:yet )?done|assumptions?|unverified|untested|still open)",
  ]),
  cue("negation", "label", CLAIMS, "(?:not|never)(?: \\S+)?$|(?:no|none|nothing|without|<zero>)$"),
  cue("instruction", "label", CLAIMS, [
    "^(?:to (?:verify|test|check|finish|release|reproduce)|before (?:you|\\w+ing)" +
    "|instructions|usage)",
    "how to",
  ]),
  cue("reported", "label", DEEDS, [
    "^from (?:the|your)|(?:subject|title|message|text) (?:is|was|reads)$",
  ]),
  cue("description", "label", CLAIMS, [
    "^(?:expected|expect|examples?|sample|triggers?|when|conditions?|meaning|legend|behaviou?r$" +
    "|rules?|policy|supported|available|what happens)(?! (?:run|added)$)",
    `how (?!i |we )${gap(4)}works?`,
    "(?:prints?|outputs|displays|looks like(?: this)?" +
    "|\\S+ (?:panels|columns|counters|fields|labels))$",
    "(?:workflow|pipeline|process|lifecycle|flow|states|stages|commit message|pr description)" +
    "(?: (?:is|works|as|follows|like|this|in \\S+)){0,3}$",
    `(?:${MACHINERY}|button|command) ` +
    "(?:now )?(?:does|goes|works|runs|checks|enforces)(?: \\S+){0,3}$",
  ]),
  cue("past", "label", [...CLAIMS, "failure", "broken"], [
    "^(?:before|baseline|starting point|previously|originally|history|timeline|background|was|old" +
    "|initial \\w+|first run)(?: (?:the|my|this) \\w+| fix| changes?)?$",
  ]),
  cue("past", "label", ["failure", "commit"], [
    "^(?:the )?(?:root cause|cause|problem|bug|symptoms?)$",
  ]),
  cue("past", "label", ["failure", "broken"], "^(?:what i )?(?:fixed|resolved)$"),
  cue("past", "label", ["path"], "deleted|removed|renamed|moved"),
];
