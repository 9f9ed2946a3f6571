// The project files whose commands the user has agreed to run, pinned to their contents.
import { readText, realPath, writeAtomic } from "../platform/files.ts";
import { asObject, type JsonObject, parseJson } from "../platform/json.ts";
import type { Machine } from "../platform/machine.ts";
import { basename, dirname, join } from "../platform/paths.ts";
import { stateHome } from "../state/home.ts";
import type { ConfigFile } from "./file.ts";

const FORMAT = 1;

const storeOf = (machine: Machine): string => join(stateHome(machine), "trusted.json");

/** By its folder: a link to a trusted file elsewhere would run the commands on other code. */
const keyOf = ({ path }: ConfigFile): string => join(realPath(dirname(path)), basename(path));

function trustedFiles(machine: Machine): JsonObject {
  const stored = asObject(parseJson(readText(storeOf(machine))));
  return stored.v === FORMAT ? asObject(stored.files) : {};
}

async function digestOf({ text }: ConfigFile): Promise<string> {
  const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(text));
  return [...new Uint8Array(digest)].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

export async function isTrusted(machine: Machine, file: ConfigFile): Promise<boolean> {
  return trustedFiles(machine)[keyOf(file)] === await digestOf(file);
}

export async function setTrust(machine: Machine, file: ConfigFile, trust: boolean): Promise<void> {
  const files = {
    ...trustedFiles(machine),
    [keyOf(file)]: trust ? await digestOf(file) : undefined,
  };
  writeAtomic(storeOf(machine), `${JSON.stringify({ v: FORMAT, files }, null, 2)}\n`);
}
