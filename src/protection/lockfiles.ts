const JAVASCRIPT = "change package.json and run";

/** Each lockfile, by its name in lower case, and the right way to change it. */
const LOCKFILES: Readonly<Record<string, string>> = {
  "package-lock.json": `${JAVASCRIPT} \`npm install\``,
  "npm-shrinkwrap.json": `${JAVASCRIPT} \`npm install\``,
  "yarn.lock": `${JAVASCRIPT} \`yarn install\``,
  "pnpm-lock.yaml": `${JAVASCRIPT} \`pnpm install\``,
  "bun.lock": `${JAVASCRIPT} \`bun install\``,
  "bun.lockb": `${JAVASCRIPT} \`bun install\``,
  "deno.lock": "run `deno add` or `deno install`",
  "cargo.lock": "run `cargo add` or `cargo update`",
  "go.sum": "run `go get` or `go mod tidy`",
  "go.work.sum": "run `go work sync`",
  "gopkg.lock": "run `dep ensure`",
  "glide.lock": "run `glide update`",
  "poetry.lock": "run `poetry add` or `poetry lock`",
  "uv.lock": "run `uv add` or `uv lock`",
  "pdm.lock": "run `pdm add` or `pdm lock`",
  "pipfile.lock": "run `pipenv install` or `pipenv lock`",
  "pylock.toml": "run `pip lock` or `uv export`",
  "pixi.lock": "run `pixi add` or `pixi lock`",
  "conda-lock.yml": "run `conda-lock`",
  "composer.lock": "run `composer require` or `composer update`",
  "gemfile.lock": "run `bundle install` or `bundle update`",
  "gems.locked": "run `bundle install` or `bundle update`",
  "mix.lock": "run `mix deps.get` or `mix deps.update`",
  "rebar.lock": "run `rebar3 upgrade`",
  "pubspec.lock": "run `dart pub get` or `flutter pub get`",
  "podfile.lock": "run `pod install`",
  "package.resolved": "run `swift package resolve`",
  "cartfile.resolved": "run `carthage update`",
  "packages.lock.json": "run `dotnet restore --force-evaluate`",
  "paket.lock": "run `dotnet paket install`",
  "gradle.lockfile": "run `gradle dependencies --write-locks`",
  "buildscript-gradle.lockfile": "run `gradle dependencies --write-locks`",
  "settings-gradle.lockfile": "run `gradle dependencies --write-locks`",
  "module.bazel.lock": "run `bazel mod deps`",
  "conan.lock": "run `conan lock create`",
  "flake.lock": "run `nix flake lock` or `nix flake update`",
  "cabal.project.freeze": "run `cabal freeze`",
  "stack.yaml.lock": "run `stack build`",
  "renv.lock": "run `renv::snapshot()`",
  "shard.lock": "run `shards install`",
  "cpanfile.snapshot": "run `carton install`",
  "chart.lock": "run `helm dependency update`",
  ".terraform.lock.hcl": "run `terraform init -upgrade`",
};

/** How a lockfile is rightly changed. Undefined for any other name. */
export function lockfileAdvice(name: string): string | undefined {
  const key = name.toLowerCase();
  return Object.hasOwn(LOCKFILES, key) ? LOCKFILES[key] : undefined;
}
