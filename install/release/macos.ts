// Developer ID signing, notarization, and the installer package.
import { ROOT } from "./locations.ts";
import { asObject, parseJson } from "../../src/platform/json.ts";
import { join } from "../../src/platform/paths.ts";
import { VERSION } from "../../src/platform/self.ts";
import { inScratchFolder } from "../files/scratch.ts";
import { writeLicences } from "./notices.ts";
import { type Runner, type Workbench } from "./runner.ts";
import { APPLE_SECRETS, requireSecrets } from "./secrets.ts";

const IDENTIFIER = "clawback";
/** Under the hardened runtime, V8 dies at start without these. */
const ENTITLEMENTS = join(ROOT, "install/release/entitlements.plist");
export const INSTALLER_LOCATION = "/usr/local";

/** `signing` holds more options for pkgbuild. */
export function buildInstaller(
  run: Runner,
  binary: string,
  installer: string,
  signing: readonly string[] = [],
): Promise<string> {
  return inScratchFolder(async (root) => {
    Deno.chmodSync(root, 0o755);
    Deno.mkdirSync(join(root, "bin"));
    Deno.copyFileSync(binary, join(root, "bin/clawback"));
    await writeLicences(join(root, "share/doc/clawback"));
    const contents = ["--root", root, "--install-location", INSTALLER_LOCATION];
    const identity = ["--identifier", IDENTIFIER, "--version", VERSION];
    return run("pkgbuild", [...contents, ...identity, ...signing, installer]);
  });
}

/** Signs and notarizes `binary` in place, and writes a signed installer with its ticket stapled. */
export async function signForMacos(
  { machine, run }: Workbench,
  binary: string,
  installer: string,
): Promise<void> {
  const secrets = requireSecrets(machine, APPLE_SECRETS);
  await inScratchFolder(async (scratch) => {
    const certificates = join(scratch, "certificates.p12");
    const key = join(scratch, "notary.p8");
    Deno.writeFileSync(certificates, decodeCertificates(secrets.APPLE_CERTIFICATES));
    Deno.writeTextFileSync(key, secrets.APPLE_NOTARY_KEY);
    const account = ["--key-id", secrets.APPLE_NOTARY_KEY_ID];
    const login = ["--key", key, ...account, "--issuer", secrets.APPLE_NOTARY_ISSUER];

    const keychain = join(scratch, "signing.keychain-db");
    const password = secrets.APPLE_CERTIFICATES_PASSWORD;
    await withKeychain(run, keychain, certificates, password, async () => {
      const signAs = (name: string) => ["--timestamp", "--keychain", keychain, "--sign", name];
      const hardened = ["--options", "runtime", "--entitlements", ENTITLEMENTS];
      const signing = [...signAs("Developer ID Application"), "--identifier", IDENTIFIER];
      await run("codesign", ["--force", ...hardened, ...signing, binary]);
      await run("codesign", ["--verify", "--strict", binary]);
      await buildInstaller(run, binary, installer, signAs("Developer ID Installer"));
    });

    const zip = join(scratch, "clawback.zip");
    await run("ditto", ["-c", "-k", binary, zip]);
    await notarize(run, zip, login);
    await notarize(run, installer, login);
    await run("xcrun", ["stapler", "staple", installer]);
    await run("xcrun", ["stapler", "validate", installer]);
    await run("spctl", ["--assess", "--type", "install", installer]);
  });
}

function decodeCertificates(base64: string): Uint8Array {
  try {
    return Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  } catch {
    throw new Error("APPLE_CERTIFICATES must hold a .p12 file in base64");
  }
}

async function withKeychain(
  run: Runner,
  keychain: string,
  certificates: string,
  certificatesPassword: string,
  work: () => Promise<void>,
): Promise<void> {
  const security = (...args: string[]) => run("security", args);
  const password = crypto.randomUUID();
  await security("create-keychain", "-p", password, keychain);
  try {
    await security("set-keychain-settings", keychain); // with no option, it never locks itself
    await security("unlock-keychain", "-p", password, keychain);
    const tools = ["-T", "/usr/bin/codesign", "-T", "/usr/bin/pkgbuild"];
    await security("import", certificates, "-k", keychain, "-P", certificatesPassword, ...tools);
    // Without this, the first use of a key waits for a click.
    await security("set-key-partition-list", "-S", "apple-tool:,apple:", "-k", password, keychain);
    const listed = await security("list-keychains", "-d", "user");
    const others = [...listed.matchAll(/"(.+)"/g)].map(([, path]) => path);
    await security("list-keychains", "-d", "user", "-s", keychain, ...others);
    await work();
  } finally {
    await security("delete-keychain", keychain);
  }
}

/** The verdict is read from the reply, as notarytool can exit 0 on a rejection. */
async function notarize(run: Runner, file: string, login: readonly string[]): Promise<void> {
  const submit = ["notarytool", "submit", file, ...login, "--wait", "--output-format", "json"];
  const reply = await run("xcrun", submit);
  const { status, id } = asObject(parseJson(reply));
  if (status === "Accepted") return;
  const log = typeof id === "string" ? await run("xcrun", ["notarytool", "log", id, ...login]) : "";
  throw new Error(`Apple did not notarize ${file}: ${reply}\n${log}`);
}
