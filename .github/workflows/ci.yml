name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ci-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  everything:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with: { persist-credentials: false }
      # The image brings git, npm, cargo and conda, which ./dev takes in place of micromamba.
      - name: Put conda on PATH
        run: echo "$CONDA/condabin" >> "$GITHUB_PATH"
      - name: Let the tests have a network namespace
        run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - run: .ci/run

  # On the runtime of a release, with no tool but git and Deno.
  each-system:
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-24.04, macos-15, windows-2025]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with: { persist-credentials: false }
      - uses: denoland/setup-deno@667a34cdef165d8d2b2e98dde39547c9daac7282 # v2.0.4
        with: { deno-version-file: .dvmrc }
      - run: deno install --frozen
      - run: deno task check
      - run: deno task build --release
      - run: deno task package --built dist
      - run: deno run -A install/release/main.ts smoke
      - run: deno task test:turn
      - run: deno task test:unit
