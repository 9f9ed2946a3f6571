// install.sh under dash and bash, and install.ps1 under pwsh, each told that it is on another system.
import assert from "node:assert/strict";
import { indexFolder } from "../../install/release/folder.ts";
import { OLDEST_GLIBC } from "../../install/release/targets.ts";
import { listDirectory } from "../../src/platform/files.ts";
import { findProgram } from "../../src/platform/process.ts";
import { VERSION } from "../../src/platform/self.ts";
import { copyFolder, packEveryTarget, serveFolder } from "../support/release.ts";
import { CONDA_BIN, ROOT, Sandbox } from "../support/sandbox.ts";

const STICK = "USB stick [é] $HOME's";
const LINUX = { SYSTEM: "Linux", CPU: "x86_64", GLIBC: `glibc ${OLDEST_GLIBC}` };
const WINDOWS = { OS: "Windows_NT", PROCESSOR_ARCHITECTURE: "AMD64" };

const SYSTEM_PROGRAMS = {
  "~/system/uname": `#!/bin/sh\nif [ "$1" = -s ]; then echo "$SYSTEM"; else echo "$CPU"; fi\n`,
  "~/system/getconf": `#!/bin/sh\ncase $1 in LONG_BIT) echo "\${BITS:-64}" ;; ` +
    `PAGESIZE) echo "\${PAGE:-4096}" ;; *) echo "\${GLIBC:?}" ;; esac\n`,
  "~/system/ldd": `#!/bin/sh\necho "$LDD" >&2; exit 1\n`,
  "~/system/sw_vers": `#!/bin/sh\necho "\${MACOS:-15.1}"\n`,
  "~/system/sysctl": `#!/bin/sh\necho "$APPLE_SILICON"\n`,
};

const posix = (name) => ({
  name,
  script: "install.sh",
  start: [name],
  piped: [name, "-s"],
  from: "--from",
  version: "--version",
  system: LINUX,
  target: "linux-x64",
  archive: `clawback-${VERSION}-linux-x64.tar.gz`,
  picks: [
    [{ CPU: "aarch64", GLIBC: "glibc 2.40.9000" }, "linux-arm64"],
    [{ GLIBC: "", LDD: "ldd (GNU libc) 2.31" }, "linux-x64"],
    [{ SYSTEM: "Darwin", GLIBC: "" }, "macos-x64"],
    [{ SYSTEM: "Darwin", CPU: "arm64" }, "macos-arm64"],
    [{ SYSTEM: "Darwin", APPLE_SILICON: "1" }, "macos-arm64"],
  ],
  refuses: [
    [{ GLIBC: "", LDD: "musl libc (x86_64)" }, /uses musl/],
    [{ GLIBC: "glibc 2.26" }, /has glibc 2\.26\. Clawback needs 2\.27/],
    [{ GLIBC: "glibc 2.9" }, /has glibc 2\.9\./],
    [{ GLIBC: "", LDD: "ldd (Ubuntu GLIBC 2.23-0ubuntu11) 2.23" }, /has glibc 2\.23\./],
    [{ CPU: "riscv64" }, /no Clawback for riscv64/],
    [{ CPU: "armv7l" }, /no Clawback for armv7l/],
    [{ CPU: "aarch64", BITS: "32" }, /32-bit/],
    [{ SYSTEM: "Darwin", MACOS: "11.7" }, /macOS 11\.7\. Clawback needs 12/],
    [{ SYSTEM: "FreeBSD" }, /no Clawback for FreeBSD/],
    [{ SYSTEM: "MINGW64_NT-10.0" }, /run install\.ps1/],
  ],
});

const POWERSHELL = {
  name: "pwsh",
  script: "install.ps1",
  start: ["pwsh", "-NoProfile", "-File"],
  piped: ["pwsh", "-NoProfile", "-Command", "[Console]::In.ReadToEnd() | Invoke-Expression"],
  from: "-From",
  version: "-Version",
  system: WINDOWS,
  target: "windows-x64",
  archive: `clawback-${VERSION}-windows-x64.zip`,
  picks: [
    [{ PROCESSOR_ARCHITECTURE: "ARM64" }, "windows-arm64"],
    [{ PROCESSOR_ARCHITECTURE: "x86", PROCESSOR_ARCHITEW6432: "AMD64" }, "windows-x64"],
    [{ PROCESSOR_IDENTIFIER: "ARMv8 (64-bit) Family 8 Model 1" }, "windows-arm64"],
  ],
  refuses: [
    [{ PROCESSOR_ARCHITECTURE: "x86" }, /no Clawback for x86/],
    [{ OS: "" }, /run install\.sh/],
  ],
};

