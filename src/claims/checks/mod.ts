import type { Check } from "./check.ts";
import { commit } from "./commit.ts";
import { merged } from "./merged.ts";
import { paths } from "./paths.ts";
import { push } from "./push.ts";
import { ran } from "./ran.ts";
import { silenced } from "./silenced.ts";
import { stale } from "./stale.ts";
import { tagged } from "./tagged.ts";
import { tests } from "./tests.ts";

export const CHECKS: readonly Check[] = [
  tests,
  commit,
  push,
  tagged,
  stale,
  silenced,
  paths,
  ran,
  merged,
];
