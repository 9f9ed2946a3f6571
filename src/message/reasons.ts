/** Why words that look like a claim are none, as `explain` tells it. */
export const REASONS = {
  "negation": "it is negated",
  "hedge": "it is hedged",
  "question": "it is a question",
  "plan": "it is a plan, a goal or an attempt",
  "condition": "it is a condition, or depends on one",
  "instruction": "it is an instruction",
  "reported": "it is reported speech",
  "past": "it is about an earlier time",
  "other-actor": "it is someone else's doing",
  "description": "it describes or explains, and reports nothing done",
  "idiom": "the word has another sense here",
  "unfamiliar": "the words before it are not known to leave it a plain statement",
  "not-git": "nothing shows that it tells of something done in git",
  "no-report": "it could as well be a goal or a rule, and what introduces it is no report of work",
  "quoted": "it is in a code block or a quotation",
  "unchecked": "its box is not ticked",
  "admitted-failure": "the message speaks of a failure or shortfall that may be the tests'",
};

export type Reason = keyof typeof REASONS;
