// What becomes of a call that hooks have questions about: the host's dialog, a code, or a grant.
import type { EventOf, Reply, ToolCall } from "../hosts/event.ts";
import { commandLine } from "../hosts/setup/quoting.ts";
import { entryFor } from "../journal/describe.ts";
import type { Asking, Ruling } from "../journal/entry.ts";
import { readText, realPath } from "../platform/files.ts";
import type { Machine } from "../platform/machine.ts";
import { findProgram } from "../platform/process.ts";
import { sha256 } from "../platform/text.ts";
import { type Session, sessionOf } from "../state/session.ts";
import { wasCommandRunning } from "../turn/mod.ts";
import { noteDialog } from "./dialogs.ts";
import { type Grant, grantsFor, pose, spend } from "./grants.ts";

export interface Circumstances {
  readonly machine: Machine;
  readonly host: { readonly name: string };
  readonly session: Session;
  readonly project: string;
  /** Whether the host would put a question to a person. */
  readonly hasDialog?: boolean;
}

export interface Settlement extends Asking {
  readonly reply?: Reply;
}

type Before = EventOf<"before-tool">;

/** Uses nothing up, since a later hook may still deny the call. */
export async function mayGoAhead(
  event: Before,
  questions: readonly Ruling[],
  here: Circumstances,
): Promise<boolean> {
  return here.hasDialog ||
    grantsFor(here.machine, await digestOf(event, here), rulesOf(questions))
      .some((each) => isUsers(each, here.machine));
}

export async function settle(
  event: Before,
  questions: readonly Ruling[],
  here: Circumstances,
): Promise<Settlement> {
  const { machine, session } = here;
  const rules = rulesOf(questions);
  const action = await digestOf(event, here);
  const used = grantsFor(machine, action, rules).find((each) =>
    spend(machine, each) && isUsers(each, machine)
  );
  if (used) return { answers: [{ call: used.call, rules, answer: "code" }] };

  const told = (lead: string, rest: (question: Ruling) => string = () => "") =>
    questions.map((each) => `${lead} (${each.rule}): ${each.text}${rest(each)}`).join("\n\n");
  if (here.hasDialog) {
    noteDialog(session, event.call.id, rules, event.agentId);
    return { asked: "dialog", reply: { ask: told("Clawback asks") } };
  }
  const denial = told("Clawback denied this", ({ instead }) => instead ? ` ${instead}` : "");
  const code = codeFor(event, action, questions, here);
  if (!code) {
    return {
      asked: "code",
      reply: { block: `${denial} If it is really needed, ask the user to do it.` },
    };
  }
  const allow = `${programName(machine)} allow ${code}`;
  const block =
    `${denial}\nIf it is really needed, ask the user to run the line below, which only they may do. ` +
    `Exactly this call then goes through once.\n${allow}`;
  const warn =
    `${told("Clawback stopped a call")}\nTo let it through once, run this in a terminal, ` +
    `or at the agent's prompt after a "!":\n${allow}`;
  return { asked: "code", reply: { block, warn } };
}

const rulesOf = (
  questions: readonly Ruling[],
): string[] => [...new Set(questions.map(({ rule }) => rule))];

/** The guard cannot see into every script, so a grant given while one ran may be the agent's own. */
function isUsers(
  { isFromTerminal, host, session, askedAt, grantedAt }: Grant,
  machine: Machine,
): boolean {
  return isFromTerminal ||
    !wasCommandRunning(sessionOf(machine, host, session), askedAt, grantedAt);
}

/** Undefined when there is nowhere to keep the question. */
function codeFor(
  event: Before,
  action: string,
  rulings: readonly Ruling[],
  { machine, host, project }: Circumstances,
): string | undefined {
  const { tool, call = "", command, paths = [], verdicts = [] } = entryFor({
    host: host.name,
    project,
    event,
    rulings,
    errors: [],
  });
  try {
    return pose(machine, {
      action,
      host: host.name,
      session: event.sessionId,
      call,
      cwd: event.cwd,
      subject: command ?? `${tool} ${paths.join(", ")}`,
      stakes: verdicts.map(({ rule, text }) => ({ rule, text })),
    }).code;
  } catch {
    return undefined;
  }
}

const digestOf = ({ call, cwd }: Before, { project }: Circumstances): Promise<string> =>
  sha256(JSON.stringify([realPath(project), realPath(cwd), essenceOf(call)]));

/** Without what a model words anew at each try, such as a command's description. */
function essenceOf({ tool, action }: ToolCall): unknown {
  if (action.kind === "other") return tool;
  if (action.kind === "read") return action;
  if (action.kind === "command") return [action.shell, action.text];
  return action.changes.map(({ path, operation, rewrite, script }) => [
    realPath(path),
    operation,
    rewrite?.(readText(path) ?? "") ?? script,
  ]);
}

function programName(machine: Machine): string {
  const { program, os } = machine;
  if (!program || !/\/clawback(\.exe)?$/.test(program) || findProgram("clawback", machine)) {
    return "clawback";
  }
  return commandLine([program], os === "windows" ? "bash-or-powershell" : "posix");
}
