import assert from "node:assert/strict";
import { relative } from "../../src/platform/paths.ts";
import { Folder, importsOf } from "../../src/stacks/mod.ts";
import { Sandbox } from "../support/sandbox.ts";

/** The importing file, its text, and the one file that it imports. */
const CASES = [
  ["web/a.ts", 'import {\n  b,\n} from "./b.js";', "web/b.ts"],
  ["web/a.js", 'const data = require("./data");', "web/data.json"],
  ["web/a.tsx", 'import icon from "./icon.svg?raw";', "web/icon.svg"],
  ["web/a.vue", '<img src="./logo.png">', "web/logo.png"],
  ["web/src/pages/a.jsx", 'import { tax } from "@/lib/tax";', "web/src/lib/tax.js"],
  ["web/src/routes/a.svelte", 'import Cart from "$lib/Cart.svelte";', "web/src/lib/Cart.svelte"],
  ["web/a.scss", '@import "theme";', "web/theme.scss"],
  ["web/a.html", '<script src="main.js"></script>', "web/main.js"],
  ["py/tests/a.py", "import shop.tax", "py/src/shop/tax.py"],
  ["rs/src/lib.rs", "pub(crate) mod tax;", "rs/src/tax.rs"],
  ["rs/src/cart.rs", "mod line;", "rs/src/cart/line/mod.rs"],
  ["rs/src/a.rs", 'const A: &str = include_str!("../a.sql");', "rs/a.sql"],
  ["rb/a.rb", 'require_relative "lib/tax"', "rb/lib/tax.rb"],
  ["c/a.c", '#include "tax.h"', "c/tax.h"],
  ["php/a.php", "<?php require_once('tax.php');", "php/tax.php"],
];

Deno.test("an import leads to its file, unless it is commented out", () => {
  using box = new Sandbox(Object.fromEntries(CASES.map(([, , file]) => [file, ""])), {
    git: false,
  });
  const imported = (file, text) =>
    importsOf(box.path(file), new Folder(box.project), text)
      .flatMap(({ files }) => files.map((path) => relative(box.project, path)));
  for (const [file, text, target] of CASES) {
    assert.deepEqual(imported(file, text), [target], file);
    assert.deepEqual(imported(file, `// ${text}`), [], file);
  }
});

Deno.test("behind an alias that no config explains, no missing file is expected", () => {
  using box = new Sandbox({ "src/a.ts": '\nimport { b } from "@/b";\n' }, { git: false });
  assert.deepEqual(
    importsOf(box.path("src/a.ts"), new Folder(box.project))
      .map(({ lines, files, expected }) => [lines, files, expected]),
    [[[2, 2], [], []]],
  );
});
