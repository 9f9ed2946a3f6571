import { judgeRead } from "../../protection/reads.ts";
import type { Rule } from "../line.ts";

const SHOWS = /^(cat|tac|head|tail|less|more|bat|nl|strings|xxd|base64|e?grep|rg|sort)$/;

export const rule: Rule = ({ program, stdout, argv }, changes, { scope }) => {
  const isShown = stdout === "shown" && SHOWS.test(program) &&
    !(/grep|rg/.test(program) && argv.some((word) => /^-\w*[qclo]/.test(word)));
  return changes.filter(({ kind, contents }) => kind === "read" && !contents)
    .flatMap(({ path, recursive }) =>
      judgeRead({ path, isShown, search: recursive ? "contents" : undefined }, scope) ?? []
    );
};
