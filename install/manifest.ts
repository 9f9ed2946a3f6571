// The record of what install did. It holds no time and nothing from the user's settings.
import { asArray, asObject, asString, asStrings, parseJson } from "../src/platform/json.ts";
import type { Machine } from "../src/platform/machine.ts";
import { join } from "../src/platform/paths.ts";
import { VERSION } from "../src/platform/self.ts";
import { stateHome } from "../src/state/home.ts";
import type { Empties } from "./hooks_file.ts";
import { guidancePath, hooksPath, type HostSetup, type Profile, TARGETS } from "./targets.ts";

const FORMAT = 1;

export interface ProfileRecord extends Profile {
  /** The files and folders that install made, by real path. They go again if they end up empty. */
  readonly created: readonly string[];
  readonly empties: Empties;
  /** The hooks file, if it held only white space. */
  readonly blank?: string;
}

export interface Manifest {
  readonly program: readonly string[];
  /** The hosts that are guarded. */
  readonly targets: readonly HostSetup[];
  readonly guidance: boolean;
  readonly profiles: readonly ProfileRecord[];
}

export const manifestPath = (machine: Machine): string => join(stateHome(machine), "manifest.json");

/** For each optional host, by its name, whether it is among `targets`. */
export function hostChoices(targets: readonly HostSetup[]): Record<string, boolean> {
  const optional = TARGETS.filter(({ isOptional }) => isOptional);
  return Object.fromEntries(optional.map((target) => [target.host.name, targets.includes(target)]));
}

export function writeManifest({ program, targets, guidance, profiles }: Manifest): string {
  const stored = {
    product: "clawback",
    version: FORMAT,
    installedVersion: VERSION,
    program,
    options: { ...hostChoices(targets), guidance },
    profiles: profiles.map((profile) => ({
      host: profile.target.host.name,
      folder: profile.folder,
      edited: [hooksPath(profile), ...guidance ? [guidancePath(profile)] : []],
      created: profile.created,
      empties: profile.empties,
      blank: profile.blank,
    })),
  };
  return `${JSON.stringify(stored, null, 2)}\n`;
}

/** Undefined for one that is absent or damaged: our entries can be recognised without it. */
export function readManifest(text: string | undefined, path: string): Manifest | undefined {
  const stored = asObject(parseJson(text));
  if (Object.keys(stored).length === 0) return undefined;
  if (stored.product !== "clawback") {
    throw new Error(`${path} is another program's. Set CLAWBACK_HOME to a folder of its own`);
  }
  if (stored.version !== FORMAT) throw new Error(`${path} is from a newer Clawback. Use that one`);
  const options = asObject(stored.options);
  return {
    program: asStrings(stored.program),
    targets: TARGETS.filter(({ host, isOptional }) => !isOptional || options[host.name] === true),
    guidance: options.guidance !== false,
    profiles: asArray(stored.profiles).flatMap(readProfile),
  };
}

function readProfile(value: unknown): ProfileRecord[] {
  const stored = asObject(value);
  const target = TARGETS.find(({ host }) => host.name === stored.host);
  const folder = asString(stored.folder);
  if (!target || !folder) return [];
  // These are written back into the user's file, so nothing else may pass.
  const empties = Object.entries(asObject(stored.empties))
    .filter((pair): pair is [string, string] =>
      /^(\{\s*\}|\[\s*\])$/.test(asString(pair[1]) ?? "")
    );
  const blank = asString(stored.blank);
  return [{
    target,
    folder,
    created: asStrings(stored.created),
    empties: Object.fromEntries(empties),
    blank: blank?.trim() === "" ? blank : undefined,
  }];
}
