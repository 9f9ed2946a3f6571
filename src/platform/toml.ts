import { parse } from "smol-toml";
import type { JsonObject } from "./json.ts";

/** Undefined for a text that is absent or not TOML. */
export function parseToml(text: string | undefined): JsonObject | undefined {
  if (text === undefined) return undefined;
  try {
    return parse(text);
  } catch {
    return undefined;
  }
}
