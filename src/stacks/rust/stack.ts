import type { Stack } from "../tool.ts";
import { cargoCheck, clippy } from "./cargo.ts";
import { dependenciesOf, packageNameOf, usesRelease } from "./manifest.ts";
import { rustfmt } from "./rustfmt.ts";

export const stack: Stack = {
  name: "Rust",
  markers: ["Cargo.toml"],
  checkers: [cargoCheck, clippy],
  formatters: [rustfmt],
  packageName: packageNameOf,
  dependencies: dependenciesOf,
  usesRelease,
};
