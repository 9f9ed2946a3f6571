import type { Ecosystem } from "../ecosystem.ts";
import { cpp } from "./cpp.ts";
import { dotnet } from "./dotnet.ts";
import { elixir } from "./elixir.ts";
import { others } from "./generic.ts";
import { ruby } from "./ruby.ts";
import { swift } from "./swift.ts";

export const OTHERS: readonly Ecosystem[] = [ruby, dotnet, cpp, swift, elixir, others];
