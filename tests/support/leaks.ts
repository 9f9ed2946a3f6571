// Looks for a marked secret in all that the product has stored.
import { inflateSync } from "node:zlib";
import { listDirectory } from "../../src/platform/files.ts";

export const SECRET = "hunter2x";

/** Links are not followed. */
export function filesBelow(folder) {
  return listDirectory(folder).flatMap(({ name, isDirectory, isFile }) => {
    const path = `${folder}/${name}`;
    return isDirectory ? filesBelow(path) : isFile ? [path] : [];
  });
}

/** The texts of the objects in a git store, whether loose or packed. */
function objectsIn(box, objects) {
  const options = {
    args: ["cat-file", "--batch-all-objects", "--batch"],
    cwd: box.project,
    env: { ...box.env, GIT_OBJECT_DIRECTORY: objects },
    clearEnv: true,
  };
  return new Deno.Command("git", options).outputSync().stdout;
}

/** The files of the state folder that hold the secret. */
export function leaksIn(box) {
  return filesBelow(box.state).filter((path) => {
    const bytes = path.endsWith(".pack")
      ? objectsIn(box, path.replace(/\/pack\/[^/]+$/, ""))
      : /\/objects\/\w\w\/\w+$/.test(path)
      ? inflateSync(Deno.readFileSync(path))
      : Deno.readFileSync(path);
    return new TextDecoder().decode(bytes).includes(SECRET);
  }).map((path) => path.slice(box.state.length));
}
