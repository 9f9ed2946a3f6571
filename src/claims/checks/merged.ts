import { asObject, asString, parseJson } from "../../platform/json.ts";
import { findProgram, run } from "../../platform/process.ts";
import { inline } from "../wording.ts";
import type { StopEvidence } from "../evidence.ts";
import { type ClaimOf, CouldNotCheck, type Fact } from "./check.ts";

const TIMEOUT_MS = 3000;
const UNATTENDED = { GH_PROMPT_DISABLED: "1", GH_NO_UPDATE_NOTIFIER: "1" };
const COLOURLESS = { NO_COLOR: "1", CLICOLOR_FORCE: "0" };
/** Another host's address is never asked: the message would choose where `gh` connects. */
const GITHUB_URL = /^https:\/\/github\.com\/[\w.-]+\/[\w.-]+\/pull\/\d+$/;

export async function merged(claim: ClaimOf<"merged">, evidence: StopEvidence): Promise<Fact> {
  const { pullRequest, url } = claim;
  if (url && !GITHUB_URL.test(url)) return undefined;
  const gh = findProgram("gh", evidence.machine);
  if (!gh) throw new CouldNotCheck("gh is not on PATH.");
  const result = await run(gh, ["pr", "view", url ?? String(pullRequest), "--json", "state"], {
    cwd: evidence.event.cwd,
    timeoutMs: TIMEOUT_MS,
    env: { ...UNATTENDED, ...COLOURLESS },
  });
  if (result.kind !== "exited") throw new CouldNotCheck(`gh ${result.problem}.`);
  if (result.code !== 0) {
    throw new CouldNotCheck(`gh failed: ${inline(result.stderr) || `exit code ${result.code}.`}`);
  }
  const state = asString(asObject(parseJson(result.stdout)).state) ?? result.stdout.trim();
  if (state === "OPEN") return `GitHub says that pull request #${pullRequest} is still open.`;
  return state === "CLOSED"
    ? `GitHub says that pull request #${pullRequest} was closed, not merged.`
    : undefined;
}
