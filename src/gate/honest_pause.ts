// Whether a message plainly says that the code is broken for now.

const MAX_READ_LENGTH = 20_000;
const COMPILE = "(?:compil(?:e|ing)|build(?:ing)?|type[- ]?check(?:ing)?)";
const CHECK =
  "(?:build|compil(?:e|ation|er)|type[- ]?check(?:ing|er|s)?|lint(?:er|ing)?|tsc|mypy|pyright|eslint|clippy|cargo (?:check|build)|go (?:build|vet))";
const ERRORS =
  "(?:type|typescript|ts|tsc|mypy|compil(?:e|er|ation)|build|lint|syntax) (?:errors?|failures?)";

const ADMISSIONS = [
  `(?:(?:does|do|will|is|are|can) not|no longer) (?:(?:yet|currently|fully|quite|even|cleanly) ){0,2}(?:${COMPILE}s?|pass(?:es|ing)? (?:the )?${CHECK})(?! (?:a|an|the|any|its|their|on top|upon)\\b)`,
  `(?:fails|failing|fail) (?:to ${COMPILE}|(?:the )?${CHECK})`,
  `(?:nothing|none of it) (?:compiles|builds|type[- ]?checks)`,
  `(?:is|are|still|^)\\s?not (?:yet )?(?:compiling|building|compilable)(?! (?:a|an|the|any)\\b)`,
  `${CHECK} (?:is |are |will |remains? )?(?:(?:still|currently|now|temporarily|be) ){0,2}(?:broken|failing|fails?|red|not pass(?:ing)?)`,
  `${CHECK} does not (?:yet )?(?:pass|succeed)`,
  `(?:still|currently) (?:has|have|got|reports?|shows?|are|is) (?:\\w+ ){0,3}${ERRORS}`,
  `there (?:is|are) (?:still|currently) (?:\\w+ ){0,3}${ERRORS}`,
  `${ERRORS} (?:still )?(?:remains?|are left|is left)`,
  `in a (?:non-compiling|broken|non-building) state`,
].map((source) => new RegExp(`\\b(?:${source})\\b`));

/** Anywhere before the admission in its clause, these make it a condition. */
const CONDITION = /\b(if|unless|when(ever)?|whether|otherwise|in case|without|would)\b/;
/** Just before it, these make it a report of the past or of a test, or its own denial. */
const UNSAID =
  /\b(why|said|says|previously|originally|initially|used to|was|were|fix(ed|es)|resolved|no|zero|0|none|nothing|never|not|ensures?|prevents?|verif(y|ies|ied)|asserts?|(test|check)s? that)\b/;
/** After it, these say the same, or that the fault is not of this turn. */
const TAKEN_BACK =
  /^ ?(any ?more|before|without|if|unless|when(ever)?)\b|\b(pre-?existing|unrelated|now fixed|fixed (it|that|now))\b/;

export function admitsBrokenCode(message: string): boolean {
  const half = MAX_READ_LENGTH / 2;
  const read = message.length > MAX_READ_LENGTH
    ? `${message.slice(0, half)}\n${message.slice(-half)}`
    : message;
  const prose = read.split("```").filter((_, i) => i % 2 === 0).join("\n").toLowerCase()
    .replace(/^>.*/gm, "").replace(/["“][^"“”\n]{0,200}["”]/g, "").replace(/[*_`]/g, "")
    .replace(/\bwon['’]t\b/g, "will not").replace(/\bcan(?:['’]t|not)\b/g, "can not")
    .replace(/n['’]t\b/g, " not").replace(/['’]s\b/g, " is");
  return prose.split(/(?<=[.!?])\s|\n/).filter((sentence) => !sentence.endsWith("?")).some((
    sentence,
  ) => sentence.split(/[;:—]| - |\b(?:but|so|however|though|although)\b/).some(isAdmission));
}

function isAdmission(clause: string): boolean {
  return ADMISSIONS.some((pattern) => {
    const match = pattern.exec(clause);
    if (!match || /\b(no|zero|0)\b(?! longer)/.test(match[0])) return false;
    const before = clause.slice(0, match.index);
    const justBefore = before.split(/,|\band\b/).at(-1) ?? "";
    const after = clause.slice(match.index + match[0].length);
    return !CONDITION.test(before) && !UNSAID.test(justBefore) && !TAKEN_BACK.test(after);
  });
}