/** One shell, and a copy of the release on a stick. */
class Trial extends Sandbox {
  constructor(shell, release) {
    super(SYSTEM_PROGRAMS, { git: false });
    this.shell = shell;
    this.stick = this.path(STICK);
    copyFolder(release, this.stick);
    this.addToPath(this.path("~/system"), CONDA_BIN);
    Object.assign(this.env, shell.system, { TMPDIR: this.path("~/tmp") });
    Deno.mkdirSync(this.env.TMPDIR);
  }

  runScript = (folder, args, env) =>
    this.run([...this.shell.start, `${folder}/${this.shell.script}`, ...args], { env });
  fromStick = (args = [], env) => this.runScript(this.stick, args, env);
  fromCheckout = (args) => this.runScript(`${ROOT}/install`, args);
  piped = (cwd) =>
    this.run(this.shell.piped, { stdin: this.read(`${STICK}/${this.shell.script}`), cwd });
  editChecksums = (edit) =>
    this.write({ [`${STICK}/SHA256SUMS`]: edit(this.read(`${STICK}/SHA256SUMS`)) });

  assertInstalled({ code, stdout, stderr }, call = `${this.shell.target} <install>`) {
    assert.deepEqual({ code, stderr }, { code: 0, stderr: "" });
    assert.equal(stdout.trim().split("\n").at(-1), call);
    this.#assertTidy();
  }

  assertRefused({ code, stdout, stderr }, message) {
    assert.deepEqual({ code, stdout }, { code: 1, stdout: "" });
    assert.match(stderr, message);
    this.#assertTidy();
  }

  #assertTidy() {
    assert.deepEqual(
      listDirectory(this.env.TMPDIR).filter(({ name }) => /^clawback/.test(name)),
      [],
    );
  }
}

const utf16 = (text) => new Uint8Array(Uint16Array.from(text, (c) => c.charCodeAt(0)).buffer);

const BEHAVIOURS = {
  async "installs from its own folder, and passes options on whole"(trial, { target, version }) {
    const result = await trial.fromStick(["--with-codex", version, `v${VERSION}`, "--x", "a b"]);
    trial.assertInstalled(result, `${target} <install> <--with-codex> <--x> <a b>`);
  },
  async "installs from a folder that is named"(trial, { from }) {
    trial.assertInstalled(await trial.fromCheckout([from, STICK]));
  },
  async "picks the archive for each system"(trial, { picks }) {
    for (const [env, target] of picks) {
      trial.assertInstalled(await trial.fromStick([], env), `${target} <install>`);
    }
  },
  async "refuses an unsupported system"(trial, { refuses }) {
    for (const [env, message] of refuses) {
      trial.assertRefused(await trial.fromStick([], env), message);
    }
  },
  async "refuses a changed archive, from a folder and from a server"(trial, { archive, from }) {
    Deno.writeTextFileSync(`${trial.stick}/${archive}`, "!", { append: true });
    const mismatch = /checksum mismatch.*\n {2}expected \w{64}\n {2}found {4}\w{64}/;
    trial.assertRefused(await trial.fromStick(), mismatch);
    await using server = serveFolder(trial.stick);
    trial.assertRefused(await trial.fromCheckout([from, `${server.url}/`]), mismatch);
  },
  async "refuses an archive that is missing or not listed"(trial, { archive, from }) {
    Deno.removeSync(`${trial.stick}/${archive}`);
    trial.assertRefused(await trial.fromStick(), /there is no clawback-\S+ in /);
    await using server = serveFolder(trial.stick);
    trial.assertRefused(await trial.fromCheckout([from, server.url]), /could not download http/);
    trial.editChecksums(() => "");
    trial.assertRefused(await trial.fromStick(), /lists no archive for /);
  },
  async "reads checksums that another system saved"(trial, { archive }) {
    const checksum = trial.read(`${STICK}/SHA256SUMS`).split(`  ${archive}`)[0].slice(-64);
    const text = `\ufeff${checksum.toUpperCase()} *${archive}\r\n`;
    for (const saved of [text, utf16(text)]) {
      trial.editChecksums(() => saved);
      trial.assertInstalled(await trial.fromStick());
    }
  },
  async "does not guess between versions"(trial, { version }) {
    trial.editChecksums((text) => text + text.replaceAll(VERSION, `${VERSION}-rc.1`));
    trial.assertRefused(await trial.fromStick(), /lists several archives/);
    trial.assertRefused(await trial.fromStick([version, "99.0.0"]), /no archive of version 99/);
    trial.assertInstalled(await trial.fromStick([version, VERSION]));
  },
  async "as published, downloads the latest or a given release"(trial, shell) {
    await using server = serveFolder(trial.stick);
    indexFolder(trial.stick, { url: server.url });
    // Piped, it has no folder of its own, and must not take the working folder for one.
    trial.assertInstalled(await trial.piped(STICK));
    trial.write({ [shell.script]: trial.read(`${STICK}/${shell.script}`) });
    trial.assertInstalled(await trial.runScript(".", [shell.version, VERSION]));
    const paths = ["latest/download", `download/v${VERSION}`].flatMap((place) =>
      ["SHA256SUMS", shell.archive].map((name) => `/releases/${place}/${name}`)
    );
    assert.deepEqual(server.requests, paths);
  },
  async "in the checkout, says that it has nowhere to download from"(trial) {
    trial.assertRefused(await trial.fromCheckout([]), /no published release/);
  },
  async "fails when clawback install does"(trial) {
    assert.notEqual((await trial.fromStick(["--fail"])).code, 0);
  },
};

