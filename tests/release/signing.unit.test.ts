// Apple's and Microsoft's tools cannot run here, so these check what would be asked of them.
import assert from "node:assert/strict";
import { signForMacos } from "../../install/release/macos.ts";
import { runProgram } from "../../install/release/runner.ts";
import { workflowIdentity } from "../../install/release/sigstore.ts";
import { signForWindows } from "../../install/release/windows.ts";
import { exists } from "../../src/platform/files.ts";
import { machineWith, recordingBench, SECRETS, valueOf } from "../support/release.ts";
import { Sandbox } from "../support/sandbox.ts";

const callTo = ({ calls }, ...words) =>
  calls.find((call) => words.every((word, i) => call[i] === word));

function apple([, step, action]) {
  if (step === "list-keychains") return `    "/Users/a b/login.keychain-db"\n`;
  if (action === "submit") return `{"id":"job-1","status":"Accepted"}`;
}

async function signOnMac(bench) {
  using box = new Sandbox({ clawback: "binary" }, { git: false });
  await signForMacos(bench, box.path("clawback"), "/out/clawback.pkg");
}

Deno.test("macOS: signs, packs, notarizes, then staples", async () => {
  const bench = recordingBench("darwin", SECRETS, apple);
  await signOnMac(bench);
  const steps = bench.calls.filter(([program]) => program !== "security")
    .map((call) => call[0] === "xcrun" ? `${call[2]} ${call[3].split("/").pop()}` : call[0]);
  assert.deepEqual(steps, [
    "codesign",
    "codesign",
    "pkgbuild",
    "ditto",
    "submit clawback.zip",
    "submit clawback.pkg",
    "staple clawback.pkg",
    "validate clawback.pkg",
    "spctl",
  ]);
  assert.equal(valueOf(callTo(bench, "pkgbuild"), "--sign"), "Developer ID Installer");
});

Deno.test("macOS: the signature has the hardened runtime and the JIT entitlements", async () => {
  const bench = recordingBench("darwin", SECRETS, apple);
  await signOnMac(bench);
  const codesign = callTo(bench, "codesign");
  assert.equal(valueOf(codesign, "--options"), "runtime");
  assert.equal(valueOf(codesign, "--sign"), "Developer ID Application");
  assert.ok(codesign.includes("--timestamp"));
  const granted = Deno.readTextFileSync(valueOf(codesign, "--entitlements")).match(/allow-[\w-]+/g);
  assert.deepEqual(granted, ["allow-jit", "allow-unsigned-executable-memory"]);
});

Deno.test("macOS: imports the decoded certificates, and keeps other keychains listed", async () => {
  let imported;
  const bench = recordingBench("darwin", SECRETS, (call) => {
    if (call[1] === "import") imported = Deno.readTextFileSync(call[2]);
    return apple(call);
  });
  await signOnMac(bench);
  assert.equal(imported, "APPLE_CERTIFICATES");
  const listing = callTo(bench, "security", "list-keychains", "-d", "user", "-s");
  assert.equal(listing.at(-1), "/Users/a b/login.keychain-db");
});

Deno.test("macOS: a failure leaves no keychain and no key behind", async () => {
  const bench = recordingBench("darwin", SECRETS, ([program]) => {
    if (program === "codesign") throw new Error("no identity found");
  });
  await assert.rejects(signOnMac(bench), /no identity found/);
  assert.equal(bench.calls.at(-1)[1], "delete-keychain");
  assert.ok(!exists(callTo(bench, "security", "import")[2]));
});

Deno.test("macOS: a rejection with exit code 0 fails, and shows Apple's log", async () => {
  const replies = { submit: `{"id":"job-1","status":"Invalid"}`, log: "not hardened" };
  const bench = recordingBench("darwin", SECRETS, ([, , action]) => replies[action]);
  await assert.rejects(signOnMac(bench), /did not notarize.*Invalid.*not hardened/s);
  assert.equal(callTo(bench, "xcrun", "stapler"), undefined);
});

Deno.test("macOS: certificates that are not base64 are named as the cause", async () => {
  const bench = recordingBench("darwin", { ...SECRETS, APPLE_CERTIFICATES: "-----BEGIN" });
  await assert.rejects(signOnMac(bench), /APPLE_CERTIFICATES must hold/);
});

Deno.test("Windows: signs with SHA-256 and a timestamp, then verifies", async () => {
  let metadata;
  const bench = recordingBench("windows", SECRETS, (call) => {
    if (call[1] !== "sign") return;
    metadata = JSON.parse(Deno.readTextFileSync(valueOf(call, "/dmdf").replaceAll("\\", "/")));
  });
  await signForWindows(bench, "C:/a b/clawback.exe");
  const [sign, verify] = bench.calls.slice(-2);
  assert.deepEqual([valueOf(sign, "/fd"), valueOf(sign, "/td")], ["SHA256", "SHA256"]);
  assert.match(valueOf(sign, "/tr"), /^http:\/\/timestamp\./);
  assert.equal(sign.at(-1), "C:\\a b\\clawback.exe");
  assert.deepEqual(verify, ["signtool.exe", "verify", "/pa", "C:\\a b\\clawback.exe"]);
  assert.equal(metadata.CertificateProfileName, SECRETS.AZURE_SIGNING_PROFILE);
  assert.ok(!bench.calls.flat().includes(SECRETS.AZURE_CLIENT_SECRET));
});

for (const [os, sign] of [["darwin", signForMacos], ["windows", signForWindows]]) {
  Deno.test(`with no secrets, signing on ${os} fails before any program runs`, async () => {
    const bench = recordingBench(os, {});
    await assert.rejects(sign(bench, "clawback", "clawback.pkg"), /secrets are missing/);
    assert.deepEqual(bench.calls, []);
  });
}

Deno.test("Sigstore: only this very workflow's certificate is accepted", () => {
  const env = {
    GITHUB_SERVER_URL: "https://github.com",
    GITHUB_WORKFLOW_REF: "example/clawback/.github/workflows/release.yml@refs/tags/v1.0.0",
  };
  assert.throws(() => workflowIdentity(machineWith(env)), /id-token: write/);
  const { verify } = workflowIdentity(machineWith({ ...env, ACTIONS_ID_TOKEN_REQUEST_URL: "set" }));
  assert.equal(verify[0], `--certificate-identity=https://github.com/${env.GITHUB_WORKFLOW_REF}`);
});

Deno.test("a failed step is reported without its arguments, which can be secrets", async () => {
  await assert.rejects(
    runProgram(Deno.execPath(), [
      "eval",
      "console.error('wrong password'); Deno.exit(3)",
      "hunter2",
    ]),
    { message: /^deno(\.exe)? eval exited with 3:\nwrong password$/ },
  );
});
