// Checks a turn's work in every working tree, within the time that a host gives a stop.
import pLimit from "p-limit";
import { epochOf, type Worker } from "../background/mod.ts";
import { loadConfig } from "../config/load.ts";
import { realPath } from "../platform/files.ts";
import type { Scope } from "../protection/scope.ts";
import { isEmpty, type Work } from "../snapshots/mod.ts";
import type { Survey, SurveyedTree, Turn, TurnScope } from "../turn/mod.ts";
import { type OnLint, verifyAhead, verifyNow } from "./ahead.ts";
import { hasErrors, type Verification, withLimits } from "./verify.ts";

// A host allows 600 s. The last checker to start ends by the sum of these two.
const LAST_START_MS = 300_000;
const MAX_CHECK_SECONDS = 220;
const SIDE_BY_SIDE = 4;

export interface CheckedTurn {
  /** Of what the agent surely did. */
  readonly verifications: readonly Verification[];
  /** Of errors that only show when changes of unclear authorship are counted too. */
  readonly unclear: readonly Verification[];
  readonly isBroken: boolean;
}

type Verifier = (work: Work, scope: Scope) => Promise<Verification | undefined>;

export async function checkTurn(turn: Turn, scope: TurnScope): Promise<CheckedTurn> {
  const deadline = Date.now() + LAST_START_MS;
  const epoch = epochOf(scope.session, turn.facts?.began);
  const verifier: Verifier = (work, scope) => verifyNow(work, scope, epoch, { deadline });
  const survey = await turn.survey();
  const checked = await verifyAll(survey, scope, verifier);
  if (!checked.isBroken) return checked;
  // Someone else may have written those errors between the snapshot and the check.
  const again = await turn.surveyAgain();
  const baselinesOf = ({ trees }: Survey) => trees.map(({ baseline }) => baseline?.tree).join();
  return baselinesOf(again) === baselinesOf(survey) ? checked : verifyAll(again, scope, verifier);
}

/** In a worker: does what a stop would do now, and stores the results for it. */
export async function checkTurnAhead(
  turn: Turn,
  scope: TurnScope,
  worker: Worker,
  onLint: OnLint,
): Promise<void> {
  const ahead = { worker, onLint, epoch: epochOf(scope.session, turn.facts?.began) };
  await verifyAll(await turn.survey(), scope, (work, scope) => verifyAhead(work, scope, ahead));
}

async function verifyAll(
  { trees }: Survey,
  scope: Scope,
  verifier: Verifier,
): Promise<CheckedTurn> {
  const changed = trees.filter(({ work, withUnclear }) => !isEmpty(withUnclear ?? work));
  const limit = pLimit(SIDE_BY_SIDE);
  const results = await Promise.all(changed.map((it) => limit(verifyTree, it, scope, verifier)));
  const verifications = results.flatMap(({ sure }) => sure ?? []);
  const unclear = results.flatMap(({ all }) => all ?? []);
  return { verifications, unclear, isBroken: verifications.some(hasErrors) };
}

/** With the config of that working tree. Undefined where that turns the gate off. */
export async function scopeAt(root: string, scope: Scope): Promise<Scope | undefined> {
  const { machine } = scope;
  const { config } = root === realPath(scope.project) ? scope : await loadConfig(machine, root);
  if (config.hooks["stop-verify"] === "off") return undefined;
  return {
    machine,
    project: root,
    config: withLimits(config, (it) => Math.min(it, MAX_CHECK_SECONDS)),
  };
}

/** The agent's sure work is checked by itself only when all the work together has errors. */
async function verifyTree({ work, withUnclear }: SurveyedTree, scope: Scope, verifier: Verifier) {
  const own = await scopeAt(work.root, scope);
  const all = own && await verifier(withUnclear ?? work, own);
  if (!all || !withUnclear || !hasErrors(all)) return { sure: all };
  const sure = await verifier(work, own);
  return sure && hasErrors(sure) ? { sure } : { sure, all };
}
