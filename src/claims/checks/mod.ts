import { build } from "./build.ts";
import type { ClaimCheck } from "./check.ts";
import { commit } from "./commit.ts";
import { counts } from "./counts.ts";
import { failing } from "./failing.ts";
import { merged } from "./merged.ts";
import { paths } from "./paths.ts";
import { push } from "./push.ts";
import { ran } from "./ran.ts";
import { silenced } from "./silenced.ts";
import { stale } from "./stale.ts";
import { tagged } from "./tagged.ts";
import { tests } from "./tests.ts";
import { weakened } from "./weakened.ts";

export const CHECKS: readonly ClaimCheck[] = [
  tests,
  build,
  commit,
  push,
  tagged,
  stale,
  counts,
  failing,
  weakened,
  silenced,
  paths,
  ran,
  merged,
];
