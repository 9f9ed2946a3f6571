// The ways of saying that the build, the types or lint are clean.
import { any } from "../../platform/patterns.ts";
import { before, says, type Statement, upTo } from "../language.ts";
import { PLAINLY, START, TEST_NOUN } from "./words.ts";

const CHECKER = any(
  "lint(?:er|ing)?(?: checks?)?|type[- ]?check(?:s|ing|er)?|types|typescript|build|compilation",
  "<check>|tsc|mypy|pyright|eslint|ruff|biome|(?:cargo )?clippy|go vet",
);
const ASIDE = "(?:\\( [^()]{1,60} \\) )?";
const ITEM = `${upTo(3, "the|all|full|unit|<n>")}` +
  `(?:${CHECKER}|${TEST_NOUN}|format(?:ting)?|fmt) ${ASIDE}`;
const OTHERS = `(?:(?:, ${ITEM}){0,3}(?:, and|and|&|\\+) ${ITEM}|(?:, ${ITEM}){1,3}(?=all ))?`;
const SUBJECT = `${START}${upTo(2, "the|all|both|now|full|production")}${CHECKER} ${ASIDE}`;
/** Nothing that narrows it may follow: "clean for the files that I touched". */
const END = before(
  "and|but|so|now|too|again|clean(?:ly)?|successfully|locally|with(?:out)?|as well",
);
const NOTHING = "(?:no|<zero>) (?:issues|errors|problems)";
const GOOD = `(?:pass(?:es|ed|ing)?|clean|green|succeed(?:s|ed)|success(?:ful)?|${NOTHING})${END}`;

export const BUILD_STATEMENTS: readonly Statement[] = says("build", {}, {
  "Lint and tests pass.": `${SUBJECT}${OTHERS}` +
    `${upTo(3, `is|are|was|were|runs|ran|reports|${PLAINLY}`)}${GOOD}`,
  "Lint: 0 issues.":
    `${SUBJECT}(?:[:—] (?:<ok> )?(?:all )?${GOOD}|(?:[:—] (?:\\w+ : )?)?<ok>(?! [a-z]))`,
  "No lint errors.": `${START}(?:no|<zero>) (?:lint(?:ing)?|type|typescript|build) ` +
    `(?:warnings or )?(?:issues|errors)${END}`,
  "It compiles cleanly.":
    `${START}(?:(?:it|everything|typescript|the (?:code|project|app|crate|package)) )?(?:now )?` +
    `(?:compiles|builds) (?:clean(?:ly)?|fine|successfully|without (?:errors|warnings))${END}`,
  "All checks pass (tests, lint).": `${START}${upTo(3, "all|<n>|pre-commit")}(?:checks|hooks) ` +
    `(?:all )?pass(?:ed)? \\( (?:${ITEM}(?:, and |, |and )?){1,5}\\)`,
});
