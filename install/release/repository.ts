// The one place that knows where the project lives: GitHub says so to each workflow run.
import type { Machine } from "../../src/platform/machine.ts";
import { VERSION } from "../../src/platform/self.ts";

export interface Repository {
  /** Its home page. */
  readonly url: string;
  /** Where Homebrew and scoop look for what the same owner publishes. */
  readonly tapUrl: string;
  readonly bucketUrl: string;
}

export const TAG = `v${VERSION}`;

/** Undefined outside a workflow. */
export function findRepository({ env }: Machine): Repository | undefined {
  const slug = env("GITHUB_REPOSITORY");
  if (slug === undefined) return undefined;
  const server = env("GITHUB_SERVER_URL") ?? "https://github.com";
  const url = `${server}/${slug}`;
  // It is written into shell, PowerShell and Ruby source.
  if (!/^[\w.-]+\/[\w.-]+$/.test(slug) || !/^[\w.:/-]+$/.test(url)) {
    throw new Error(`"${url}" is not the address of a repository, ending in owner/name`);
  }
  const owner = `${server}/${slug.split("/")[0]}`;
  return { url, tapUrl: `${owner}/homebrew-tap`, bucketUrl: `${owner}/scoop-bucket` };
}

export function requireRepository(machine: Machine): Repository {
  const repository = findRepository(machine);
  if (!repository) throw new Error("GITHUB_REPOSITORY must be set, as owner/name");
  return repository;
}
