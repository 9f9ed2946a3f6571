import type { Hook } from "./hook.ts";

// Not built yet.
export const hook: Hook<"after-tool"> = () => [];
