import { asString } from "../../platform/json.ts";
import { resolve } from "../../platform/paths.ts";
import type { Stack } from "../tool.ts";
import { phpstan } from "./phpstan.ts";
import { phpCsFixer, pintFormat, pintTest } from "./style.ts";

const MANIFEST = "composer.json";

export const stack: Stack = {
  name: "PHP",
  markers: [MANIFEST],
  checkers: [phpstan, pintTest, phpCsFixer],
  otherCheckers: ["vimeo/psalm", "squizlabs/php_codesniffer"],
  formatters: [pintFormat],
  programFolders(folder) {
    const setting = (key: string) => asString(folder.value(MANIFEST, "config", key));
    return [resolve(folder.path, setting("bin-dir") ?? `${setting("vendor-dir") ?? "vendor"}/bin`)];
  },
  packageName: (folder) => asString(folder.value(MANIFEST, "name")),
  dependencies: (folder) =>
    ["require", "require-dev"].flatMap((field) => Object.keys(folder.table(MANIFEST, field))),
};
