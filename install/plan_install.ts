import { configSchema } from "../src/config/schema.ts";
import { isOurHandler } from "../src/hosts/setup/registration.ts";
import { readText, realPath } from "../src/platform/files.ts";
import type { Machine } from "../src/platform/machine.ts";
import { dirname, join } from "../src/platform/paths.ts";
import { configFile, stateHome } from "../src/state/home.ts";
import { describeClaimcheck } from "./claimcheck.ts";
import { checkFolder, checkHostFolder } from "./environment.ts";
import { Changes } from "./files/changes.ts";
import { entriesOf, type IsOurs } from "./hooks_file.ts";
import {
  currentProfile,
  guidancePath,
  hooksPath,
  type HostSetup,
  type Profile,
  TARGETS,
} from "./targets.ts";
import {
  hostChoices,
  type Manifest,
  manifestPath,
  type ProfileRecord,
  readManifest,
  writeManifest,
} from "./manifest.ts";
import {
  findNodeVersion,
  type HostFiles,
  type NodeVersion,
  scriptFolders,
} from "./node_version.ts";
import {
  type Choices,
  describeGuard,
  GUARD_NAMES,
  readGuard,
  readGuards,
  SCHEMA_FILE,
  writeGuard,
} from "./options.ts";
import type { FilePlan } from "./plan.ts";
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

export interface InstallPlan extends FilePlan {
  readonly manifest: Manifest;
  /** How each option stands afterwards. */
  readonly options: Choices;
}

/**
 * Reads, and writes nothing. `self` is the command that starts this program. The hosts in `covered`
 * have managed hooks, so they get no new ones, and those that they have stay as Codex trusted them.
 */
export function planInstall(
  machine: Machine,
  self: readonly string[],
  choices: Choices,
  covered: readonly HostSetup[] = [],
): InstallPlan {
  checkFolder(machine, "CLAWBACK_HOME");
  const changes = new Changes();
  const path = manifestPath(machine);
  const previous = changes.read(path, (text) => readManifest(text, path));
  const program = lastingProgram(self, machine);
  const current = TARGETS.map((target) => currentProfile(target, machine));
  const files = new Map(current.map((profile) => [profile.target.host.name, filesOf(profile)]));
  const node = findNodeVersion(files);
  const isOurs: IsOurs = (handler) =>
    isOurHandler(handler, [program.words, previous?.program ?? []]) || Boolean(node?.owns(handler));
  const editor: Editor = { machine, changes, isOurs, notes: [] };

  const guidance = choices.guidance ?? previous?.guidance ?? true;
  const known = knownProfiles(machine, previous);
  const hooked = current.filter(({ target }) =>
    files.get(target.host.name)?.entries.some(({ handler }) => isOurs(handler))
  );
  const unknown = hooked.filter((one) => !known.some((record) => isSameProfile(record, one)));
  known.push(...unknown.map((profile) => ({ ...profile, created: [], empties: {} })));
  const guarded = previous?.targets ?? hooked.map(({ target }) => target);
  const targets = TARGETS.filter((target) => {
    const { name } = target.host;
    return !target.isOptional ||
      (choices[name] ?? (node?.choices[name] || guarded.includes(target)));
  });
  for (const target of targets) checkHostFolder(machine, target);
  const { wanted, dropped } = chooseProfiles(editor, known, targets, guidance);
  const manifest = { program: program.words, targets, guidance, profiles: wanted };
  const record = (stored: Manifest) =>
    changes.edit(path, "record what was done", () => writeManifest(stored));

  // The record comes first, so that whatever a killed run did can be finished or undone.
  record({ ...manifest, profiles: [...wanted, ...dropped] });
  const hookedNow = wanted.filter((one) =>
    !covered.includes(one.target) || isRegistered(editor, one)
  );
  if (program.source && hookedNow.length > 0) {
    changes.copy(copyPath(machine), "copy this program here", program.source);
  }
  planConfig(editor, choices, node);
  for (const profile of hookedNow) addHooks(editor, profile, program.words);
  for (const profile of dropped) removeHooks(editor, profile);
  planGuidance(editor, [...wanted, ...dropped], guidance ? wanted : []);
  for (const file of node?.files ?? []) changes.remove(file, "remove the Node version's file");
  const movedAway = previous?.program[0] === copyPath(machine) && !program.source;
  if (movedAway) changes.remove(copyPath(machine), "remove the copy that is no longer used");
  record(manifest);

  const notes = [
    ...node ? [node.note] : [],
    ...editor.notes,
    ...current.flatMap((profile) =>
      describeClaimcheck(hooksPath(profile), filesOf(profile).entries)
    ),
  ];
  const nodeFolders = current.flatMap(scriptFolders);
  for (const folder of nodeFolders) changes.visit(folder);
  const spareFolders = [
    ...createdFolders(dropped),
    ...node ? nodeFolders : [],
    dirname(copyPath(machine)),
  ];
  const options = {
    ...changes.read(configFile(machine), readGuards),
    ...hostChoices(targets),
    guidance,
  };
  return { changes, notes, spareFolders, manifest, options };
}

/** A profile from an earlier run stays registered, and follows the program when that moves. */
function chooseProfiles(
  editor: Editor,
  known: readonly ProfileRecord[],
  targets: readonly HostSetup[],
  guidance: boolean,
): { wanted: ProfileRecord[]; dropped: ProfileRecord[] } {
  const current = targets.map((target) => currentProfile(target, editor.machine));
  const earlier = known.filter((record) =>
    targets.includes(record.target) && !current.some((one) => isSameProfile(record, one)) &&
    isRegistered(editor, record)
  );
  const wanted = [...current, ...earlier].map((profile) =>
    recordOf(editor, profile, known.find((record) => isSameProfile(record, profile)), guidance)
  );
  const dropped = known.filter((record) => !wanted.some((one) => isSameProfile(one, record)));
  return { wanted, dropped };
}

/** CLAUDE.md and AGENTS.md are often one file under two names. */
function planGuidance(
  editor: Editor,
  all: readonly ProfileRecord[],
  guided: readonly Profile[],
): void {
  const files = guided.map((profile) => realPath(guidancePath(profile)));
  for (const profile of all) {
    if (files.includes(realPath(guidancePath(profile)))) addGuidanceTo(editor, profile);
    else removeGuidanceFrom(editor, profile, 1);
  }
}

/** A broken file shows no entries here. It is refused if it comes to be edited. */
function filesOf(profile: Profile): HostFiles {
  try {
    return { folder: profile.folder, entries: entriesOf(readText(hooksPath(profile))) };
  } catch {
    return { folder: profile.folder, entries: [] };
  }
}

function planConfig({ machine, changes }: Editor, choices: Choices, node?: NodeVersion): void {
  const schemaFile = join(stateHome(machine), SCHEMA_FILE);
  const schema = `${JSON.stringify(configSchema(), null, 2)}\n`;
  changes.edit(schemaFile, "describe the config to editors", () => schema);
  const path = configFile(machine);
  for (const name of GUARD_NAMES) {
    const isCarried = node?.choices[name] &&
      changes.read(path, (text) => readGuard(text, name)) === undefined;
    const on = choices[name] ?? (isCarried || undefined);
    if (on === undefined) continue;
    changes.edit(path, describeGuard(name, on), (text) => writeGuard(text, name, on));
  }
}
