// The agent cannot switch Clawback off by changing its config, state or binary.
import { PROJECT_FILE } from "../config/model.ts";
import { exists } from "../platform/files.ts";
import { basename, dirname, isWithin } from "../platform/paths.ts";
import { stateHome, stopsFolder } from "../state/home.ts";
import type { Denial } from "./denial.ts";
import type { Scope } from "./scope.ts";
import { canonical, spellingsOf } from "./spelling.ts";
import type { WriteTarget } from "./write_rules.ts";

export function selfProtection(harm: string): Denial {
  return {
    rule: "self-protection",
    harm,
    instead: "Only the user changes how Clawback runs: tell them what is in your way.",
  };
}

export function judgeOwnFiles(target: WriteTarget, scope: Scope): Denial | undefined {
  const { machine, project } = scope;
  const { key, shown, wholeTree } = target;
  const reaches = (path: string): boolean =>
    spellingsOf(path).some((own) =>
      isWithin(own, key) || (wholeTree && isWithin(key, own) && exists(path))
    );
  const state = stateHome(machine);
  // The state folder may be a general one, with the project inside it.
  const isProjects = isWithin(state, project) && isWithin(canonical(project), key);
  const isStopRecord = key.endsWith(".jsonl") && /^\d{4}-/.test(basename(key)) &&
    spellingsOf(stopsFolder(machine)).includes(dirname(key));
  const isConfig = basename(key) === PROJECT_FILE || reaches(machine.policyFile);
  if (isConfig || isStopRecord || (!isProjects && reaches(state))) {
    return selfProtection(`${shown} holds Clawback's config or records.`);
  }
  const { program } = machine;
  if (program && /^clawback/i.test(basename(program)) && reaches(program)) {
    return selfProtection(`${shown} holds Clawback's program, and without it no hook runs.`);
  }
  return undefined;
}

export const SHELL_PROFILE =
  /\/(\.(bash|zsh|ksh)rc|\.(bash_|z)?(profile|login)|\.bash_aliases|\.zshenv|config\.fish|(fish\/conf|environment|\.bashrc)\.d\/[^/]{1,80}|[\w.]{0,40}profile\.ps1|etc\/(environment|profile|profile\.d\/[^/]{1,80}))$/;

/** A cheap first look, so that most edits never load the code that reads settings. */
export function mayBeSettings({ key, wholeTree }: WriteTarget): boolean {
  return wholeTree || /\.(json|toml|env)$/.test(key) || SHELL_PROFILE.test(key);
}
