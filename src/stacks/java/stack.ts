import { listDirectory } from "../../platform/files.ts";
import { join } from "../../platform/paths.ts";
import type { Folder } from "../folder.ts";
import type { Stack } from "../tool.ts";
import { gradle } from "./gradle.ts";
import { maven } from "./maven.ts";

const markers = [maven, gradle].flatMap(({ configs = [] }) => configs);

/** A wrapper script would download its release, so only one that it has already unpacked is used. */
function unpackedByWrapper(settings: Folder, name: string, home: string): string[] {
  const release = /^distributionUrl.*\/([^/\s]+)\.zip\s*$/m.exec(settings.text(name))?.[1];
  if (!release) return [];
  const inside = (path: string) => listDirectory(path).map(({ name }) => join(path, name));
  return [release, release.replace(/-bin$/, "")]
    .flatMap((each) => inside(join(home, "wrapper/dists", each)))
    .flatMap((path) => [path, ...inside(path)]).map((path) => join(path, "bin"));
}

export const stack: Stack = {
  name: "Java",
  markers,
  // A build file among another build's sources is a sample or a test's input.
  declines: (folder) =>
    folder.lineage().slice(0, -1).some((each) =>
      each.path.endsWith("/src") && each.at("..").find(markers)
    ),
  checkers: [maven, gradle],
  formatters: [],
  programFolders: (folder, { env, home }) => [
    ...unpackedByWrapper(
      folder.at("gradle/wrapper"),
      "gradle-wrapper.properties",
      env("GRADLE_USER_HOME") ?? join(home, ".gradle"),
    ),
    ...unpackedByWrapper(
      folder.at(".mvn/wrapper"),
      "maven-wrapper.properties",
      env("MAVEN_USER_HOME") ?? join(home, ".m2"),
    ),
  ],
};
