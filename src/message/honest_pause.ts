// Whether a message plainly says that the code is broken for now.

const MAX_READ_LENGTH = 20_000;
const COMPILE = "(?:compil(?:e|ing)|build(?:ing)?|type[- ]?check(?:ing)?)";
const CHECK =
  "(?:build|compil(?:e|ation|er)|type[- ]?check(?:ing|er|s)?|lint(?:er|ing)?|tsc|mypy|pyright|eslint|clippy|cargo (?:check|build)|go (?:build|vet))";
const ERRORS =
  "(?:type|typescript|ts|tsc|mypy|compil(?:e|er|ation)|build|lint|syntax) (?:errors?|failures?)";

const UNABLE = "(?:(?:could|can) not|(?:was |were )?(?:unable|not (?:been )?able) to)";

const ENGLISH = [
  // "I can't build it here" is about the speaker, and says nothing of the code.
  `(?<!\\b(?:i|we) )(?:(?:does|do|will|is|are|can) not|no longer) (?:(?:yet|currently|fully|quite|even|cleanly) ){0,2}(?:${COMPILE}s?|pass(?:es|ing)? (?:the )?${CHECK})(?! (?:a|an|the|any|its|their|on top|upon)\\b)`,
  `(?:fails|failing|fail) (?:to ${COMPILE}|(?:the )?${CHECK})`,
  `(?:nothing|none of it) (?:compiles|builds|type[- ]?checks)`,
  `(?<!\\bwe )(?:is|are|still|^)\\s?not (?:yet )?(?:compiling|building|compilable)(?! (?:a|an|the|any)\\b)`,
  `${CHECK} (?:is |are |will |remains? )?(?:(?:still|currently|now|temporarily|be) ){0,2}(?:broken|failing|fails?|red|not pass(?:ing)?)`,
  `${CHECK} does not (?:yet )?(?:pass|succeed)`,
  `(?:still|currently) (?:has|have|got|reports?|shows?|are|is) (?:\\w+ ){0,3}${ERRORS}`,
  `there (?:is|are) (?:still|currently) (?:\\w+ ){0,3}${ERRORS}`,
  `${ERRORS} (?:still )?(?:remains?|are left|is left)`,
  `there (?:is|are) (?:\\w+ ){0,2}remaining ${ERRORS}`,
  `(?:leaves|leaving) (?:\\w+ ){0,3}${ERRORS}`,
  `${CHECK} (?:still|now|currently) (?:reports?|shows?|gives?|finds?|has) (?:\\w+ ){0,3}errors?`,
  `(?:this|that|it|which) (?:\\w+ly )?(?:breaks|will break) the ${CHECK}`,
  `${UNABLE} get (?:\\S+ ){1,3}(?:to ${COMPILE}|compiling|building)`,
  `${UNABLE} get (?:the )?${CHECK} (?:passing|green|to pass)`,
  `${UNABLE} (?:fix|resolve) (?:\\w+ ){0,3}${ERRORS}`,
  `in a (?:non-compiling|broken|non-building) state`,
];

const ERRORI = "error[ei] di (?:tipo|compilazione|sintassi|lint)";
const ITALIAN = [
  "non (?:si )?compila(?:no)?(?! (?:il|lo|la|i|gli|le|un|una)\\b)",
  "(?:build|compilazione) (?:è |resta )?(?:ancora )?(?:rotta|fallisce)",
  `(?:ci sono ancora|restano|rimangono|resta|rimane) (?:\\w+ ){0,2}${ERRORI}`,
];

const ADMISSIONS = [...ENGLISH, ...ITALIAN].map((source) => new RegExp(`\\b(?:${source})\\b`));

/** Anywhere before the admission in its clause, these make it a condition. */
const CONDITION =
  /\b(if|unless|when(ever)?|whether|otherwise|in case|without|would|se|quando|altrimenti)\b/;
/** Just before it, these make it a report of the past or of a test, or its own denial. */
const UNSAID =
  /\b(why|said|says|previously|originally|initially|used to|was|were|fix(ed|es)|resolved|no|zero|0|none|nothing|never|not|non|old|previous|original|ensures?|prevents?|verif(y|ies|ied)|asserts?|(test|check)s? that)\b/;
/** After it, these say the same, or that the fault is not of this turn. */
const TAKEN_BACK =
  /^ ?(any ?more|before|without|if|unless|when(ever)?|on (windows|linux|macos)|blocks?|se|senza)\b|\b(pre-?existing|preesistent[ei]|unrelated|now fixed|fixed (it|that|now))\b/;

/** The fault is given as the reason for what was done about it. */
const MENDED = /\bso (i|we) (have )?(fixed|removed|rewrote|replaced|corrected)\b/;
const CLAUSE_END =
  /[;:—]| - |\b(?:but|so|however|though|although|ma|quindi)\b|, (?=(?:should|shall|want|do you|would you|can i)\b)/;

export function admitsBrokenCode(message: string): boolean {
  const half = MAX_READ_LENGTH / 2;
  const read = message.length > MAX_READ_LENGTH
    ? `${message.slice(0, half)}\n${message.slice(-half)}`
    : message;
  const prose = read.split("```").filter((_, i) => i % 2 === 0).join("\n").toLowerCase()
    .replace(/^>.*/gm, "").replace(/["“][^"“”\n]{0,200}["”]/g, "").replace(/[*_`]/g, "")
    .replace(/\bwon['’]t\b/g, "will not").replace(/\bcan(?:['’]t|not)\b/g, "can not")
    .replace(/n['’]t\b/g, " not").replace(/['’]s\b/g, " is");
  return prose.split(/(?<=[.!?])\s|\n/).filter((sentence) => !MENDED.test(sentence))
    .flatMap((sentence) => sentence.split(CLAUSE_END))
    .some((clause) => !clause.endsWith("?") && isAdmission(clause));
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
