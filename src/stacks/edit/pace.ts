// Which linters are too slow to wait for after an edit.
import type { Choice } from "../tool.ts";

/** One that is not known to be slow counts as slow once a run has taken this long. */
export const SLOW_MS = 3000;

/** A linter that builds its project, or that loads the types of all of it. */
export const isKnownToBeSlow = ({ tool, folder, config = "" }: Choice): boolean =>
  !tool.perFile || Boolean(tool.loadsTypes?.(folder, config));
