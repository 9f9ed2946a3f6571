import { basename, resolve } from "../../platform/paths.ts";
import { type ImportReader, lookUp } from "../import_reader.ts";
import type { Stack } from "../tool.ts";
import { cargoCheck, clippy } from "./cargo.ts";
import { dependenciesOf, packageNameOf, usesRelease } from "./manifest.ts";
import { rustfmt } from "./rustfmt.ts";

const imports: ImportReader = {
  extensions: [".rs"],
  statement: /^[ \t]*(?:pub\S*[ \t]+)?mod[ \t]+(\w+)[ \t]*;|\binclude\w*!\(\s*"([^"\n]+)/gm,
  read([, module, included], { path }, name) {
    if (included) return [lookUp([resolve(path, included)], [""])];
    // Any file may be the root of a crate, whose modules lie beside it.
    const homes = /^(lib|main|mod)\.rs$/.test(name) ? ["."] : [basename(name, ".rs"), "."];
    const stems = homes.map((home) => resolve(path, `${home}/${module}`));
    return [{ ...lookUp(stems, [".rs", "/mod.rs"], [".rs"]), names: [module] }];
  },
};

export const stack: Stack = {
  name: "Rust",
  markers: ["Cargo.toml"],
  checkers: [cargoCheck, clippy],
  formatters: [rustfmt],
  imports,
  packageName: packageNameOf,
  dependencies: dependenciesOf,
  usesRelease,
};
