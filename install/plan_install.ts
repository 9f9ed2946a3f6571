import { configSchema } from "../src/config/schema.ts";
import { isOurHandler } from "../src/hosts/registration.ts";
import { readText, realPath } from "../src/platform/files.ts";
import { asString, asStrings } from "../src/platform/json.ts";
import type { Machine } from "../src/platform/machine.ts";
import { dirname, join } from "../src/platform/paths.ts";
import { configFile, stateHome } from "../src/state/home.ts";
import { Changes } from "./files/changes.ts";
import { entriesOf, type Entry, type IsOurs } from "./hooks_file.ts";
import { claudeTarget } from "./hosts/claude.ts";
import { codexTarget } from "./hosts/codex.ts";
import { currentProfile, guidancePath, hooksPath, type Profile } from "./hosts/target.ts";
import { type Manifest, manifestPath, readManifest, writeManifest } from "./manifest.ts";
import { findNodeVersion, type NodeVersion, scriptFolders } from "./node_version.ts";
import {
  type Choices,
  describeGuard,
  GUARD_NAMES,
  readGuard,
  SCHEMA_FILE,
  writeGuard,
} from "./options.ts";
import type { Plan } from "./plan.ts";
import {
  addGuidanceTo,
  addHooks,
  createdFolders,
  type Editor,
  isRegistered,
  isSameProfile,
  knownProfiles,
  recordOf,
  removeGuidanceFrom,
  removeHooks,
} from "./profiles.ts";
import { copyPath, lastingProgram } from "./program.ts";

export interface InstallPlan extends Plan {
  readonly manifest: Manifest;
}

/** Reads, and writes nothing. `self` is the command that starts this program. */
export function planInstall(
  machine: Machine,
  self: readonly string[],
  choices: Choices,
): InstallPlan {
  const changes = new Changes();
  const path = manifestPath(machine);
  const previous = changes.read(path, (text) => readManifest(text, path));
  const program = lastingProgram(self, machine);
  const [claude, codex] = [claudeTarget, codexTarget].map((one) => currentProfile(one, machine));
  const node = findNodeVersion(filesOf(claude), filesOf(codex));
  const isOurs: IsOurs = (handler) =>
    isOurHandler(handler, [program.words, previous?.program ?? []]) || Boolean(node?.owns(handler));
  const editor: Editor = { machine, changes, isOurs, notes: [] };

  const hasCodexHooks = filesOf(codex).entries.some(({ handler }) => isOurs(handler));
  const withCodex = choices.codex ?? (node?.choices.codex || (previous?.codex ?? hasCodexHooks));
  const guidance = choices.guidance ?? previous?.guidance ?? true;
  const known = knownProfiles(machine, previous);
  if (hasCodexHooks && !known.some((record) => isSameProfile(record, codex))) {
    known.push({ ...codex, created: [], empties: {} });
  }
  // A profile from an earlier run stays registered, and follows the program when that moves.
  const others = known.filter((record) =>
    ![claude, codex].some((profile) => isSameProfile(record, profile)) &&
    isRegistered(editor, record)
  );
  const wanted = [claude, codex, ...others]
    .filter(({ target }) => withCodex || target !== codexTarget)
    .map((profile) =>
      recordOf(editor, profile, known.find((record) => isSameProfile(record, profile)), guidance)
    );
  const dropped = known.filter((record) => !wanted.some((one) => isSameProfile(one, record)));
  const manifest = { program: program.words, codex: withCodex, guidance, profiles: wanted };
  const record = (stored: Manifest) =>
    changes.edit(path, "record what was done", () => writeManifest(stored));

  // The record comes first, so that whatever a killed run did can be finished or undone.
  record({ ...manifest, profiles: [...wanted, ...dropped] });
  if (program.source) changes.copy(copyPath(machine), "copy this program here", program.source);
  planConfig(editor, choices, node);
  for (const profile of wanted) addHooks(editor, profile, program.words);
  for (const profile of dropped) removeHooks(editor, profile);
  // CLAUDE.md and AGENTS.md are often one file under two names.
  const guided = guidance ? wanted.map((profile) => realPath(guidancePath(profile))) : [];
  for (const profile of [...wanted, ...dropped]) {
    if (guided.includes(realPath(guidancePath(profile)))) addGuidanceTo(editor, profile);
    else removeGuidanceFrom(editor, profile, 1);
  }
  for (const file of node?.files ?? []) changes.remove(file, "remove the Node version's file");
  const movedAway = previous?.program[0] === copyPath(machine) && !program.source;
  if (movedAway) changes.remove(copyPath(machine), "remove the copy that is no longer used");
  record(manifest);

  if (node) editor.notes.push(describeMove(node));
  for (const profile of [claude, codex].filter((one) => filesOf(one).entries.some(isClaimcheck))) {
    editor.notes.push(
      `The claimcheck hook in ${hooksPath(profile)} is now redundant: Clawback checks claims ` +
        "itself. It is left in place, for you to remove.",
    );
  }
  const nodeFolders = [claude, codex].flatMap(scriptFolders);
  for (const folder of nodeFolders) changes.visit(folder);
  const spareFolders = [
    ...createdFolders(dropped),
    ...node ? nodeFolders : [],
    dirname(copyPath(machine)),
  ];
  return { changes, notes: editor.notes, spareFolders, manifest };
}

/** A broken file shows no entries here. It is refused if it comes to be edited. */
function filesOf(profile: Profile): { folder: string; entries: Entry[] } {
  try {
    return { folder: profile.folder, entries: entriesOf(readText(hooksPath(profile))) };
  } catch {
    return { folder: profile.folder, entries: [] };
  }
}

function planConfig({ machine, changes }: Editor, choices: Choices, node?: NodeVersion): void {
  const schema = `${JSON.stringify(configSchema(), null, 2)}\n`;
  changes.edit(
    join(stateHome(machine), SCHEMA_FILE),
    "describe the config to editors",
    () => schema,
  );
  const path = configFile(machine);
  for (const name of GUARD_NAMES) {
    const isCarried = node?.choices[name] &&
      changes.read(path, (text) => readGuard(text, name)) === undefined;
    const on = choices[name] ?? (isCarried || undefined);
    if (on !== undefined) {
      changes.edit(path, describeGuard(name, on), (text) => writeGuard(text, name, on));
    }
  }
}

function describeMove({ files }: NodeVersion): string {
  const rest = files.length > 0
    ? ""
    : " Its manifest is missing, so its scripts are left in the hooks folder.";
  return `This replaces the Node version of Clawback, and carries its options over.${rest}`;
}

function isClaimcheck({ handler }: Entry): boolean {
  const line = [asString(handler.command), ...asStrings(handler.args)].join(" ");
  return /(^|[\s"'/\\])claimcheck($|[\s"'/\\.@])/i.test(line);
}
