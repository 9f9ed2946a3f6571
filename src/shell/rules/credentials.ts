import { judgeRead } from "../../protection/reads.ts";
import type { Rule } from "../line.ts";

export const rule: Rule = (_run, changes, { scope }) =>
  changes.filter(({ kind, contents }) => kind === "read" && !contents)
    .flatMap(({ path, recursive }) =>
      judgeRead({ path, search: recursive ? "contents" : undefined }, scope) ?? []
    );
