// Exclude lists, for the tools that forget their own when a file is named.
import { matchesGlob } from "../platform/glob.ts";

/** Whether a pattern names `path` or a folder above it. One with no slash counts at any depth. */
export function matchesPattern(patterns: readonly string[], path: string): boolean {
  return patterns.filter(Boolean).some((pattern) => {
    const bare = pattern.replace(/\/$/, "");
    const glob = bare.includes("/") ? bare.replace(/^\.?\//, "") : `**/${bare}`;
    return matchesGlob([glob, `${glob}/**`], path);
  });
}
