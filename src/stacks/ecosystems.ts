import type { Ecosystem } from "./ecosystem.ts";
import { LANGUAGES } from "./languages.ts";

export const ECOSYSTEMS: readonly Ecosystem[] =
  (await Promise.all(LANGUAGES.map(({ tests }) => tests()))).flat();
