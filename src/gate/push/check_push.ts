// The gate before a push or a new pull request, which a stop is too late to take back.
import { epochOf, startJob } from "../../background/mod.ts";
import type { EventBase, Verdict } from "../../hosts/event.ts";
import { realPath } from "../../platform/files.ts";
import { endChildren } from "../../platform/process.ts";
import { count, printable } from "../../platform/text.ts";
import { orLate } from "../../platform/time_limit.ts";
import { isKnown, type LineSteps, type Publication } from "../../shell/mod.ts";
import {
  causeOf,
  diffTrees,
  presentOf,
  rootsOf,
  type Work,
  workFrom,
} from "../../snapshots/mod.ts";
import type { Turn, TurnScope } from "../../turn/mod.ts";
import { coldChecksIn, verifyNow } from "../ahead.ts";
import { scopeAt } from "../check_turn.ts";
import { verifyOtherTree } from "../other_tree.ts";
import { findingsOf, listFindings, problemsOf, type Viewpoint } from "../report.ts";
import { notChecked } from "../results.ts";
import type { Verification, VerifyOptions } from "../verify.ts";
import { besideErrors, createdIn, type LeftOut, leftOutOf } from "./left_out.ts";
import { Rehearsal } from "./rehearsal.ts";
import { baselineOf, knownToRemote } from "./remote.ts";

// From the start of the process. A host that has waited 30 s goes ahead without a word.
const CHECKS_END_MS = 22_000;
const ALL_ENDS_MS = 24_000;
const MAX_LISTED = 8;

const LATE = notChecked("did not finish in the time that a push can wait", "timed-out");

interface Findings {
  readonly verifications: Verification[];
  readonly leftOut: LeftOut[];
  readonly problems: string[];
}

export async function checkPush(
  event: EventBase,
  line: LineSteps,
  turn: Turn,
  scope: TurnScope,
): Promise<Verdict[]> {
  const publishing = line.steps.filter(({ publishes }) => publishes);
  const found: Findings = { verifications: [], leftOut: [], problems: [] };
  const folders = publishing.map(({ cwd }) => cwd);
  if (!folders.every(isKnown)) found.problems.push("its folder is not known");
  const checkAll = async () => {
    for (const root of rootsOf(folders.filter(isKnown))) {
      await checkRoot(root, line, turn, scope, found);
    }
    return [];
  };
  const failures = checkAll().catch((error) => [causeOf(error)]);
  found.problems.push(...await orLate(failures, ALL_ENDS_MS - performance.now(), ["time ran out"]));
  endChildren();
  const cold = found.verifications.map(coldChecksIn).find(Boolean);
  if (cold) startJob("warm-up", event, scope, cold);
  const viewpoint = { home: scope.machine.home, folder: realPath(event.cwd) };
  return judge(found, publishing.at(-1)?.publishes?.kind ?? "push", viewpoint);
}

async function checkRoot(
  root: string,
  line: LineSteps,
  turn: Turn,
  outer: TurnScope,
  found: Findings,
): Promise<void> {
  const scope = await scopeAt(root, outer);
  if (!scope) return;
  const look = await presentOf(scope.machine, root);
  const { store } = look;
  const rehearsal = await Rehearsal.begin(look, line);
  // Of a commit that is pushed and then proposed, the pull request holds all that the push does.
  const sent = new Map<string, Publication>();
  for (const step of line.steps) {
    const isHere = isKnown(step.cwd) && rootsOf([step.cwd])[0] === root;
    if (step.publishes && isHere) {
      for (const commit of await rehearsal.sent(step.publishes)) sent.set(commit, step.publishes);
    } else if (isHere || !step.git) await rehearsal.play(step);
  }

  const options: VerifyOptions & { deadline: number } = {
    deadline: Date.now() + CHECKS_END_MS - performance.now(),
    around: (check, judge) => orLate(judge(check), CHECKS_END_MS - performance.now(), LATE),
  };
  const epoch = epochOf(outer.session, turn.facts?.began);
  const onLive = (work: Work) => verifyNow(work, scope, epoch, options);
  for (const [commit, publication] of sent) {
    const known = await knownToRemote(store, publication);
    // On a first push every error would be new, so the turn answers for its own commits.
    const earlier = turn.facts && root === realPath(outer.project) ? turn.facts.head : store.head;
    if (known.length === 0 && earlier) known.push(earlier);
    const baseline = await baselineOf(store, commit, known);
    if (!baseline) continue;
    const committed = await workFrom(look, baseline, commit);
    const work = { ...committed, tooLarge: [...committed.tooLarge ?? [], ...rehearsal.tooLarge] };
    const absent = (await diffTrees(store, commit, look.now.tree))
      .flatMap(({ path, before }) => before ? [] : path);
    const unheld = [...absent, ...createdIn(root, turn)];
    found.leftOut.push(...await leftOutOf(store, baseline, commit, unheld));
    const verification = await verifyOtherTree(work, scope, options, onLive);
    found.verifications.push(withoutFixable(verification, rehearsal));
    found.leftOut.push(...besideErrors(verification, absent));
  }
}

function withoutFixable(verification: Verification, { mayFix }: Rehearsal): Verification {
  const problem = "finds errors that this line may fix before it commits";
  const runs = verification.runs.map((run) =>
    run.check.role === "lint" && run.errors.length > 0 && mayFix(run.check.tool)
      ? { ...run, errors: [], problem }
      : run
  );
  return { ...verification, runs };
}

function judge(found: Findings, kind: Publication["kind"], viewpoint: Viewpoint): Verdict[] {
  const { verifications, leftOut, problems } = found;
  const errors = findingsOf(verifications, viewpoint);
  const missing = [...Map.groupBy(leftOut, ({ path }) => path).values()].map(([first]) => first);
  if (errors.length + missing.length > 0) {
    const lines = missing.slice(0, MAX_LISTED).map(({ path, neededBy }) =>
      printable(`This ${kind} leaves out ${path}, which ${neededBy} needs.`)
    );
    if (errors.length > 0) {
      lines.push(`This ${kind} would publish ${count(errors.length, "new error")}:`);
      lines.push(listFindings(errors, MAX_LISTED));
    }
    const instead = missing.length > 0
      ? "Add and commit what is left out, then try again."
      : "Fix the cause and commit that, then try again.";
    const rule = missing.length > 0 ? "left-out" : "push-errors";
    return [{ kind: "ask", rule, text: lines.join("\n"), instead }];
  }
  const causes = [...problems.map((it) => `${it}.`), ...verifications.flatMap(problemsOf)];
  const text = `Clawback could not check this ${kind}: ${[...new Set(causes)].join(" ")}`;
  return causes.length > 0
    ? [{ kind: "warn", rule: "could-not-check", text: printable(text) }]
    : [];
}
