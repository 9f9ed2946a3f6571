import { isFile, listDirectory, remove } from "../../src/platform/files.ts";
import { join } from "../../src/platform/paths.ts";
import { inScratchFolder } from "../files/scratch.ts";
import { buildInstaller, signForMacos } from "./macos.ts";
import { writeLicences } from "./notices.ts";
import { requireProgram, type Workbench } from "./runner.ts";
import { archiveName, binaryName, type BuildTarget, installerName } from "./targets.ts";
import { signForWindows } from "./windows.ts";

export interface PackageRequest {
  readonly target: BuildTarget;
  readonly binary: string;
  readonly folder: string;
  readonly sign: boolean;
}

/** Writes one target's archive, and its installer for macOS. The given binary is not changed. */
export async function packageTarget(bench: Workbench, request: PackageRequest): Promise<void> {
  const { target, folder, sign } = request;
  if (!isFile(request.binary)) throw new Error(`there is no binary at ${request.binary}`);
  if (target.os !== bench.machine.os && (sign || target.os === "darwin")) {
    throw new Error(`${target.name} needs the tools of its own system, not ${bench.machine.os}`);
  }
  Deno.mkdirSync(folder, { recursive: true });
  await inScratchFolder(async (contents) => {
    const binary = join(contents, binaryName(target));
    Deno.copyFileSync(request.binary, binary);
    // A file that went through a workflow artifact has lost its mode.
    if (bench.machine.os !== "windows") Deno.chmodSync(binary, 0o755);
    await writeLicences(contents);

    if (target.os === "windows" && sign) await signForWindows(bench, binary);
    if (target.os === "darwin") {
      const installer = join(folder, installerName(target));
      if (sign) await signForMacos(bench, binary, installer);
      else await buildInstaller(bench.run, binary, installer);
    }
    await writeArchive(bench, contents, join(folder, archiveName(target)));
  });
}

/** Under another name until it is whole, so that a cut-off archive never gets a checksum. */
async function writeArchive(bench: Workbench, contents: string, archive: string): Promise<void> {
  const draft = `${archive}.part`;
  remove(draft);
  try {
    await (archive.endsWith(".zip") ? zip : tar)(bench, contents, draft);
    Deno.renameSync(draft, archive);
  } finally {
    remove(draft);
  }
}

function tar({ machine, run }: Workbench, contents: string, archive: string): Promise<string> {
  // Unpacked by root, the files would otherwise belong to whoever has the builder's user id.
  const owner = machine.os === "linux"
    ? ["--owner=0", "--group=0"]
    : ["--uid=0", "--gid=0", "--no-xattrs", "--no-mac-metadata"];
  const names = listDirectory(contents).map(({ name }) => name).sort();
  return run("tar", ["-czf", archive, ...owner, "--numeric-owner", "-C", contents, ...names]);
}

function zip({ machine, run }: Workbench, contents: string, archive: string): Promise<string> {
  const script = "Add-Type -AssemblyName System.IO.Compression.FileSystem; " +
    "[IO.Compression.ZipFile]::CreateFromDirectory($env:CONTENTS, $env:ARCHIVE)";
  const env = { CONTENTS: contents, ARCHIVE: archive };
  const shell = requireProgram(machine, "pwsh", "powershell");
  return run(shell, ["-NoProfile", "-NonInteractive", "-Command", script], { env });
}
