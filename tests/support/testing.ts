// For each test runner, a project in which a test reads a constant two imports away.
import { dirname } from "../../src/platform/paths.ts";
import { cacheFolder } from "../../src/state/caches.ts";
import { CONDA_BIN, NODE_MODULES, Sandbox } from "./sandbox.ts";
import { INSTALL, json } from "./stacks.ts";

export const PATIENT = { timeouts: { tests: 200 } };

function linkProgram(box, path) {
  box.write({ "~/bin/.keep": "" });
  Deno.symlinkSync(path, box.path(`~/bin/${path.split("/").pop()}`));
  box.addToPath(box.path("~/bin"));
}

export const addSandbox = (box) => linkProgram(box, `${CONDA_BIN}/bwrap`);

const MODULES = {
  "src/rate.js": "export const RATE = 2;\n",
  "src/price.js": `import { RATE } from "./rate.js";\nexport const price = (n) => n * RATE;\n`,
};
const CASES = `test("doubles (twice)", () => assert.equal(price(2), 4));
test("is free", () => assert.equal(price(0), 0));
test("was red", () => assert.equal(price(0), 1));
`;

const javascript = (imports, script, install, more = {}) => ({
  constant: "src/rate.js",
  broken: "test/price.test.js: doubles (twice)",
  install,
  files: {
    "package.json": json({ type: "module", scripts: { test: script } }),
    "test/price.test.js": `import assert from "node:assert";
import { price } from "../src/price.js";
${imports}
${CASES}`,
    ...MODULES,
    ...more,
  },
});

const { "package.json": _, ...DENO_FILES } = javascript("const { test } = Deno;").files;

export const SUITES = {
  node: javascript(`import { test } from "node:test";`, "node --test test/*.test.js"),
  vitest: javascript(
    `import { test } from "vitest";`,
    "vitest",
    (box) => box.linkPackages(["vitest"]),
    { "vitest.config.js": "export default {};\n" },
  ),
  jest: javascript(
    "",
    "NODE_OPTIONS=--experimental-vm-modules jest",
    (box) => box.linkPackages(["jest"]),
  ),
  bun: javascript(`import { test } from "bun:test";`, "bun test", (box) => {
    const [{ name }] = Deno.readDirSync(`${NODE_MODULES}/@oven`);
    linkProgram(box, `${NODE_MODULES}/@oven/${name}/bin/bun`);
  }),
  deno: {
    ...javascript(),
    install: INSTALL.deno,
    files: { ...DENO_FILES, "deno.json": json({ lint: { exclude: ["."] } }) },
  },
  pytest: {
    constant: "src/shop/rate.py",
    broken: "tests/test_price.py: test_doubles[2]",
    install: (box) => linkProgram(box, `${CONDA_BIN}/pytest`),
    files: {
      "pytest.ini": "[pytest]\naddopts = -x\n",
      "src/shop/rate.py": "RATE = 2\n",
      "src/shop/price.py": "from shop.rate import RATE\ndef price(n):\n    return n * RATE\n",
      "tests/test_price.py": `import pytest
from shop.price import price
def test_was_red():
    assert price(0) == 1
@pytest.mark.parametrize("n", [0, 2])
def test_doubles(n):
    assert price(n) == n + n
`,
    },
  },
  go: {
    constant: "rate/rate.go",
    broken: "price/price_test.go: TestPrice/doubles",
    install(box) {
      INSTALL.go(box);
      // Shared, so that the standard library is compiled once.
      const own = `${cacheFolder(`${box.state}/caches`, "gate", box.project)}/tests/caches/go`;
      Deno.mkdirSync(dirname(own), { recursive: true });
      Deno.symlinkSync(box.env.GOCACHE, own);
    },
    files: {
      "go.mod": "module example.com/shop\n\ngo 1.22\n",
      "rate/rate.go": "package rate\n\nconst Rate = 2\n",
      "price/price.go":
        `package price\n\nimport "example.com/shop/rate"\n\nfunc Of(n int) int { return n * rate.Rate }\n`,
      "price/price_test.go": `package price

import "testing"

func TestWasRed(t *testing.T) { t.Fail() }

func TestPrice(t *testing.T) {
	t.Run("doubles", func(t *testing.T) {
		if Of(2) != 4 {
			t.Errorf("got %d", Of(2))
		}
	})
}
`,
    },
  },
  cargo: {
    constant: "src/rate.rs",
    broken: "src/lib.rs: tests::doubles",
    install: INSTALL.rust,
    files: {
      "Cargo.toml":
        `[package]\nname = "shop"\nversion = "0.1.0"\nedition = "2021"\n[lib]\ndoctest = false\n`,
      "src/rate.rs": "pub const RATE: i32 = 2;\n",
      "src/lib.rs": `mod rate;
pub fn price(n: i32) -> i32 { n * rate::RATE }
#[cfg(test)]
mod tests {
    #[test]
    fn doubles() { assert_eq!(super::price(2), 4); }
    #[test]
    fn was_red() { assert_eq!(super::price(0), 1); }
}
`,
    },
  },
};

export function testedProject(runner, files = {}, { sandbox = true } = {}) {
  const suite = SUITES[runner];
  const ignored = "node_modules\n.env\n*.db\ntarget\nCargo.lock\n.venv\n";
  const box = new Sandbox({ ".gitignore": ignored, ...suite.files, ...files });
  suite.install?.(box);
  delete box.env.CLAWBACK_SKIP;
  if (sandbox) addSandbox(box);
  box.configure(PATIENT);
  return box;
}

/** The edit that breaks the test. */
export function breaking(runner) {
  const { constant, files } = SUITES[runner];
  return { [constant]: files[constant].replace("= 2", "= 3") };
}

/** The lines of a message that name a test. */
export const testsIn = (text) => text?.match(/^.+(?=\n( {4}.*\n)* {2}Rerun: )(?<!^ .*)/gm) ?? [];
