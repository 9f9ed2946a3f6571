import { parse, type ParserPlugin } from "@babel/parser";
import type { Folder } from "../folder.ts";
import { dependenciesOf } from "../node/package.ts";
import type { JsonMistake as Mistake } from "../../platform/jsonc.ts";

/** What bundlers and recent engines take in a `.js` file. Of these dialects, one must fit. */
const COMMON: ParserPlugin[] = [
  ...["jsx", "decoratorAutoAccessors", "exportDefaultFrom", "deferredImportEvaluation"] as const,
  "sourcePhaseImports",
];
const DIALECTS: ParserPlugin[][] = [["decorators"], ["decorators-legacy"]];
const OPTIONS = {
  sourceType: "unambiguous",
  allowReturnOutsideFunction: true,
  allowAwaitOutsideFunction: true,
  allowNewTargetOutsideFunction: true,
  attachComment: false,
} as const;
/** Front matter, QML's directives, a preprocessor's lines and old-style import assertions. */
const OTHER_DIALECT = /^(\.(pragma|import) |#(include|if|target))|["'] assert *\{|@flow\b/m;

/** Flow's own parser moves ahead of any other, and Babel's plugins can add any syntax. */
const hasOwnSyntax = (folder: Folder): boolean =>
  folder.has(".flowconfig") ||
  dependenciesOf(folder).some((name) =>
    /^@babel\/(preset-flow|plugin-(proposal|syntax)-)/.test(name)
  );

export function mistakeInScript(text: string, folder: Folder): Mistake | undefined {
  let furthest: Mistake | undefined;
  for (const dialect of DIALECTS) {
    try {
      parse(text, { ...OPTIONS, plugins: [...COMMON, ...dialect] });
      return undefined;
    } catch (error) {
      if (!(error instanceof SyntaxError)) throw error;
      const line = (error as { loc?: { line: number } }).loc?.line ?? 0;
      const message = error.message.replace(/ \(\d+:\d+\)$/, "")
        .replace(/^This experimental syntax .*/, "Unexpected token");
      if (!furthest || line > furthest.line) furthest = { line, message };
    }
  }
  const isExcused = text.startsWith("---") || OTHER_DIALECT.test(text) ||
    folder.lineage().some(hasOwnSyntax);
  return isExcused ? undefined : furthest;
}
