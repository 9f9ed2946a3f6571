import { showOnDesktop, terminalAlert, writeToHostTerminal } from "../src/platform/notify.ts";
import { basename } from "../src/platform/paths.ts";
import { clip, printable } from "../src/platform/text.ts";
import type { Hook } from "./hook.ts";

const NEEDS = { permission: "needs your permission", input: "is waiting for you" };

export const hook: Hook<"attention" | "stop"> = async (
  event,
  { host, machine, project, blocked },
) => {
  if (event.kind === "stop" && (host.announcesIdle || blocked)) return [];
  const audience = await host.audience(machine, event);
  if (audience === "nobody" || machine.env("CI")) return [];

  // Fixed wording: nothing that the agent wrote is shown.
  const notice = {
    title: `${host.title} in ${printable(clip(basename(project) || project, 60))}`,
    body: `The agent ${NEEDS[event.kind === "stop" ? "input" : event.need]}.`,
  };
  if (await showOnDesktop(notice, machine)) return [];
  const text = terminalAlert(notice);
  if (audience === "terminal-by-reply") return [{ kind: "terminal", rule: "alert", text }];
  writeToHostTerminal(text);
  return [];
};
