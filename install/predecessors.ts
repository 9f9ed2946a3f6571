// What install says about the tools that Clawback takes over from.
import { asString, asStrings } from "../src/platform/json.ts";
import type { HookEntry } from "./hooks_file.ts";
import type { NodeVersion } from "./node_version.ts";

export function describeMove(node: NodeVersion | undefined): string[] {
  if (!node) return [];
  const rest = node.files.length > 0
    ? ""
    : " Its manifest is missing, so its scripts are left in the hooks folder.";
  return [`This replaces the Node version of Clawback, and carries its options over.${rest}`];
}

export function describeClaimcheck(path: string, entries: readonly HookEntry[]): string[] {
  if (!entries.some(isClaimcheck)) return [];
  return [
    `The claimcheck hook in ${path} is now redundant: Clawback checks claims itself. ` +
    "It is left in place, for you to remove.",
  ];
}

function isClaimcheck({ handler }: HookEntry): boolean {
  const line = [asString(handler.command), ...asStrings(handler.args)].join(" ");
  return /(^|[\s"'/\\])claimcheck($|[\s"'/\\.@])/i.test(line);
}
