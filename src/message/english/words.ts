import { any } from "../../platform/patterns.ts";
import { before, opening, upTo } from "../language.ts";

export const START = opening("and|but|so|then|though|although|because|since|while|plus");
export const END = before("and|but|so|now|too|again|then");
export const ADVERBS = upTo(3, "all|both|also|now|still|just|then|again|already|not|never|\\w+ly");
/** Adverbs that take nothing away, unlike "rarely" and "supposedly". */
export const PLAINLY = any(
  "all|both|each|also|now|still|just|then|again|already|indeed|too|here|therefore|otherwise",
  "(?:final|current|local|ful|complete|successful|consistent|reliab|clean|actual|separate)ly",
);

export const TEST_NOUN = any(
  "(?:tests?|specs?) (?:suites?|cases?|files?|runs?)|(?:unit|integration|end-to-end)(?= [:(—])",
  "(?:npm|pnpm|yarn|bun|go|cargo|deno|dotnet|mix|swift|make) (?:run )?test",
  "(?:\\w+/)*tests?(?:/(?:lint|build|types|typecheck))+|(?:(?:lint|build|types|typecheck)/)+tests?",
  "tests?|specs|(?:new|this|that|failing|each|every) spec|suites?|doctests?|e2e|<runner>|<test>",
);
/** Checks that run no tests. */
export const TOOL_CHECK = any(
  "lint(?:ers?|ing)?|type-?check(?:s|ing)?|types|builds?|compilation|<check>|tsc|eslint|mypy|ruff",
  "clippy|prettier|formatting|formatter|validation|deploy|deployment",
);
export const OTHER_CHECK = any(TOOL_CHECK, "ci|pipeline");

export const PREPOSITION = "(?:in|on|at|for|of|from|with|without|under|across|against|around" +
  "|after|before|by|to|into|via|as)";
export const AUXILIARY =
  "(?:is|are|was|were|has|have|had|do|does|did|be|been|will|would|should|must|can|could|may|might)";
/** No noun, and no part of a noun's name. */
export const FUNCTION_WORD = any(
  `${PREPOSITION}|${AUXILIARY}|the|a|an|all|every|your|my|this|that|which|i|we|you|he|she|it|they`,
  "and|or|but|so|because|due|when|if|now|again|too|here|there|over|through",
);
/** After a noun that is not the first half of another, as "branch" is in "branch logic". */
export const HEAD_NOUN = before(`${FUNCTION_WORD}|onto|up|along|<\\w+>|\\w+ed|\\w+ly|\\w+[-/]\\S+`);

/** What does the same thing every time, so that the present tense tells of its habits. */
export const MACHINERY =
  "(?:workflows?|pipelines?|hooks?|scripts?|jobs?|action|bot|gate|rule|policy)";
/** What an agent calls the work that it commits and pushes. */
export const WORK = any(
  "changes?|fix|fixes|work|edits?|commits?|branch|branches|patch|updates?|refactor|refactoring",
  "feature|implementation|everything|all|both|it|this|that|they|these|those|code|files|bump|rename",
  "checkpoint|wip|cleanup|docs|repos|repositories|submodules?|backport|hotfix|revert|upgrade",
  "migrations?|tests|readme|changelog|merge|rebase",
);

export const SPEAKER = `(?:i|we) (?:have )?(?:(?:went|gone) ahead and )?${ADVERBS}`;
export const PAST_VERB = any(
  "\\w{2,}ed|\\w+-\\w+ed|(?:re-?)?(?:ran|wrote|built|did)|made|written|done|split|found|took|cut",
  "put|kept|left|went|got|undid",
);
