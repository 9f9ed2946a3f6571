// Narrowing for `unknown`, to be used once, where data comes in.

export type JsonObject = Readonly<Record<string, unknown>>;

/** Undefined for anything that is not JSON, such as a torn line. */
export function parseJson(text: string | undefined): unknown {
  if (text === undefined) return undefined;
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

export function isObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export const asObject = (value: unknown): JsonObject => isObject(value) ? value : {};
export const asArray = (value: unknown): readonly unknown[] => Array.isArray(value) ? value : [];

export function asString(value: unknown): string | undefined {
  return typeof value === "string" ? value : undefined;
}

export function asNumber(value: unknown): number | undefined {
  return typeof value === "number" ? value : undefined;
}

export function asStrings(value: unknown): string[] {
  return asArray(value).filter((item): item is string => typeof item === "string");
}

/** As JSON, with the characters that `unsafe` matches written as `\uXXXX`. The pattern must be global. */
export function escapedJson(value: unknown, unsafe: RegExp, indent?: string): string {
  const escape = (unit: string) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return JSON.stringify(value, null, indent).replace(unsafe, escape);
}
