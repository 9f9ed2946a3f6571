// Authenticode, with a key that stays in Azure Artifact Signing.
import { join } from "../../src/platform/paths.ts";
import { inScratchFolder } from "../files/scratch.ts";
import { type Workbench } from "./runner.ts";
import { AZURE_SECRETS, requireSecrets } from "./secrets.ts";

interface NugetTool {
  readonly name: string;
  readonly version: string;
  readonly file: string;
}

const SIGNTOOL: NugetTool = {
  name: "Microsoft.Windows.SDK.BuildTools",
  version: "10.0.26100.4188",
  file: "bin/10.0.26100.0/x64/signtool.exe",
};
const CLIENT: NugetTool = {
  name: "Microsoft.ArtifactSigning.Client",
  version: "1.0.128",
  file: "bin/x64/Azure.CodeSigning.Dlib.dll",
};
/** The service's certificates last three days, so a signature with no timestamp would too. */
const TIMESTAMP_URL = "http://timestamp.acs.microsoft.com";

/** Signs `binary` in place. The client finds the tenant, client id and secret in the environment. */
export async function signForWindows({ machine, run }: Workbench, binary: string): Promise<void> {
  const secrets = requireSecrets(machine, AZURE_SECRETS);
  await inScratchFolder(async (scratch) => {
    const fetchTool = async ({ name, version, file }: NugetTool) => {
      const options = ["-Version", version, "-ExcludeVersion", "-NonInteractive"];
      await run("nuget", ["install", name, ...options, "-OutputDirectory", backslashed(scratch)]);
      return backslashed(join(scratch, name, file));
    };
    const signtool = await fetchTool(SIGNTOOL);
    const client = await fetchTool(CLIENT);
    const metadata = join(scratch, "metadata.json");
    const profile = {
      Endpoint: secrets.AZURE_SIGNING_ENDPOINT,
      CodeSigningAccountName: secrets.AZURE_SIGNING_ACCOUNT,
      CertificateProfileName: secrets.AZURE_SIGNING_PROFILE,
    };
    Deno.writeTextFileSync(metadata, JSON.stringify(profile));

    const digests = ["/fd", "SHA256", "/tr", TIMESTAMP_URL, "/td", "SHA256"];
    const key = ["/dlib", client, "/dmdf", backslashed(metadata)];
    await run(signtool, ["sign", ...digests, ...key, backslashed(binary)]);
    await run(signtool, ["verify", "/pa", backslashed(binary)]);
  });
}

/** These tools take a forward slash for the start of an option. */
const backslashed = (path: string): string => path.replaceAll("/", "\\");
