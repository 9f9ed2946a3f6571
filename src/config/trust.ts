// What the user has agreed to in each project: the settings of its file that loosen or run
// something, and running its tests with no sandbox.
import { readObject, realPath, writeAtomic } from "../platform/files.ts";
import { asArray, asObject, type JsonObject } from "../platform/json.ts";
import type { Machine } from "../platform/machine.ts";
import { basename, dirname, join } from "../platform/paths.ts";
import { inMainWorktree, repositoryRoot } from "../platform/repository.ts";
import { sha256 } from "../platform/text.ts";
import { stateHome } from "../state/home.ts";
import type { ConfigFile } from "./file.ts";
import { DEFAULT_CONFIG, type Level, LEVELS } from "./model.ts";
import { loosens, type Setting } from "./setting.ts";

const FORMAT = 1;
const NEEDS_TRUST = /^(extraChecks|customStack|timeouts\.)/;
/** These send data somewhere, decide what is kept of it, or are about the user's machine. */
const USER_ONLY = /^(background|caches|undo|journal|webhook|checks\.merged)/;

/**
 * - `settings`: by file, the settings that were trusted, a list's items one by one.
 * - `tests`: the projects whose tests may run with no sandbox.
 * - `files`: by file, its SHA-256. Release 0.1.0 wrote these, and they cover its checks alone.
 */
type Section = "settings" | "tests" | "files";
type Item = readonly [key: string, value: unknown];

export const isUserOnly = ({ key }: Setting): boolean => USER_ONLY.test(key);

export function needsTrust(setting: Setting): boolean {
  if (isUserOnly(setting) || (Array.isArray(setting.value) && setting.value.length === 0)) {
    return false;
  }
  return NEEDS_TRUST.test(setting.key) || loosens(setting, DEFAULT_CONFIG);
}

const storeOf = (machine: Machine): string => join(stateHome(machine), "trusted.json");

function readStore(machine: Machine): JsonObject {
  const stored = readObject(storeOf(machine));
  return stored.v === FORMAT ? stored : {};
}

const entryOf = (machine: Machine, section: Section, key: string): unknown =>
  asObject(readStore(machine)[section])[key];

function setEntry(machine: Machine, section: Section, key: string, value: unknown): void {
  const stored = readStore(machine);
  const updated = { v: FORMAT, files: {}, ...stored };
  const entries = { ...asObject(stored[section]), [key]: value };
  writeAtomic(storeOf(machine), `${JSON.stringify({ ...updated, [section]: entries }, null, 2)}\n`);
}

/** By its folder: a link to a trusted file elsewhere would run the commands on other code. */
const placeOf = ({ path }: ConfigFile): string => join(realPath(dirname(path)), basename(path));

const itemsOf = ({ settings }: ConfigFile): Item[] =>
  settings.filter(needsTrust).flatMap(({ key, value }) =>
    [value].flat().map((item): Item => [key, item])
  );

/** Whether all in the file that needs trust has it. A level that has been raised since still has. */
export function isTrusted(machine: Machine, file: ConfigFile): boolean {
  const stored = asArray(entryOf(machine, "settings", inMainWorktree(placeOf(file)))).map(asArray);
  const trusted = new Set(stored.map((item) => JSON.stringify(item)));
  const looserThan = (value: unknown) =>
    LEVELS.slice(0, Math.max(0, LEVELS.indexOf(value as Level)));
  return !file.damaged &&
    itemsOf(file).every(([key, value]) =>
      [value, ...looserThan(value)].some((each) => trusted.has(JSON.stringify([key, each])))
    );
}

export async function hasTrustedChecks(machine: Machine, file: ConfigFile): Promise<boolean> {
  const stored = entryOf(machine, "files", placeOf(file));
  return Boolean(stored) && stored === await sha256(file.text);
}

export function setTrust(machine: Machine, file: ConfigFile, trust: boolean): void {
  setEntry(machine, "settings", inMainWorktree(placeOf(file)), trust ? itemsOf(file) : undefined);
  setEntry(machine, "files", placeOf(file), undefined);
}

function projectAt(folder: string): string {
  const real = realPath(folder);
  return inMainWorktree(repositoryRoot(real) ?? real);
}

export function trustsTests(machine: Machine, folder: string): boolean {
  return entryOf(machine, "tests", projectAt(folder)) === true;
}

export function setTrustInTests(machine: Machine, folder: string, trust: boolean): void {
  setEntry(machine, "tests", projectAt(folder), trust || undefined);
}
