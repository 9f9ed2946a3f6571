import { briefing } from "../src/context/briefing.ts";
import { CONTEXT_LIMIT_BYTES } from "../src/hosts/host.ts";
import type { Hook } from "./hook.ts";

export const hook: Hook<"session-start"> = async ({ cwd }, { project }) => {
  const text = await briefing(project, cwd, CONTEXT_LIMIT_BYTES);
  return text ? [{ kind: "advise", rule: "context", text }] : [];
};
