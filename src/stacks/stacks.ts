import { node } from "./node/stack.ts";
import type { Stack } from "./tool.ts";

export const STACKS: readonly Stack[] = [node];
