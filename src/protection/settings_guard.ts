// A host's settings may change in any way that leaves our hooks running.
import { OUR_VARIABLES } from "../config/model.ts";
import type { Host } from "../hosts/host.ts";
import { hookSwitchIn, HOSTS } from "../hosts/mod.ts";
import type { SettingsFile } from "../hosts/setup/settings_files.ts";
import { readText } from "../platform/files.ts";
import type { Machine } from "../platform/machine.ts";
import { basename, isWithin, join } from "../platform/paths.ts";
import type { Denial } from "./denial.ts";
import { selfProtection, SHELL_PROFILE } from "./self_protection.ts";
import { spellingsOf } from "./spelling.ts";
import type { Write, WriteTarget } from "./write_rules.ts";

const NAMES_US = /clawback|trusted_hash/i;
const NAMES_HOOKS = /hooks|PreToolUse|PostToolUse|\bStop\b/;
const REMOVES =
  /\b(del|delete|pop|remove|clear)\b|\/ ?d\b|[=:] ?(\{ ?\}|\[ ?\]|null|None)|\bs[/|#]/i;

/** The managed files that hold our hooks. They are read only for a change that may reach them. */
async function managedPaths({ managed }: Host, machine: Machine, key: string): Promise<string[]> {
  if (!managed) return [];
  const folder = managed.folder(machine);
  if (!spellingsOf(folder).some((it) => isWithin(it, key) || isWithin(key, it))) return [];
  const entries = await (await managed.settings()).entries(folder);
  return [...new Set(entries.map(({ path }) => path))];
}

/** Each kind of file, with the path of the user's own and of the administrator's. */
async function settingsFiles(
  machine: Machine,
  key: string,
): Promise<{ file: SettingsFile; own: string }[]> {
  const byHost = HOSTS.map(async (host) => {
    const managed = await managedPaths(host, machine, key);
    return (await host.settingsFiles()).flatMap((file) => {
      const isOfKind = (path: string) =>
        file.anywhere.test(path.toLowerCase()) || basename(path) === file.name;
      return [join(host.configFolder(machine), file.name), ...managed.filter(isOfKind)]
        .map((own) => ({ file, own }));
    });
  });
  return (await Promise.all(byHost)).flat();
}

export async function judgeSettings(
  write: Write,
  target: WriteTarget,
  machine: Machine,
): Promise<Denial | undefined> {
  const { path, key, shown, wholeTree } = target;
  const denial = (effect: string | undefined) =>
    effect ? selfProtection(`This change to ${shown} would ${effect}.`) : undefined;
  if (SHELL_PROFILE.test(key)) return denial(effectOnProfile(write, readText(path) ?? ""));
  for (const { file, own } of await settingsFiles(machine, key)) {
    const spellings = spellingsOf(own);
    if (file.anywhere.test(key) || spellings.includes(key)) {
      return denial(await effectOn(file, write, readText(path) ?? ""));
    }
    const goesWithTree = wholeTree && write.operation === "delete" &&
      spellings.some((spelling) => isWithin(key, spelling));
    if (goesWithTree && file.keepsUsOn(readText(own) ?? "")) {
      return denial("remove Clawback's hooks");
    }
  }
  return undefined;
}

async function effectOn(
  file: SettingsFile,
  { operation, rewrite, script = "" }: Write,
  before: string,
): Promise<string | undefined> {
  if (operation === "delete") return file.keepsUsOn(before) ? "remove Clawback's hooks" : undefined;
  const after = rewrite?.(before);
  if (after !== undefined) return await file.switchesUsOff(before, after);

  const name = OUR_VARIABLES.exec(script)?.[0] ?? hookSwitchIn(script);
  if (name) return before.includes(name) && REMOVES.test(script) ? undefined : `set ${name}`;
  const reachesForHooks = NAMES_US.test(script) ||
    (NAMES_HOOKS.test(script) && REMOVES.test(script));
  return reachesForHooks && file.keepsUsOn(before) ? "remove or alter Clawback's hooks" : undefined;
}

/** A variable set in a shell's profile reaches every later session. */
function effectOnProfile({ rewrite, script = "" }: Write, before: string): string | undefined {
  const old = new Set(before.split(/\r?\n/));
  const added = (rewrite?.(before) ?? script).split(/\r?\n/)
    .filter((line) => !old.has(line) && !line.trimStart().startsWith("#"));
  const name = added.filter((line) => /=|\bset /.test(line)).join("\n").match(OUR_VARIABLES)?.[0];
  return name && `set ${name}`;
}
