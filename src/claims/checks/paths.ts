import { exists, readText, realPath } from "../../platform/files.ts";
import {
  expandHome,
  isAbsolute,
  isWithin,
  join,
  normalize,
  resolve,
} from "../../platform/paths.ts";
import { count } from "../../platform/text.ts";
import { isDependencyFolder, isOutputFolder, isVendorFolder } from "../../stacks/languages.ts";
import { inline } from "../wording.ts";
import type { StopEvidence } from "../evidence.ts";
import type { ClaimOf, Fact } from "./check.ts";

const MAX_NAMESAKES = 100;
const MAX_COUNTED_BYTES = 8 << 20;

/** Files that come and go with a build, or that git does not list. */
const isGenerated = (path: string): boolean =>
  path.split("/").slice(0, -1).some((name) =>
    isDependencyFolder(name) || isVendorFolder(name) || isOutputFolder(name)
  );

function linesIn(path: string): number {
  const text = readText(path, MAX_COUNTED_BYTES);
  return text === undefined ? Infinity : text.split("\n").length - (/(?:^|\n)$/.test(text) ? 1 : 0);
}

export async function paths(claim: ClaimOf<"path">, evidence: StopEvidence): Promise<Fact> {
  const { path, line = 0 } = claim;
  const { event, project, machine } = evidence;
  const cited = normalize(expandHome(path, machine.home));
  const direct = [resolve(event.cwd, cited), join(project, cited)].filter(exists);
  if (direct.some((file) => line === 0 || linesIn(file) >= line)) return undefined;

  const files = await evidence.files();
  const suffix = `/${cited.replace(/^(?:\.\.\/|[@~]\/|\/)+/, "")}`;
  const matches = [...files ?? [], ...evidence.editedFiles()].filter((file) =>
    file.endsWith(suffix)
  );
  const candidates = [...new Set([...direct, ...matches])];
  if (candidates.length > 0) {
    const longest = line === 0 ? 0 : Math.max(...candidates.slice(0, MAX_NAMESAKES).map(linesIn));
    return longest >= line
      ? undefined
      : `${inline(path)} has ${count(longest, "line")}, so there is no line ${line}.`;
  }
  // A path outside the work may be on a server, in a container or part of a URL.
  const isElsewhere = isAbsolute(cited) &&
    !evidence.repositories().some((root) => isWithin(root, realPath(cited)));
  return !files || isElsewhere || isGenerated(cited)
    ? undefined
    : `There is no file ${inline(path)}.`;
}
