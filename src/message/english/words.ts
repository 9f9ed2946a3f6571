import { any, before, opening, upTo } from "../language.ts";

export const TURN = any(
  "but|so(?! that)|though|although|however|because|since|whereas|while|yet(?= (?:the|all|i|it) )",
);
export const START = opening("and|but|so|then|though|although|because|since|while|plus");
export const END = before("and|but|so|now|too|again|then");
export const ADVERBS = upTo(
  3,
  "all|both|also|now|still|just|then|again|already",
  "since|nevertheless|therefore|not|never|\\w+ly",
);

export const TEST_NOUN = any(
  "(?:tests?|specs?) (?:suites?|cases?|files?|runs?)",
  "(?:npm|pnpm|yarn|bun|go|cargo|deno|dotnet|mix|swift|make) (?:run )?test",
  "(?:unit|integration|end-to-end)(?= [:(—])|(?:\\w+/)?tests?(?:/(?:lint|build|types|typecheck))+",
  "(?:(?:lint|build|types|typecheck)/)+tests?",
  "tests?|specs|(?:new|this|that|failing|\\w+ly|each|every) spec|suites?",
  "testsuite|testbench|doctests?|e2e|unit-tests?|<runner>|<test>",
);
/** Checks that run no tests. */
export const TOOL_CHECK = any(
  "lint|linter|linters|linting|typecheck|type-check",
  "typechecking|typechecks|types|build|builds|compilation",
  "<check>|tsc|eslint|mypy|ruff|clippy|prettier|formatting|formatter|validation|deploy|deployment",
);
export const OTHER_CHECK = any(TOOL_CHECK, "ci|pipeline");

export const PREPOSITION = any(
  "in|on|at|for|of|from|with|without|under|across|against",
  "around|after|before|by|to|into|via|as|over|through",
);
export const AUXILIARY =
  "(?:is|are|was|were|has|have|had|do|does|did|be|been|will|would|should|must|can|could|may|might)";
/** No noun, and no part of a noun's name. */
export const FUNCTION_WORD = any(
  PREPOSITION,
  AUXILIARY,
  "the|a|an|all|every|your|my|this|that|which|i|we|you|he|she|it",
  "they|and|or|but|so|because|due|when|if|now|again|too|here|there",
);
/** After a noun that is not the first half of another, as "branch" is in "branch logic". */
export const HEAD_NOUN = before(`${FUNCTION_WORD}|onto|up|along|<\\w+>|\\w+ed|\\w+ly|\\w+[-/]\\S+`);
/** Adverbs that take nothing away, unlike "rarely" and "supposedly". */
export const PLAINLY = any(
  "all|both|each|also|now|still|just|then|again|already",
  "indeed|too|here|therefore|nevertheless|otherwise",
  any(
    "final|current|local|ful|complete|entire|successful|consistent|reliab|clean",
    "actual|real|definite|happi|individual|subsequent|additional|important|separate",
  ) +
    "ly",
);

/** What does the same thing every time, so that the present tense tells of its habits. */
export const MACHINERY = any(
  "workflows?|pipelines?|hooks?|scripts?|jobs?|action",
  "bot|gate|queue|automation|rule|policy|convention",
);

/** What an agent calls the work that it commits and pushes. */
export const WORK = any(
  "changes?|fix|fixes|work|edits?|commits?|branch",
  "branches|patch|updates?|refactor|refactoring|feature",
  "implementation|everything|all|both|it|this|that|they",
  "these|those|code|files|bump|rename|cleanup|docs",
  "repos?|repositor(?:y|ies)|submodules?|backport|checkpoint|wip|hotfix",
  "bugfix|tweaks?|revert|upgrade|migrations?|tests|readme|changelog",
);

export const SPEAKER = `(?:i|we) (?:have )?(?:(?:went|gone) ahead and )?${ADVERBS}`;
export const PAST_VERB = any(
  "\\w{2,}ed|\\w+-\\w+ed|ran|reran|re-ran|made|wrote",
  "rewrote|written|did|done|built|rebuilt|split|found|took",
  "cut|put|kept|left|went|got|undid|redid|threw|brought|swept",
);

/** Verbs by which their subject vouches for what follows: "I confirmed that all tests pass". */
export const VOUCHES = any(
  "confirm\\w*|verifi\\w+|checked|ensured|validated|made sure|found|see|saw|note|prov\\w+|turns out",
  "shows?|showed|reports?|reported|say|says|gives|gave",
);
