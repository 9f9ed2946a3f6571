import { load } from "js-yaml";

/** Undefined for text that is not one YAML document. */
export function parseYaml(text: string): unknown {
  try {
    return load(text);
  } catch {
    return undefined;
  }
}
