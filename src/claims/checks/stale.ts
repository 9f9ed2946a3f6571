import { gitOutput } from "../../platform/git.ts";
import { count } from "../../platform/text.ts";
import { isSource, type TestStanding } from "../../session/mod.ts";
import { inline } from "../wording.ts";
import type { Fact } from "./check.ts";

const MAX_PATHS = 100;

/** Git is asked from `head`, the turn's start, since a change may have been committed. */
export async function staleness(standing: TestStanding, head: string = "HEAD"): Promise<Fact> {
  if (standing.kind !== "passed") return undefined;
  const { root, edited, disturbed, command } = standing;
  const patterns = disturbed.filter(Boolean).slice(0, MAX_PATHS).map((path) => `:(glob)${path}`);
  if (edited.length > 0 || patterns.length === 0) return describeEdits(edited, command);
  const args = ["diff", "--name-only", "--no-renames", "-z", head, "--", ...patterns];
  const changed = (await gitOutput(root, args) ?? "").split("\0");
  return describeEdits(changed.filter((path) => path && isSource(`/${path}`)), command);
}

export function describeEdits(files: readonly string[], command: string): Fact {
  if (files.length === 0) return undefined;
  const subject = files.length > 2
    ? `${inline(files[0])} and ${count(files.length - 1, "other file")} were`
    : `${files.map((file) => inline(file)).join(" and ")} ${files.length > 1 ? "were" : "was"}`;
  return `${subject} edited after the last test run, \`${inline(command)}\`.`;
}
