import { deno } from "./deno/stack.ts";
import { go } from "./go/stack.ts";
import { node } from "./node/stack.ts";
import { php } from "./php/stack.ts";
import { python } from "./python/stack.ts";
import { rust } from "./rust/stack.ts";
import type { Stack } from "./tool.ts";

export const STACKS: readonly Stack[] = [deno, node, go, rust, python, php];
