// Languages whose tools Clawback does not run, and what all languages share.
import type { Language } from "../language.ts";

const BUNDLER = "run `bundle install` or `bundle update`";

export const other: Language = {
  lockfiles: {
    "Gemfile.lock": BUNDLER,
    "gems.locked": BUNDLER,
    "mix.lock": "run `mix deps.get` or `mix deps.update`",
    "rebar.lock": "run `rebar3 upgrade`",
    "pubspec.lock": "run `dart pub get` or `flutter pub get`",
    "Podfile.lock": "run `pod install`",
    "Package.resolved": "run `swift package resolve`",
    "Cartfile.resolved": "run `carthage update`",
    "packages.lock.json": "run `dotnet restore --force-evaluate`",
    "paket.lock": "run `dotnet paket install`",
    "MODULE.bazel.lock": "run `bazel mod deps`",
    "conan.lock": "run `conan lock create`",
    "flake.lock": "run `nix flake lock` or `nix flake update`",
    "cabal.project.freeze": "run `cabal freeze`",
    "stack.yaml.lock": "run `stack build`",
    "renv.lock": "run `renv::snapshot()`",
    "shard.lock": "run `shards install`",
    "cpanfile.snapshot": "run `carton install`",
    "Chart.lock": "run `helm dependency update`",
    ".terraform.lock.hcl": "run `terraform init -upgrade`",
  },
  outputFolders: ["dist", "build", "out", "coverage", "obj"],
  caches: [".cache", ".DS_Store", "*.o", "*.log"],
  readOnlyCheckers: ["shellcheck"],
  runnerNames: ["rspec", "ctest"],
  commands: {
    dotnet: { checks: "test build" },
    swift: { checks: "test build" },
    mix: { checks: "test compile" },
  },
  goalRunners: "sbt",
  packageManagers: ["bundle"],
  taskRunners: {
    rake: { inert: "-n --dry-run -T --tasks -P", many: true, fallback: "all" },
    mix: { bare: "ci check precommit" },
    cmake: { naming: "-t --target", bare: "", builds: true },
    ninja: { valued: "-C -f -j", inert: "-n -t", many: true, builds: true },
  },
  conventions: () => import("./conventions.ts"),
};
