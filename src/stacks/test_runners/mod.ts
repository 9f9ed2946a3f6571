import type { Ecosystem } from "../test_runner.ts";
import { cpp } from "./cpp.ts";
import { deno } from "./deno.ts";
import { dotnet } from "./dotnet.ts";
import { elixir } from "./elixir.ts";
import { go } from "./go.ts";
import { java } from "./java.ts";
import { javascript } from "./javascript.ts";
import { others } from "./others.ts";
import { php } from "./php.ts";
import { python } from "./python.ts";
import { ruby } from "./ruby.ts";
import { rust } from "./rust.ts";
import { swift } from "./swift.ts";

export const ECOSYSTEMS: readonly Ecosystem[] = [
  javascript,
  deno,
  python,
  go,
  rust,
  php,
  ruby,
  java,
  dotnet,
  cpp,
  swift,
  elixir,
  others,
];
