import { claudeExaminer } from "./claude.ts";
import { codexExaminer } from "./codex.ts";
import type { Examiner } from "./examiner.ts";

export const EXAMINERS: readonly Examiner[] = [claudeExaminer, codexExaminer];
