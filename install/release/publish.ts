import { isFile, listDirectory } from "../../src/platform/files.ts";
import { dirname, join } from "../../src/platform/paths.ts";
import { VERSION } from "../../src/platform/self.ts";
import { inScratchFolder } from "../files/scratch.ts";
import { CASK, MANIFEST } from "./listings.ts";
import { requireRepository, TAG } from "./repository.ts";
import { type Workbench } from "./runner.ts";
import { PUBLISHING_SECRETS, requireSecrets } from "./secrets.ts";
import { waivedSigners } from "./signing.ts";
import { bundleOf } from "./sigstore.ts";
import { artifactNames, CHECKSUMS, TARGETS } from "./targets.ts";

/** The identity that GitHub shows for commits made by a workflow. */
const COMMITTER = [
  "-c",
  "user.name=github-actions[bot]",
  "-c",
  "user.email=41898282+github-actions[bot]@users.noreply.github.com",
];

export const isPrerelease = (version: string): boolean => version.includes("-");

/** gh uploads to a draft, and makes it public only when every file is there. */
export async function publishRelease({ machine, run }: Workbench, folder: string): Promise<void> {
  const unsigned = [...TARGETS.flatMap(artifactNames), CHECKSUMS]
    .filter((name) => !isFile(bundleOf(join(folder, name))));
  if (unsigned.length > 0) throw new Error(`there is no signature for ${unsigned.join(", ")}`);
  const files = listDirectory(folder).map(({ name }) => join(folder, name)).sort();
  const waived = waivedSigners(machine).map(({ whenUnsigned }) => whenUnsigned);
  const options = [
    `--repo=${requireRepository(machine).url}`,
    `--title=Clawback ${VERSION}`,
    `--prerelease=${isPrerelease(VERSION)}`,
    "--verify-tag",
    "--generate-notes",
    ...waived.length > 0 ? [`--notes=${waived.join("\n\n")}`] : [],
  ];
  await run("gh", ["release", "create", TAG, ...options, ...files]);
}

/** Commits the cask to the tap and the manifest to the bucket. It is safe to run again. */
export async function publishListings(bench: Workbench, folder: string): Promise<void> {
  const { tapUrl, bucketUrl } = requireRepository(bench.machine);
  await commitFile(bench, tapUrl, join(folder, CASK), `Casks/${CASK}`);
  await commitFile(bench, bucketUrl, join(folder, MANIFEST), `bucket/${MANIFEST}`);
}

function commitFile(bench: Workbench, url: string, source: string, path: string): Promise<void> {
  const token = requireSecrets(bench.machine, PUBLISHING_SECRETS).PACKAGE_MANAGERS_TOKEN.trim();
  // In the environment, so that the token is in no argument, file or error message.
  const env = {
    GIT_TERMINAL_PROMPT: "0",
    GIT_CONFIG_COUNT: "1",
    GIT_CONFIG_KEY_0: "http.extraHeader",
    GIT_CONFIG_VALUE_0: `Authorization: Basic ${btoa(`x-access-token:${token}`)}`,
  };
  return inScratchFolder(async (clone) => {
    const git = (...args: string[]) => bench.run("git", args, { cwd: clone, env });
    await git("clone", "--depth=1", url, ".");
    Deno.mkdirSync(dirname(join(clone, path)), { recursive: true });
    Deno.copyFileSync(source, join(clone, path));
    await git("add", path);
    if (await git("status", "--porcelain") === "") return;
    await git(...COMMITTER, "commit", "--message", `clawback ${VERSION}`);
    await git("push", "origin", "HEAD");
  });
}
