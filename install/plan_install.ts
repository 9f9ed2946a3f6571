import { isOurHandler } from "../src/hosts/setup/registration.ts";
import { realPath } from "../src/platform/files.ts";
import type { Machine } from "../src/platform/machine.ts";
import { dirname } from "../src/platform/paths.ts";
import { configFile } from "../src/state/home.ts";
import { describeClaimcheck } from "./claimcheck.ts";
import { checkFolder, checkHostFolder } from "./environment.ts";
import { Changes } from "./files/changes.ts";
import type { IsOurs } from "./hooks_file.ts";
import {
  hostChoices,
  type Manifest,
  manifestPath,
  type ProfileRecord,
  readManifest,
  writeManifest,
} from "./manifest.ts";
import { findNodeVersion, scriptFolders } from "./node_version.ts";
import { type Choices, planConfig, readGuards } from "./options.ts";
import type { FilePlan } from "./plan.ts";
import { createdFolders, isSameProfile, ProfileEditor } from "./profiles.ts";
import { copyPath, lastingProgram } from "./program.ts";
import { currentProfile, guidancePath, type HostSetup, TARGETS } from "./targets.ts";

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
  const node = findNodeVersion(current);
  const isOurs: IsOurs = (handler) =>
    isOurHandler(handler, [program.words, previous?.program ?? []]) || Boolean(node?.owns(handler));
  const editor = new ProfileEditor(machine, changes, isOurs);

  const guidance = choices.guidance ?? previous?.guidance ?? true;
  const known = editor.knownProfiles(previous?.profiles);
  const hooked = current.filter((profile) => editor.seemsRegistered(profile));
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
    !covered.includes(one.target) || editor.isRegistered(one)
  );
  if (program.source && hookedNow.length > 0) {
    changes.copy(copyPath(machine), "copy this program here", program.source);
  }
  planConfig(machine, changes, choices, node?.choices);
  for (const profile of hookedNow) editor.addHooks(profile, program.words);
  for (const profile of dropped) editor.removeHooks(profile);
  // CLAUDE.md and AGENTS.md are often one file under two names.
  const guided = guidance ? wanted.map((profile) => realPath(guidancePath(profile))) : [];
  for (const profile of [...wanted, ...dropped]) {
    if (guided.includes(realPath(guidancePath(profile)))) editor.addGuidance(profile);
    else editor.removeGuidance(profile, 1);
  }
  for (const file of node?.files ?? []) changes.remove(file, "remove the Node version's file");
  const movedAway = previous?.program[0] === copyPath(machine) && !program.source;
  if (movedAway) changes.remove(copyPath(machine), "remove the copy that is no longer used");
  record(manifest);

  const notes = [
    ...node ? [node.note] : [],
    ...editor.notes,
    ...current.flatMap(describeClaimcheck),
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
  editor: ProfileEditor,
  known: readonly ProfileRecord[],
  targets: readonly HostSetup[],
  guidance: boolean,
): { wanted: ProfileRecord[]; dropped: ProfileRecord[] } {
  const current = targets.map((target) => currentProfile(target, editor.machine));
  const earlier = known.filter((record) =>
    targets.includes(record.target) && !current.some((one) => isSameProfile(record, one)) &&
    editor.isRegistered(record)
  );
  const wanted = [...current, ...earlier].map((one) => editor.recordOf(one, known, guidance));
  const dropped = known.filter((record) => !wanted.some((one) => isSameProfile(one, record)));
  return { wanted, dropped };
}