const POSIX_BEHAVIOURS = {
  async "says why the program does not start"(trial) {
    const causes = [
      [{}, /forbids programs/],
      [{ TMPDIR: "." }, /TMPDIR must be a full path/],
      [{ CPU: "aarch64", PAGE: "16384" }, /pages of 16384 bytes/],
    ];
    for (const [env, cause] of causes) {
      const { code, stderr } = await trial.fromStick([], { ...env, CRASH: "1" });
      assert.equal(code, 1);
      assert.match(stderr, cause);
    }
  },
  async "needs a value for --from"(trial) {
    for (const args of [["--from"], ["--from", "--with-codex"], ["--from="]]) {
      trial.assertRefused(await trial.fromStick(args), /--from needs a value/);
    }
  },
  async "never installs with no way to verify, and falls back to openssl and wget"(
    trial,
    { name },
  ) {
    const lend = (program) =>
      Deno.symlinkSync(findProgram(program, trial.machine()), trial.path(`~/system/${program}`));
    [name, ..."cat dirname grep gzip mktemp rm sed tar tr wc".split(" ")].forEach(lend);
    const env = { PATH: trial.path("~/system") };
    trial.assertRefused(await trial.fromStick([], env), /needed to verify/);
    trial.assertRefused(await trial.fromStick(["--from=http://127.0.0.1"], env), /curl or wget/);
    ["openssl", "wget"].forEach(lend);
    await using server = serveFolder(trial.stick);
    trial.assertInstalled(await trial.fromStick([`--from=${server.url}`], env));
  },
};

const POWERSHELL_BEHAVIOURS = {
  async "piped, fails without ending or changing the user's session"(trial) {
    const session =
      "try { Get-Content -Raw $env:SCRIPT | Invoke-Expression } catch { 'caught' }; " +
      "$ErrorActionPreference";
    const env = { SCRIPT: `${ROOT}/install/install.ps1` };
    const { stdout } = await trial.run(["pwsh", "-NoProfile", "-Command", session], { env });
    assert.equal(stdout, "caught\nContinue\n");
  },
};

Deno.test("the install scripts", async (t) => {
  using workshop = new Sandbox({}, { git: false });
  workshop.addToPath(CONDA_BIN);
  await packEveryTarget(workshop, workshop.project);
  for (const shell of [posix("dash"), posix("bash"), POWERSHELL]) {
    const own = shell === POWERSHELL ? POWERSHELL_BEHAVIOURS : POSIX_BEHAVIOURS;
    for (const [behaviour, check] of Object.entries({ ...BEHAVIOURS, ...own })) {
      await t.step(`${shell.name}: ${behaviour}`, async () => {
        using trial = new Trial(shell, workshop.project);
        await check(trial, shell);
      });
    }
  }
});
