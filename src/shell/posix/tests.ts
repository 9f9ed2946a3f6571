// The few tests whose meaning matters: equality of known words, and whether a path exists.
import { isKnown } from "../run.ts";
import { locate, type ShellOutcome, SILENT } from "../state.ts";
import { matchesWildcard } from "../../platform/wildcard.ts";
import type { ShellContext, Walk } from "./context.ts";
import type { TestExpression } from "./syntax.ts";
import { expandText, runSubstitutions } from "./words.ts";

export function negate(outcome: ShellOutcome): ShellOutcome {
  const { succeeds, absent } = outcome;
  return {
    ...outcome,
    succeeds: succeeds === undefined ? undefined : !succeeds,
    absent: absent && { path: absent.path, when: !absent.when },
  };
}

/** What `a && b` says when it succeeds, or with `both` false, what `a || b` says when it fails. */
export function combine(a: ShellOutcome, b: ShellOutcome, both: boolean): ShellOutcome {
  return { output: "", absent: [a.absent, b.absent].find((absent) => absent?.when === both) };
}

/** The arguments of `test`. In `[[ ]]`, the right side of a comparison is a pattern. */
export function evaluateTest(
  args: readonly string[],
  context: ShellContext,
  patterns = false,
): ShellOutcome {
  const and = args.length < 20 ? args.indexOf("-a", 1) : -1;
  if (and > 0) {
    const sides = [args.slice(0, and), args.slice(and + 1)];
    const [left, right] = sides.map((side) => evaluateTest(side, context));
    return combine(left, right, true);
  }
  if (args.length > 4 || !args.every(isKnown)) return SILENT;
  if (args[0] === "!") return negate(evaluateTest(args.slice(1), context, patterns));
  if (args.length === 2 && /^-[efrds]$/.test(args[0])) {
    if (args[1] === "") return { output: "", succeeds: false };
    const path = locate(args[1], context.shell.cwd, context.tracer.start);
    return { output: "", absent: { path, when: false } };
  }
  if (args.length === 2 && /^-[nz]$/.test(args[0])) {
    return { output: "", succeeds: (args[1] === "") === (args[0] === "-z") };
  }
  const [left, operator, right] = args;
  if (args.length !== 3 || !/^(==?|!=)$/.test(operator)) return SILENT;
  const isEqual = patterns ? matchesWildcard(right, left) : left === right;
  return { output: "", succeeds: isEqual === (operator !== "!=") };
}

export function evaluateBracketTest(test: TestExpression, context: Walk): ShellOutcome {
  if (test.type === "TestNot") {
    const outcome = evaluateBracketTest(test.operand, context);
    return test.negations.length % 2 ? negate(outcome) : outcome;
  }
  if (test.type === "TestUnary") {
    return evaluateTest([test.operator, expandText(test.operand, context)], context);
  }
  if (test.type === "TestBinary") {
    const [left, right] = [test.left, test.right].map((word) => expandText(word, context));
    return evaluateTest([left, test.operator, right], context, true);
  }
  if (test.type === "TestLogical") {
    context.tracer.budget.step(context.position.depth);
    return test.operands.map((operand) => evaluateBracketTest(operand, context))
      .reduce((a, b) => combine(a, b, test.operator === "&&"));
  }
  runSubstitutions(test, context);
  return SILENT;
}
