import assert from "node:assert/strict";
import { assembleRelease } from "../../install/release/folder.ts";
import { packageTarget } from "../../install/release/package.ts";
import { publishListings, publishRelease } from "../../install/release/publish.ts";
import { requireRepository, TAG } from "../../install/release/repository.ts";
import { runProgram } from "../../install/release/runner.ts";
import { signWithSigstore } from "../../install/release/sigstore.ts";
import { smokeTestArchive } from "../../install/release/smoke.ts";
import { archiveName, targetNamed } from "../../install/release/targets.ts";
import { VERSION } from "../../src/platform/self.ts";
import {
  machineWith,
  packEveryTarget,
  recordingBench,
  SECRETS,
  valueOf,
} from "../support/release.ts";
import { BINARY, CONDA_BIN, ROOT, Sandbox } from "../support/sandbox.ts";

const GITHUB = { GITHUB_REPOSITORY: "example/clawback" };
const REPOSITORY = requireRepository(machineWith(GITHUB));
const DOWNLOADS = `https://github.com/example/clawback/releases/download/${TAG}`;

Deno.test("a release of all six targets", async (t) => {
  using box = new Sandbox({}, { git: false });
  box.addToPath(CONDA_BIN);
  box.env.COSIGN_PASSWORD = "";
  const folder = box.path("release");
  const run = (program, args, { cwd = box.project, env } = {}) =>
    runProgram(program, args, { cwd, env: { ...box.env, ...env }, clearEnv: true });
  const checksumOf = async (name) => (await run("sha256sum", [`${folder}/${name}`])).split(" ")[0];
  const readCask = async (...args) => {
    const reader = `${ROOT}/tests/fixtures/release/cask_reader.rb`;
    return JSON.parse(await run("ruby", [reader, `${folder}/clawback.rb`, ...args]));
  };
  await packEveryTarget(box, folder);
  box.write({ "release/clawback-0.0.1-linux-x64.tar.gz": "left from an older version" });
  const files = assembleRelease(folder, REPOSITORY);

  await t.step("has checksums for six archives, two installers and two scripts", async () => {
    const checked = await run("sha256sum", ["--strict", "-c", "SHA256SUMS"], { cwd: folder });
    assert.equal(checked.match(/: OK$/gm).length, 10);
  });

  await t.step("has archives with the binary and the licences, owned by root", async () => {
    const archive = `${folder}/${archiveName(targetNamed("linux-arm64"))}`;
    assert.match(await run("tar", ["-tvzf", archive]), /^-rwxr-xr-x 0\/0 .* clawback$/m);
    assert.equal(await run("tar", ["-tzf", archive]), "LICENSE\nNOTICES.md\nclawback\n");
    const notices = await run("tar", ["-xzOf", archive, "NOTICES.md"]);
    assert.match(notices, /## Deno\n\nMIT License[^]*## V8\n[^]*Redistributions in binary form/);
    assert.match(notices, /## ICU\n\nUNICODE LICENSE V3/);
    assert.match(notices, /## pathe@.*\n\nMIT License/);
    const { imports } = JSON.parse(Deno.readTextFileSync(`${ROOT}/deno.json`));
    const unlisted = Object.keys(imports).filter((name) => !notices.includes(`\n## ${name}@`));
    assert.deepEqual(unlisted, ["fast-check"], "only what tests use may go without its licence");
  });

  await t.step("has a cask that gives each system its own archive and checksum", async () => {
    assert.equal(await run("ruby", ["-wc", `${folder}/clawback.rb`]), "Syntax OK\n");
    for (const system of ["macos", "linux"]) {
      for (const [brewCpu, cpu] of [["arm", "arm64"], ["intel", "x64"]]) {
        const name = `clawback-${VERSION}-${system}-${cpu}.tar.gz`;
        const { url, sha256, version } = await readCask(system, brewCpu);
        assert.deepEqual([url, sha256], [`${DOWNLOADS}/${name}`, await checksumOf(name)]);
        assert.equal(version, VERSION);
      }
    }
  });

  await t.step("has a cask whose completions come from the real binary", async () => {
    const { binary, completions: [program, ...args], caveats } = await readCask("linux", "intel");
    assert.deepEqual([binary, program], ["clawback", "clawback"]);
    assert.match(await run(BINARY, [...args, "zsh"]), /^#compdef clawback/);
    assert.match(caveats, /clawback install/);
  });

  await t.step("has a scoop manifest with the required fields and real checksums", async () => {
    const manifest = JSON.parse(box.read("release/clawback.json"));
    const { version, homepage, license, bin, architecture, autoupdate } = manifest;
    assert.deepEqual([version, homepage, license, bin], [
      VERSION,
      REPOSITORY.url,
      "MIT",
      "clawback.exe",
    ]);
    for (const [key, cpu] of [["64bit", "x64"], ["arm64", "arm64"]]) {
      const name = `clawback-${VERSION}-windows-${cpu}.zip`;
      const url = `${DOWNLOADS}/${name}`;
      assert.deepEqual(architecture[key], { url, hash: await checksumOf(name) });
      assert.equal(autoupdate.architecture[key].url, url.replaceAll(VERSION, "$version"));
    }
    assert.deepEqual(Object.keys(manifest).filter((key) => key.includes("uninstall")), []);
  });

  await t.step("is not published without signatures", async () => {
    const bench = recordingBench("linux", GITHUB);
    await assert.rejects(publishRelease(bench, folder), /no signature for clawback-/);
    assert.deepEqual(bench.calls, []);
  });

  await t.step("is signed by cosign, offline, and a changed file then fails", async () => {
    await run("cosign", ["generate-key-pair"]);
    await run("cosign", ["signing-config", "create", "--out=config.json"]);
    await run("cosign", ["trusted-root", "create", "--out=root.json"]);
    const sign = ["--key=cosign.key", "--signing-config=config.json", "--trusted-root=root.json"];
    const verify = ["--key=cosign.pub", "--insecure-ignore-tlog", "--trusted-root=root.json"];
    await signWithSigstore(run, files, { sign, verify });

    box.write({ changed: `${box.read("release/SHA256SUMS")}\n` });
    const check = ["verify-blob", `--bundle=${folder}/SHA256SUMS.sigstore.json`, ...verify];
    await run("cosign", [...check, `${folder}/SHA256SUMS`]);
    await assert.rejects(run("cosign", [...check, "changed"]), /exited with 1/);
  });

  await t.step("is published under its tag, with each file and its signature", async () => {
    const bench = recordingBench("linux", GITHUB);
    await publishRelease(bench, folder);
    const [call] = bench.calls;
    assert.deepEqual(call.slice(0, 5), [
      "gh",
      "release",
      "create",
      TAG,
      `--repo=${REPOSITORY.url}`,
    ]);
    for (const file of files) {
      assert.ok(call.includes(file) && call.includes(`${file}.sigstore.json`));
    }
  });

  await t.step("says in its notes which system is unsigned", async () => {
    const bench = recordingBench("linux", { ...GITHUB, UNSIGNED_SYSTEMS: "windows" });
    await publishRelease(bench, folder);
    assert.match(
      bench.calls[0].find((word) => word.startsWith("--notes=")),
      /Windows .* not signed/,
    );
  });

  await t.step("is committed to the tap and the bucket once, however often that runs", async () => {
    const places = [["homebrew-tap", "Casks", "clawback.rb"], [
      "scoop-bucket",
      "bucket",
      "clawback.json",
    ]];
    for (const [name] of places) box.git("init", "--bare", `example/${name}`);
    const machine = machineWith({
      ...GITHUB,
      ...SECRETS,
      GITHUB_SERVER_URL: `file://${box.project}`,
    });
    await publishListings({ machine, run }, folder);
    await publishListings({ machine, run }, folder);
    for (const [name, subfolder, file] of places) {
      const git = (...args) => box.git("-C", `example/${name}`, ...args);
      assert.equal(git("log", "--format=%s"), `clawback ${VERSION}`);
      assert.equal(`${git("show", `HEAD:${subfolder}/${file}`)}\n`, box.read(`release/${file}`));
    }
  });

  await t.step("fails its smoke test, as these binaries are not Clawback", async () => {
    const bench = { machine: box.machine(), run: runProgram };
    await assert.rejects(
      smokeTestArchive(bench, targetNamed("linux-x64"), folder),
      /did not start/,
    );
  });

  await t.step("is not assembled with a target missing", () => {
    Deno.removeSync(`${folder}/clawback-${VERSION}-macos-x64.pkg`);
    assert.throws(() => assembleRelease(folder, REPOSITORY), /lacks clawback-.*-macos-x64\.pkg$/);
  });
});

Deno.test("the archive and the installer hold the binary as it is after signing", async () => {
  using box = new Sandbox({ clawback: "built" }, { git: false });
  const packed = [];
  const bench = recordingBench("darwin", SECRETS, (call) => {
    const pack = (option, path = "clawback") =>
      packed.push(box.read(`${valueOf(call, option)}/${path}`));
    if (call[1] === "--force") Deno.writeTextFileSync(call.at(-1), "signed");
    if (call[0] === "pkgbuild") {
      pack("--root", "bin/clawback");
      assert.match(box.read(`${valueOf(call, "--root")}/share/doc/clawback/NOTICES.md`), /## V8/);
    }
    if (call[0] === "tar") pack("-C") && Deno.writeTextFileSync(call[2], "");
    return `{"status":"Accepted"}`;
  });
  const request = { binary: box.path("clawback"), folder: box.path("out"), sign: true };
  await packageTarget(bench, { ...request, target: targetNamed("macos-arm64") });
  assert.deepEqual(packed, ["signed", "signed"]);
  assert.equal(box.read("clawback"), "built");
  await assert.rejects(
    packageTarget(bench, { ...request, target: targetNamed("windows-x64") }),
    /needs the tools of its own system/,
  );
});
