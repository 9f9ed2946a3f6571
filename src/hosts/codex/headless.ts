import { asObject, asString, parseJson } from "../../platform/json.ts";
import { lineBatches } from "../../platform/lines.ts";

/** Only the rollout's first row tells `codex exec` from a person's session. */
export function isHeadless(transcript: string | undefined): boolean {
  if (!transcript) return true; // `codex exec --ephemeral`
  for (const { lines } of lineBatches(transcript)) {
    const session = asObject(asObject(parseJson(lines[0])).payload);
    return session.source === "exec" || session.source === "mcp" ||
      /exec|sdk/.test(asString(session.originator) ?? "");
  }
  return false;
}
