import { FAILSAFE_SCHEMA, loadAll, Type, YAMLException } from "js-yaml";
import type { JsonMistake as Mistake } from "../../platform/jsonc.ts";

/** Any tag will do, such as GitLab's `!reference`: what it means is its reader's business. */
const SCHEMA = FAILSAFE_SCHEMA.extend(
  ["scalar", "sequence", "mapping"].map((kind) => new Type("", { kind, multi: true })),
);
/** Many readers let a mapping merge more than once, and Azure's lets it repeat an expression. */
const REPEATABLE_KEY = /(?<=^[ -]*)(<<|\$\{\{.*?\}\})(?= *:)/gm;

export function mistakeInYaml(text: string): Mistake | undefined {
  try {
    loadAll(text.replace(REPEATABLE_KEY, (key, _, at) => `${key}${at}`), null, { schema: SCHEMA });
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    const { reason, mark } = error as { reason: string; mark?: { line: number } };
    return { line: (mark?.line ?? 0) + 1, message: reason };
  }
}
