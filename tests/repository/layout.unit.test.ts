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

const SOURCE = [
  "main.ts",
  ...["evals", "install", "hooks", "src"].flatMap((it) => [...filesIn(it, ".ts")]),
];

/** Types and lazy imports count too. */
const IMPORTS = new Map(SOURCE.map((file) => [
  file,
  [...read(file).matchAll(/(?:from |import\(\s*)"(\.[^"]+\.ts)"/g)].map((match) =>
    from(file, match[1])
  ),
]));

Deno.test("imports point down the table in the architecture page", () => {
  const table = read("docs/architecture.md").split("## Layout")[1].split("\n## ")[0];
  const layers = [...table.matchAll(/^\| `([\w./]+?)\/?`/gm)].map((match) => match[1]);
  const layerOf = (path) => layers.findIndex((layer) => `${path}/`.startsWith(`${layer}/`));
  assert.deepEqual(SOURCE.filter((file) => layerOf(file) < 0), []);
  const upward = [...IMPORTS].flatMap(([file, targets]) =>
    targets.filter((target) => layerOf(target) < layerOf(file)).map((target) =>
      `${file} -> ${target}`
    )
  );
  assert.deepEqual(upward, []);
});

const folderOf = (path, depth) => path.split("/").slice(0, depth).join("/");
const CROSSINGS = [...IMPORTS].filter(([file]) => !file.startsWith("evals/")).flatMap((
  [file, targets],
) => targets.filter((it) => folderOf(file, 2) !== folderOf(it, 2)).map((it) => [file, it]));

Deno.test("a folder with a mod.ts is used through it, or through an entrance that it names", () => {
  const hidden = CROSSINGS.filter(([, target]) => {
    const entrance = `${folderOf(target, 2)}/mod.ts`;
    if (!SOURCE.includes(entrance) || target === entrance) return false;
    const [head] = read(entrance).match(/^(\/\/.*\n)*/);
    const named = (head.match(/[\w/]+(\.ts|\/)/g) ?? []).map((name) => from(entrance, name));
    return !named.some((name) => `${target}/`.startsWith(`${name}/`));
  });
  assert.deepEqual(hidden, []);
});

Deno.test("no outsider reaches into the folder of a host or a language", () => {
  const isOfOne = (target) =>
    ["host.ts", "language.ts"].some((name) => SOURCE.includes(`${folderOf(target, 3)}/${name}`));
  assert.deepEqual(CROSSINGS.filter(([, target]) => isOfOne(target)), []);
});

Deno.test("no file imports itself by way of others", () => {
  const cleared = new Set();
  const circles = [];
  const visit = (file, trail) => {
    if (trail.includes(file)) {
      circles.push([...trail.slice(trail.indexOf(file)), file].join(" -> "));
    } else if (!cleared.has(file)) {
      for (const target of IMPORTS.get(file) ?? []) visit(target, [...trail, file]);
      cleared.add(file);
    }
  };
  for (const file of SOURCE) visit(file, []);
  assert.deepEqual(circles, []);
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
  const unawaited = [...filesIn("tests", ".test.ts")]
    .filter((file) => /(?<!await |return |=>\s+)fc\.assert\(/.test(read(file)));
  assert.deepEqual(unawaited, []);
});
