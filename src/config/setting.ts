import { asArray, asObject } from "../platform/json.ts";
import {
  type Config,
  type ConfigProblem,
  DEFAULT_CONFIG,
  type Level,
  LEVELS,
  type LoadedConfig,
} from "./model.ts";

/** One valid value from one source. */
export interface Setting {
  /** Dotted, as in `hooks.read-guard`. */
  readonly key: string;
  readonly value: unknown;
  readonly source: string;
  readonly line?: number;
}

/** The config as it is built up, source by source. */
export interface Draft extends LoadedConfig {
  config: Config;
  floor?: readonly Setting[];
  readonly problems: ConfigProblem[];
  readonly origins: Map<string, string[]>;
}

export function newDraft(): Draft {
  return { config: DEFAULT_CONFIG, problems: [], origins: new Map() };
}

export function valueAt(config: Config, key: string): unknown {
  return key.split(".").reduce<unknown>((value, name) => asObject(value)[name], config);
}

/** Lists add up across sources. Any other value replaces the one before it. */
export function apply(draft: Draft, { key, value, source, line }: Setting): void {
  const [name, member] = key.split(".");
  const adds = Array.isArray(value);
  const merged = adds ? distinct([...asArray(valueAt(draft.config, key)), ...value]) : value;
  const replacement = member
    ? { ...asObject(valueAt(draft.config, name)), [member]: merged }
    : merged;
  draft.config = { ...draft.config, [name]: replacement };
  if (name === "rules") {
    draft.config = { ...draft.config, setRules: [...draft.config.setRules, member] };
  }
  const earlier = adds ? draft.origins.get(key) ?? [] : [];
  draft.origins.set(key, [...earlier, line ? `${source}:${line}` : source]);
}

export function loosens({ key, value }: Setting, config: Config): boolean {
  const current = valueAt(config, key);
  if (/^(hooks|checks|rules)\./.test(key)) {
    return LEVELS.indexOf(value as Level) < LEVELS.indexOf(current as Level);
  }
  return key.startsWith("allowed") || value === "audit" || (value === false && current === true);
}

function distinct(items: readonly unknown[]): unknown[] {
  return [...new Map(items.map((item) => [JSON.stringify(item), item])).values()];
}
