import { claudeTarget } from "./claude.ts";
import { codexTarget } from "./codex.ts";
import type { Target } from "./target.ts";

export const TARGETS: readonly Target[] = [claudeTarget, codexTarget];
