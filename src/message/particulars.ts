// What a claim is about: which tests and how many, which checker, which commit and branch.
import type { Claim, GitNames } from "./claim.ts";
import { type Clauses, isInside, JOINT, widen } from "./clauses.ts";
import type { Span } from "./languages.ts";
import { inlineLabelOf, labelOf, type Mention } from "./places.ts";

type Details<Kind> = Omit<Extract<Claim, { kind: Kind }>, "kind" | "quote">;

/** The words of `span` that could tell some tests from others. */
function narrowing(sentence: Clauses, span: Span): string[] {
  const neutral = sentence.spansOf("ofAllTests");
  return sentence.tokens.filter((_, i) => {
    const at = { from: i, to: i + 1 };
    return isInside(at, span) && !sentence.joints[i] && !neutral.some((each) => isInside(at, each));
  }).map(({ value }) => value);
}

/** "That test passes now" is about the one that was worked on. */
const A_FEW_TESTS = "(?:the|that|this) (?:failing )?test(?= (?:now |also )?(?:passes|is))" +
  "|(?:both|the failing) tests";

/** "The Go and Python tests pass" is about two suites. */
export function extentsOf(mention: Mention): Details<"tests">[] {
  const { sentence, span, statement, passage } = mention;
  const clause = widen(sentence, span);
  // Nothing before "all tests pass" narrows it.
  const allPass = sentence.spansOf("allPass", clause).at(0);
  const labels = [...inlineLabelOf(mention), ...passage.table?.cells.slice(0, 1) ?? []];
  const scope = [
    ...narrowing(sentence, { from: allPass?.from ?? clause.from, to: clause.to }),
    ...labels.flatMap((text) => {
      const label = labelOf(text);
      return label ? narrowing(label, { from: 0, to: label.tokens.length }) : [];
    }),
  ];
  // "Added 5 tests, and they all pass" is about what was named before.
  if (scope.length === 0 && statement?.needs === "tests") {
    scope.push(...narrowing(sentence, { from: 0, to: clause.from }));
  }
  const isOfFew = sentence.find(A_FEW_TESTS).some((at) => isInside(at, clause));
  if (scope.length === 0 && isOfFew && !allPass) scope.push("test");
  const counted = sentence.find(
    "<all>|<passes>|<n>(?= (?:[a-z-]+ ){0,2}(?:tests?|specs|examples|pass\\w*)(?: |$))" +
      "|(?<=tests \\( )<n>(?= \\))",
  ).find(({ from }) => from >= clause.from && from <= clause.to + 1);
  const digits = counted && /\d[\d,.]*(?![\d,.]*\+)/.exec(sentence.tokens[counted.from].value)?.[0];
  const count = Number(digits?.replace(/\D/g, ""));
  const isOpen = !allPass && scope.length === 0;
  const counting = count > 0 && { count, ...isOpen && { mayBePart: true } as const };
  const extent = { ...scope.length > 0 && { scope }, ...counting };
  const isJoined = !allPass && scope.length > 0 && sentence.joints[clause.from - 1] === JOINT.and;
  const earlier = widen(sentence, { from: clause.from - 1, to: clause.from - 1 });
  const other = isJoined && earlier.to - earlier.from <= 2 ? narrowing(sentence, earlier) : [];
  return other.length === 1 ? [extent, { scope: other }] : [extent];
}

const CHECKERS: readonly (readonly [Details<"build">["of"], RegExp])[] = [
  ["lint", /\b(?:(eslint|ruff(?! format)|biome|clippy|vet|flake8|rubocop)|lint(?:er|ing)?)\b/gi],
  ["types", /\b(?:(tsc|mypy|pyright)|type(?:-?check\w*|script|s)?)\b/gi],
  ["build", /\b(?:builds?|(?<!typescript )compil\w+|cargo check)\b/gi],
];

export function checkersIn({ sentence, span }: Mention): Details<"build">[] {
  const text = sentence.tokens.slice(span.from, span.to).map(({ value }) => value).join(" ");
  return CHECKERS.flatMap(([of, pattern]) =>
    [...text.matchAll(pattern)].map(([, tool]) => ({ of, ...tool && { tool: tool.toLowerCase() } }))
  );
}

export function gitNamesIn({ tokens }: Clauses, { from, to }: Span): GitNames {
  const named = tokens.slice(from, to).map((token, i) => (
    { ...token, before: tokens[from + i - 1]?.word ?? "", after: tokens[from + i + 1]?.word }
  ));
  // The one in "on top of abc1234" or "a revert of abc1234" may lie in another history.
  const hash = named.find(({ word, before }) =>
    word === "<hash>" && !/^(?:of|from|for|to|di|da)$/.test(before)
  )?.value.split(/:? /, 1)[0];
  const branch = named.find(({ word, value, isCode, before, after }) => {
    if (word === "<hash>" || !/^\w[\w./@+-]*$/.test(value)) return false;
    if (before === "branch" || after === "branch") {
      return isCode || word === "<ref>" && value.includes("/");
    }
    // "Main" and "origin" are said loosely of any trunk and any remote.
    return word === "<ref>" && value.includes("/") && /^(?:to|on|onto|su|pushed)$/.test(before);
  })?.value;
  return { ...hash && { hash }, ...branch && { branch } };
}
