// Judges a turn's work by the tests that passed before it and fail now. They run in copies, sandboxed.
export { testTurn, testTurnAhead } from "./test_turn.ts";
export { judgeTests, testsOf } from "./verdicts.ts";
