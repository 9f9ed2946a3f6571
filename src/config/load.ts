import type { Machine } from "../platform/machine.ts";
import { DEFAULT_CONFIG, type LoadedConfig } from "./model.ts";

export function loadConfig(_machine: Machine, _folder: string): Promise<LoadedConfig> {
  return Promise.resolve({ config: DEFAULT_CONFIG, problems: [], origins: new Map() });
}
