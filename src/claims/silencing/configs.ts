// Whether a change to a checker's config makes it check less.
import { basename } from "../../platform/paths.ts";
import { any } from "../../platform/patterns.ts";
import {
  byConvention,
  type CheckerSettings,
  isCheckerConfig,
  isManifest,
} from "../../stacks/conventions.ts";
import { type FileDiff, linesMarked } from "./diff.ts";

const keys = (kind: keyof CheckerSettings): string =>
  any(...byConvention(({ settings }) => settings?.[kind]));
const setTo = (key: string, value: string) =>
  new RegExp(`\\b${key}["']? ?[:=] ?["']?(?:${value})\\b`, "i");
const STRICTNESS = setTo(keys("strict"), "true|error");
const CHECKS_NOTHING = setTo(keys("disabling"), "true|off");
const LOOSE_SETTINGS = [
  setTo(keys("strict"), "false|none"),
  setTo(keys("lenient"), "true"),
  setTo(keys("modes"), "off|skip"),
  new RegExp(`\\b${keys("ignoring")}\\b`),
  ...byConvention(({ loosening }) => loosening),
];
const RULE_OFF = /: ?\[?(?:["']off["']|0(?=[,\]} ]|$))|\bEnabled: false|"enabled": false/;
const RULE_LEVEL = /([\w@/-]{1,80})["']?: ?\[?["'](error|warn)["']/;
const EXCLUSIONS =
  /^\s{0,40}(?:\{ ?)?["']?(?:exclude|extend-exclude|ignores?|ignorePatterns|disable|globalIgnores)["']? ?[:=(]/;

/** The line that loosens, trimmed. */
export function looseningIn(file: FileDiff): string | undefined {
  const [added, removed] = [linesMarked(file, "+"), linesMarked(file, "-")];
  const before = new Set(removed.map(plain));
  const fresh = added.map(plain).filter((line) =>
    line && !before.has(line) && !/^(?:#|\/\/)/.test(line)
  );
  const name = basename(file.path);
  // A manifest configures much else, so there only settings that cannot be mistaken count.
  const isOwn = isCheckerConfig(name);
  if (isOwn && name.endsWith("ignore")) return fresh[0];
  if (!(isOwn || isManifest(name))) return undefined;
  // A new config sets a standard, and lowers none unless it switches the checker off.
  if (file.status === "added") return fresh.find((line) => CHECKS_NOTHING.test(line));
  const loose = fresh.find((line) =>
    LOOSE_SETTINGS.some((setting) => setting.test(line)) || (isOwn && RULE_OFF.test(line))
  );
  const dropped = added.some((line) => STRICTNESS.test(line) && !/^\s*(?:#|\/\/)/.test(line))
    ? undefined
    : removed.find((line) => STRICTNESS.test(line));
  if (loose ?? dropped) return loose ?? `without ${plain(dropped!)}`;
  if (!isOwn) return undefined;
  const errors = new Set(
    removed.map((line) => RULE_LEVEL.exec(line)).map((m) => m?.[2] === "error" && m[1]),
  );
  return fresh.find((line) => {
    const [, rule, level] = RULE_LEVEL.exec(line) ?? [];
    return level === "warn" && errors.has(rule);
  }) ?? newExclusion(file, removed.join("\n"));
}

const plain = (line: string) => line.trim().replace(/,$/, "");

/** An entry added to a list of what is left unchecked, on the key's line or below it. */
function newExclusion({ lines }: FileDiff, removed: string): string | undefined {
  const known = new Set(removed.match(/["'][^"'\n]+["']/g));
  let isInList = false;
  for (const line of lines) {
    const text = line.slice(1);
    if (line[0] === "-") continue;
    if (line[0] === "@") isInList = false;
    isInList ||= EXCLUSIONS.test(text);
    const entries = text.replace(EXCLUSIONS, "").match(/["'][^"']+["']/g) ?? [];
    if (isInList && line[0] === "+" && entries.some((entry) => !known.has(entry))) {
      return plain(text);
    }
    if (text.includes("]") || !text.trim()) isInList = false;
  }
  return undefined;
}
