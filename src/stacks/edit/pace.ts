// Which linters are too slow to wait for after an edit.
import { basename, dirname, resolve } from "../../platform/paths.ts";
import type { Folder } from "../folder.ts";
import type { Choice } from "../tool.ts";

/** One that is not known to be slow counts as slow once a run has taken this long. */
const SLOW_MS = 3000;
/** Most of eslint's time is its start, which a busy machine stretches. */
const SLOW_ESLINT_MS = 10_000;
const TYPE_INFORMATION =
  /TypeChecked|[-/]type-check(ed|ing)|(projectService|\bproject|tsconfigPath)["']?\s*:\s*(?!\s|false|null)/;
const RELATIVE_PATH = /["'](\.\.?\/[^"'*]+\.(?:[cm]?[jt]s|json))["']/g;

/** A linter that builds its project, or that loads the types of all of it. */
export const isKnownToBeSlow = ({ tool, folder, config }: Choice): boolean =>
  !tool.perFile || (tool.name === "eslint" && asksForTypes(folder, config ?? "", 2));

export const tookTooLong = (tool: string, milliseconds: number): boolean =>
  milliseconds > (tool === "eslint" ? SLOW_ESLINT_MS : SLOW_MS);

function asksForTypes(folder: Folder, config: string, depth: number): boolean {
  const text = folder.text(config).replace(/^\s*(\/\/|#|\/?\*).*/gm, "")
    // The import resolver has a `project` too, and loads no types.
    .replace(/\btypescript["']?\s*:\s*\{[^{}]*\}/g, "");
  return TYPE_INFORMATION.test(text) ||
    depth > 0 && [...text.matchAll(RELATIVE_PATH)].some(([, spelled]) => {
        const path = resolve(folder.path, spelled);
        return asksForTypes(folder.at(dirname(path)), basename(path), depth - 1);
      });
}
