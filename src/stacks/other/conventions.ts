import type { Conventions } from "../language.ts";
import { cpp } from "./cpp.ts";
import { dotnet } from "./dotnet.ts";
import { elixir } from "./elixir.ts";
import { generic } from "./generic.ts";
import { ruby } from "./ruby.ts";
import { swift } from "./swift.ts";

export const conventions: Conventions = {
  tests: [ruby, dotnet, cpp, swift, elixir, generic],
  checkerPrograms: ["rubocop"],
  checkerKinds: {
    lint: "rubocop shellcheck swiftlint ktlint mix:credo",
    build: "dotnet:build swift:build mix:compile zig:build cmake:--build ninja",
  },
  complaints: {
    types: /^Found [1-9]\d* errors? in /,
    lint: /^Found [1-9]\d* (?:errors?|problems?)\.?$|[1-9]\d* offenses? detected/,
    build: /^Build (?:FAILED|failed)|^make(?:\[\d+\])?: \*\*\* /,
  },
  checkerConfig: /^\.rubocop\.yml$/,
  suppression:
    /(?<=# {0,3})(?:rubocop: ?(?:disable|todo)|shellcheck disable)|(?<=\/\/ {0,3})(?:NOLINT|swiftlint:disable)|#pragma (?:warning disable|\w+ diagnostic ignored)|#nullable disable|credo:disable/,
  fileSuppression: /^\/[/*] ?swiftlint:disable(?!:)|^# ?rubocop: ?disable/,
  interpreters: /ruby|perl|elixir|lua|Rscript/,
  launchers: {
    "valgrind xcrun": {},
    "spring mise opam": { verbs: "exec x" },
    devbox: { verbs: "run" },
  },
};
