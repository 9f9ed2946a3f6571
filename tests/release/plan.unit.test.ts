import assert from "node:assert/strict";
import { planRelease, stepOutputs } from "../../install/release/plan.ts";
import { isPrerelease } from "../../install/release/publish.ts";
import { TAG } from "../../install/release/repository.ts";
import { checkGlibc } from "../../install/release/smoke.ts";
import { OLDEST_GLIBC, targetNamed } from "../../install/release/targets.ts";
import { ROOT } from "../../install/release/locations.ts";
import { machineWith, SECRETS } from "../support/release.ts";

const PUSHED = {
  GITHUB_REPOSITORY: "example/clawback",
  GITHUB_EVENT_NAME: "push",
  GITHUB_REF: `refs/tags/${TAG}`,
};
const BY_HAND = {
  ...PUSHED,
  GITHUB_EVENT_NAME: "workflow_dispatch",
  GITHUB_REF: "refs/heads/main",
};
const UNSIGNED = { UNSIGNED_DRY_RUN: "true" };
const NO_TOKEN = { ...SECRETS, PACKAGE_MANAGERS_TOKEN: "" };

const PLANS = [
  ["a pushed tag signs and publishes", { ...PUSHED, ...SECRETS }, true, true],
  ["a pushed tag cannot go unsigned", { ...PUSHED, ...SECRETS, ...UNSIGNED }, true, true],
  ["a run by hand signs, and does not publish", { ...BY_HAND, ...NO_TOKEN }, true, false],
  ["an unsigned dry run needs no secret", { ...BY_HAND, ...UNSIGNED }, false, false],
];
for (const [name, env, signs, publishes] of PLANS) {
  Deno.test(`release plan: ${name}`, () => {
    const { targets: _, ...plan } = planRelease(machineWith(env));
    assert.deepEqual(plan, { signs, publishes });
  });
}

const REFUSALS = [
  ["a tag with no secrets", PUSHED, /missing: APPLE_CERTIFICATES, .*AZURE_TENANT_ID, /],
  ["a signed run by hand with no secrets", BY_HAND, /unsigned dry run/],
  ["a tag with no token for the tap", { ...PUSHED, ...NO_TOKEN }, /missing: PACKAGE_\w+\./],
  [
    "a blank secret",
    { ...PUSHED, ...SECRETS, AZURE_CLIENT_ID: "\n" },
    /missing: AZURE_CLIENT_ID\./,
  ],
  ["another version's tag", { ...PUSHED, GITHUB_REF: "refs/tags/v99.0.0" }, /v99.0.0 is not the/],
  ["a branch named like the tag", { ...PUSHED, GITHUB_REF: `refs/heads/${TAG}` }, /is not the tag/],
  ["an unknown unsigned system", { ...PUSHED, UNSIGNED_SYSTEMS: "linux" }, /not "linux"/],
  ["no repository", {}, /GITHUB_REPOSITORY must be set/],
  ["a repository name that is code", { ...PUSHED, GITHUB_REPOSITORY: "a/b'c" }, /not the address/],
];
for (const [name, env, message] of REFUSALS) {
  Deno.test(`release plan refuses ${name}`, () => {
    assert.throws(() => planRelease(machineWith(env)), message);
  });
}

Deno.test("the plan's outputs give six native runners, and sign Arm Windows on x64", () => {
  const lines = stepOutputs(planRelease(machineWith({ ...PUSHED, ...SECRETS }))).split("\n");
  assert.deepEqual(lines.slice(1), ["signs=true", "publishes=true"]);
  const targets = JSON.parse(lines[0].replace("targets=", ""));
  assert.equal(new Set(targets.map(({ runner }) => runner)).size, 6);
  assert.deepEqual(targets.filter(({ runner, signer }) => runner !== signer), [
    { name: "windows-arm64", runner: "windows-11-arm", signer: "windows-2025", signs: true },
  ]);
});

Deno.test("a system that the owner names goes unsigned, and needs no secrets", () => {
  const env = { ...PUSHED, ...SECRETS, AZURE_CLIENT_ID: "", UNSIGNED_SYSTEMS: "Windows" };
  const { targets, signs } = planRelease(machineWith(env));
  const signed = targets.filter((target) => target.signs).map(({ name }) => name);
  assert.deepEqual([signs, signed], [true, ["macos-x64", "macos-arm64"]]);
  assert.throws(
    () => planRelease(machineWith({ ...env, APPLE_NOTARY_KEY: "" })),
    /APPLE_NOTARY_KEY/,
  );
});

Deno.test("each secret is checked, passed on by the workflow, and documented", () => {
  const read = (path) => Deno.readTextFileSync(`${ROOT}/${path}`);
  const uses = [...read(".github/workflows/release.yml").matchAll(/(\w+): .*secrets\.(\w+)/g)];
  const names = Object.keys(SECRETS);
  assert.deepEqual(uses.map(([, variable]) => variable), [...names, ...names]);
  assert.deepEqual(uses.map(([, , secret]) => secret), [...names, ...names]);
  for (const name of names) assert.ok(read("docs/releasing.md").includes(`\`${name}\``), name);
});

Deno.test("a mistyped target gets a suggestion", () => {
  assert.throws(() => targetNamed("linux-arm"), /Did you mean "linux-arm64"/);
});

Deno.test("only a version with a suffix is a prerelease", () => {
  assert.deepEqual(["1.2.0", "1.2.0-rc.1"].map(isPrerelease), [false, true]);
});

Deno.test("a binary that needs a newer glibc than install.sh checks for is refused", async () => {
  const needing = (version) => () => Promise.resolve(`Name: GLIBC_2.9\nName: GLIBC_${version}`);
  await checkGlibc(needing(OLDEST_GLIBC), "clawback");
  await assert.rejects(checkGlibc(needing("2.99"), "clawback"), /needs glibc 2\.99/);
});
