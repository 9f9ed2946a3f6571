import type { Language } from "./language.ts";
import { LANGUAGES } from "./languages.ts";
import type { Stack } from "./tool.ts";

async function stackOf({ tools, lockfiles }: Language): Promise<Stack[]> {
  return tools ? [{ ...(await tools()).stack, lockfiles: Object.keys(lockfiles) }] : [];
}

export const STACKS: readonly Stack[] = (await Promise.all(LANGUAGES.map(stackOf))).flat();
