import assert from "node:assert/strict";
import { dirname, relative, resolve } from "../../src/platform/paths.ts";
import { isThirdParty } from "../../src/stacks/detect.ts";
import { Folder } from "../../src/stacks/folder.ts";
import { lockfileAdvice } from "../../src/stacks/languages.ts";
import { installedIn } from "../../src/stacks/node/installed.ts";
import { sourcesIn } from "../../src/stacks/walk.ts";
import { ROOT, Sandbox } from "../support/sandbox.ts";
import { testNeeding } from "../support/systems.ts";

Deno.test("the list of languages loads no tool and no test runner", () => {
  const loaded = new Set([`${ROOT}/src/stacks/languages.ts`]);
  for (const path of loaded) {
    for (
      const [, target] of Deno.readTextFileSync(path).matchAll(/^import (?!type )[^;]*"(.+)";/gm)
    ) {
      loaded.add(resolve(dirname(path), target));
    }
  }
  const heavy = [...loaded].filter((path) => !/\/(languages?|extensions)\.ts$/.test(path));
  assert.deepEqual(heavy.map((path) => relative(ROOT, path)), []);
  assert.ok(loaded.has(`${ROOT}/src/stacks/python/language.ts`));
});

Deno.test("a lockfile is known in any letter case", () => {
  assert.match(lockfileAdvice("cargo.LOCK"), /cargo add/);
  assert.equal(lockfileAdvice("constructor"), undefined);
});

Deno.test("vendor and venv are other people's code only at a project's top", () => {
  using box = new Sandbox({ "api/go.mod": "" }, { git: false });
  const foreign = [
    "vendor/a.go",
    "api/vendor/a.go",
    "venv/a.py",
    "a/.venv/a.py",
    "a/node_modules/b/c.js",
  ];
  const own = ["shop/vendor/a.go", "cli/venv/a.py", "vendor"];
  const root = new Folder(box.project);
  assert.deepEqual([...foreign, ...own].filter((file) => isThirdParty(root, file)), foreign);
});

testNeeding(["links"], "a workspace's own packages are the links that lead back into it", () => {
  using box = new Sandbox({
    "packages/lib/a.js": "",
    "node_modules/plain/a.js": "",
    "node_modules/.pnpm/b/a.js": "",
    "node_modules/@shop/plain/a.js": "",
    "~/elsewhere/a.js": "",
  }, { git: false });
  const links = {
    "@shop/lib": "packages/lib",
    "root": ".",
    "b": "node_modules/.pnpm/b",
    "far": "~/elsewhere",
  };
  for (const [name, target] of Object.entries(links)) {
    box.link(`node_modules/${name}`, box.path(target));
  }
  const own = installedIn(box.path("node_modules"), box.project).filter(({ own }) =>
    own !== undefined
  );
  assert.deepEqual(Object.fromEntries(own.map(({ name, own }) => [name, own])), {
    "@shop/lib": "packages/lib",
    "root": "",
  });
});

Deno.test("other folders use only the entrances that mod.ts names", () => {
  const [head] = Deno.readTextFileSync(`${ROOT}/src/stacks/mod.ts`).split(/^export/m);
  const entrances = ["mod.ts", ...head.match(/[\w/]+\.ts/g)];
  const outside = ["src", "hooks", "install"]
    .flatMap((folder) => [...sourcesIn(`${ROOT}/${folder}`, [".ts"])])
    .filter((path) => !path.startsWith(`${ROOT}/src/stacks/`));
  const used = outside.flatMap((path) =>
    Deno.readTextFileSync(path).match(/(?<=\/stacks\/)[\w/]+\.ts(?=")/g) ?? []
  );
  assert.deepEqual([...new Set(used)].sort(), entrances.sort());
});
