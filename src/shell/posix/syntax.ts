// The one module that knows which library parses the shell's syntax.
export { forEachChild, parse } from "unbash";
export type * from "unbash";
