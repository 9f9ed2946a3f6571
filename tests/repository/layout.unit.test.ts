import assert from "node:assert/strict";
import { dirname, join, relative } from "node:path";
import { ROOT } from "../support/sandbox.ts";

function* filesIn(folder, extension) {
  for (const { name, isDirectory } of Deno.readDirSync(join(ROOT, folder))) {
    if (isDirectory) yield* filesIn(`${folder}/${name}`, extension);
    else if (name.endsWith(extension)) yield `${folder}/${name}`;
  }
}

const read = (path) => Deno.readTextFileSync(join(ROOT, path));
const from = (file, target) =>
  relative(ROOT, join(ROOT, dirname(file), target)).replaceAll("\\", "/");

Deno.test("imports point down the table in the architecture page", () => {
  const layout = read("docs/architecture.md").matchAll(/^\| `(main\.ts|install|hooks|src\/\w+)/gm);
  const layers = [...layout].map((match) => match[1]);
  const layerOf = (path) => layers.findIndex((layer) => `${path}/`.startsWith(`${layer}/`));
  const files = ["install", "hooks", "src"].flatMap((folder) => [...filesIn(folder, ".ts")]);
  // Packaging is a tool of ours, not part of the binary.
  const product = files.filter((file) => !file.startsWith("install/release/"));
  assert.deepEqual(product.filter((file) => layerOf(file) < 0), []);
  const upward = product.flatMap((file) =>
    [...read(file).matchAll(/(?:from |import\()"(\.[^"]+\.ts)"/g)]
      .map((match) => from(file, match[1]))
      .filter((target) => layerOf(target) < layerOf(file))
      .map((target) => `${file} -> ${target}`)
  );
  assert.deepEqual(upward, []);
});

Deno.test("every link in the docs leads to a file and a heading", () => {
  const anchorsOf = (page) =>
    [...read(page).matchAll(/^#+ (.*)/gm)]
      .map((match) => match[1].toLowerCase().replace(/[^\w -]/g, "").replaceAll(" ", "-"));
  const leadsSomewhere = (page, path, anchor) => {
    try {
      const anchors = anchorsOf(path ? from(page, path) : page);
      return !anchor || anchors.includes(anchor);
    } catch {
      return false;
    }
  };
  const broken = ["README.md", ...filesIn("docs", ".md")].flatMap((page) =>
    [...read(page).matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)]
      .filter(([, path, anchor]) => !leadsSomewhere(page, path, anchor))
      .map(([link]) => `${page}: ${link}`)
  );
  assert.deepEqual(broken, []);
});

Deno.test("every property is awaited, without which it could not fail its test", () => {
  const unawaited = [...filesIn("tests", "_test.ts")]
    .filter((file) => /(?<!await |return |=>\s+)fc\.assert\(/.test(read(file)));
  assert.deepEqual(unawaited, []);
});
