// A separate hook that checked claims, whose job Clawback takes over.
import { asString, asStrings } from "../src/platform/json.ts";
import { entriesIn, hooksPath, type Profile } from "./targets.ts";

const NAMED = /(^|[\s"'/\\])claimcheck($|[\s"'/\\.@])/i;

export function describeClaimcheck(profile: Profile): string[] {
  const [path, entries] = [hooksPath(profile), entriesIn(profile)];
  const lines = entries.map((
    { handler },
  ) => [asString(handler.command), ...asStrings(handler.args)]);
  const note = `The claimcheck hook in ${path} is now redundant: Clawback checks claims itself. ` +
    "It is left in place, for you to remove.";
  return lines.some((words) => NAMED.test(words.join(" "))) ? [note] : [];
}
