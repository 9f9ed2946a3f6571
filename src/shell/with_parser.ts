// The half of `mod.ts` that needs the parser. It is loaded in one piece, on first use.
export { loadTracing, trace } from "./follow.ts";
export { stepsOf } from "./git/publishing.ts";
export { judgeCommand } from "./judge.ts";
export { purposeOfTrace } from "./traced_purpose.ts";
