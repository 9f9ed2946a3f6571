// A snapshot is the working tree byte for byte, however git is set up, and however often it is taken.
import assert from "node:assert/strict";
import { listTree, openStore, withBlobs } from "../../src/snapshots/mod.ts";
import { takeSnapshot } from "../../src/snapshots/snapshot.ts";
import { Sandbox } from "../support/sandbox.ts";
import { testNeeding } from "../support/systems.ts";

/** By path, `mode bytes`, with the bytes read as Latin-1. */
async function snapshotOf(box) {
  const store = await openStore(`${box.state}/caches`, box.project);
  const { tree, skipped } = await takeSnapshot(store);
  const entries = await listTree(store, tree);
  const files = await withBlobs(
    store,
    [...entries.values()],
    (read) =>
      Object.fromEntries(
        [...entries].map(([path, it]) => [path, `${it.mode} ${String.fromCharCode(...read(it))}`]),
      ),
  );
  return { files, skipped: skipped.toSorted() };
}

Deno.test("binary files and line ends are kept, and what is left out is named", async () => {
  using box = new Sandbox({
    ".gitattributes": "* text=auto\n",
    "crlf": "one\r\n",
    ".env.test": "A=1\n",
  });
  box.write({
    "logo.png": new Uint8Array([0, 255, 13, 10]),
    "new": "two\r\n",
    "huge": new Uint8Array(6 << 20),
    ".env.test": "A=secret\n",
  });
  const files = {
    ".gitattributes": "100644 * text=auto\n",
    "crlf": "100644 one\r\n",
    "logo.png": "100644 \0\xff\r\n",
    "new": "100644 two\r\n",
  };
  for (const _ of ["new index", "kept index"]) {
    assert.deepEqual(await snapshotOf(box), { files, skipped: [".env.test", "huge"] });
  }
});

testNeeding(["modes"], "modes and links are kept", async () => {
  using box = new Sandbox();
  box.write({ run: "#!x" });
  box.link("link", "nowhere");
  for (const _ of ["new index", "kept index"]) {
    assert.deepEqual((await snapshotOf(box)).files, { link: "120000 nowhere", run: "100755 #!x" });
  }
});

Deno.test("later snapshots follow ignore rules, and files that are tracked in spite of them", async () => {
  using box = new Sandbox({ ".gitignore": "*.gen\n" });
  const names = async () => Object.keys((await snapshotOf(box)).files).slice(1).join();
  box.write({ "a.gen": "", "b": "", "c": "" });
  assert.equal(await names(), "b,c");
  box.git("add", "-f", "a.gen");
  assert.equal(await names(), "a.gen,b,c");
  Deno.removeSync(box.path("a.gen"));
  assert.equal(await names(), "b,c");
  box.write({ "a.gen": "" });
  assert.equal(await names(), "a.gen,b,c");
  box.write({ ".gitignore": "*.gen\nb\n" });
  assert.equal(await names(), "a.gen,c");
  box.write({ ".git/info/exclude": "c\n" });
  assert.equal(await names(), "a.gen");
});

Deno.test("a change of the same size is seen though file times trail the clock", async () => {
  using box = new Sandbox({ a: "0" });
  for (const text of "123") {
    const time = Math.floor(Date.now() / 1000) - 1;
    box.write({ a: text });
    Deno.utimeSync(box.path("a"), time, time);
    assert.equal((await snapshotOf(box)).files.a, `100644 ${text}`);
  }
});

const layouts = {
  "a split index": ["update-index", "--split-index"],
  "a sparse index": ["sparse-checkout", "set", "--sparse-index", "in"],
};

for (const [name, command] of Object.entries(layouts)) {
  Deno.test(`with ${name}, a snapshot holds what is on disk`, async () => {
    using box = new Sandbox({ "in/a": "1", "out/b": "2" });
    box.git(...command);
    await snapshotOf(box);
    box.write({ "in/a": "3" });
    const rest = box.exists("out/b") && { "out/b": "100644 2" };
    assert.deepEqual((await snapshotOf(box)).files, { "in/a": "100644 3", ...rest });
  });
}

Deno.test("a repository with SHA-256 ids has snapshots, also when several are taken at once", async () => {
  using box = new Sandbox({ a: "1" }, { git: false });
  box.git("init", "-q", "--object-format=sha256");
  box.commit("Start");
  for (const text of "23") {
    box.write({ a: text });
    for (const { files } of await Promise.all([box, box, box].map(snapshotOf))) {
      assert.deepEqual(files, { a: `100644 ${text}` });
    }
  }
});

Deno.test("of too many media the smallest are kept, and the rest stay out", async () => {
  using box = new Sandbox();
  const photos = Array.from({ length: 14 }, (_, i) => [`${i}.jpg`, new Uint8Array(5e6 + i)]);
  box.write(Object.fromEntries(photos));
  const store = await openStore(`${box.state}/caches`, box.project);
  for (const name of ["logo.png", "later.png"]) {
    box.write({ [name]: "small" });
    assert.deepEqual((await takeSnapshot(store)).skipped, ["13.jpg"]);
  }
});
