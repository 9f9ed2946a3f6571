# The logic is in install/release/, and docs/releasing.md explains it.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:
    inputs:
      unsigned:
        description: Unsigned dry run (a run started by hand never publishes)
        type: boolean
        default: true

permissions:
  contents: read

env:
  UNSIGNED_SYSTEMS: ${{ vars.UNSIGNED_SYSTEMS }}

concurrency: release-${{ github.ref }}

defaults:
  run: { shell: bash }

jobs:
  plan:
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    environment: ${{ inputs.unsigned && 'dry-run' || 'release' }}
    outputs:
      targets: ${{ steps.plan.outputs.targets }}
      signs: ${{ steps.plan.outputs.signs }}
      publishes: ${{ steps.plan.outputs.publishes }}
    steps:
      - &checkout
        uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with: { persist-credentials: false }
      - &deno
        uses: denoland/setup-deno@667a34cdef165d8d2b2e98dde39547c9daac7282 # v2.0.4
        with: { deno-version-file: .dvmrc }
      - id: plan
        run: deno run -A install/release/main.ts plan >> "$GITHUB_OUTPUT"
        env:
          UNSIGNED_DRY_RUN: ${{ inputs.unsigned }}
          # This step learns only whether each secret is there.
          APPLE_CERTIFICATES: ${{ secrets.APPLE_CERTIFICATES != '' || '' }}
          APPLE_CERTIFICATES_PASSWORD: ${{ secrets.APPLE_CERTIFICATES_PASSWORD != '' || '' }}
          APPLE_NOTARY_KEY: ${{ secrets.APPLE_NOTARY_KEY != '' || '' }}
          APPLE_NOTARY_KEY_ID: ${{ secrets.APPLE_NOTARY_KEY_ID != '' || '' }}
          APPLE_NOTARY_ISSUER: ${{ secrets.APPLE_NOTARY_ISSUER != '' || '' }}
          AZURE_TENANT_ID: ${{ secrets.AZURE_TENANT_ID != '' || '' }}
          AZURE_CLIENT_ID: ${{ secrets.AZURE_CLIENT_ID != '' || '' }}
          AZURE_CLIENT_SECRET: ${{ secrets.AZURE_CLIENT_SECRET != '' || '' }}
          AZURE_SIGNING_ENDPOINT: ${{ secrets.AZURE_SIGNING_ENDPOINT != '' || '' }}
          AZURE_SIGNING_ACCOUNT: ${{ secrets.AZURE_SIGNING_ACCOUNT != '' || '' }}
          AZURE_SIGNING_PROFILE: ${{ secrets.AZURE_SIGNING_PROFILE != '' || '' }}
          PACKAGE_MANAGERS_TOKEN: ${{ secrets.PACKAGE_MANAGERS_TOKEN != '' || '' }}

  build:
    needs: plan
    strategy: &each-target
      fail-fast: false
      matrix:
        target: ${{ fromJSON(needs.plan.outputs.targets) }}
    runs-on: ${{ matrix.target.runner }}
    timeout-minutes: 20
    steps:
      - *checkout
      - *deno
      - run: deno install --frozen
      - run: deno task build --release
      - uses: actions/upload-artifact@043fb46d1a93c77aae656e7c1c64a875d1fc6a0a # v7.0.1
        with:
          name: binary-${{ matrix.target.name }}
          path: dist/clawback${{ runner.os == 'Windows' && '.exe' || '' }}
          if-no-files-found: error

  package:
    needs: [plan, build]
    strategy: *each-target
    runs-on: ${{ matrix.target.signer }}
    timeout-minutes: 120
    environment: ${{ inputs.unsigned && 'dry-run' || 'release' }}
    steps:
      - *checkout
      - *deno
      - run: deno install --frozen
      - uses: actions/download-artifact@3e5f45b2cfb9172054b4087a40e8e0b5a5461e7c # v8.0.1
        with:
          name: binary-${{ matrix.target.name }}
          path: dist
      - run: deno task package --built dist --target "$TARGET" ${SIGN:+--sign}
        env:
          TARGET: ${{ matrix.target.name }}
          SIGN: ${{ matrix.target.signs || '' }}
          APPLE_CERTIFICATES: ${{ runner.os == 'macOS' && secrets.APPLE_CERTIFICATES || '' }}
          APPLE_CERTIFICATES_PASSWORD: ${{ runner.os == 'macOS' && secrets.APPLE_CERTIFICATES_PASSWORD || '' }}
          APPLE_NOTARY_KEY: ${{ runner.os == 'macOS' && secrets.APPLE_NOTARY_KEY || '' }}
          APPLE_NOTARY_KEY_ID: ${{ runner.os == 'macOS' && secrets.APPLE_NOTARY_KEY_ID || '' }}
          APPLE_NOTARY_ISSUER: ${{ runner.os == 'macOS' && secrets.APPLE_NOTARY_ISSUER || '' }}
          AZURE_TENANT_ID: ${{ runner.os == 'Windows' && secrets.AZURE_TENANT_ID || '' }}
          AZURE_CLIENT_ID: ${{ runner.os == 'Windows' && secrets.AZURE_CLIENT_ID || '' }}
          AZURE_CLIENT_SECRET: ${{ runner.os == 'Windows' && secrets.AZURE_CLIENT_SECRET || '' }}
          AZURE_SIGNING_ENDPOINT: ${{ runner.os == 'Windows' && secrets.AZURE_SIGNING_ENDPOINT || '' }}
          AZURE_SIGNING_ACCOUNT: ${{ runner.os == 'Windows' && secrets.AZURE_SIGNING_ACCOUNT || '' }}
          AZURE_SIGNING_PROFILE: ${{ runner.os == 'Windows' && secrets.AZURE_SIGNING_PROFILE || '' }}
      - uses: actions/upload-artifact@043fb46d1a93c77aae656e7c1c64a875d1fc6a0a # v7.0.1
        with:
          name: package-${{ matrix.target.name }}
          path: dist/release
          if-no-files-found: error

  smoke:
    needs: [plan, package]
    strategy: *each-target
    runs-on: ${{ matrix.target.runner }}
    timeout-minutes: 20
    env:
      TARGET: ${{ matrix.target.name }}
    steps:
      - *checkout
      - *deno
      - uses: actions/download-artifact@3e5f45b2cfb9172054b4087a40e8e0b5a5461e7c # v8.0.1
        with:
          name: package-${{ matrix.target.name }}
          path: dist/release
      - run: deno run -A install/release/main.ts smoke --target "$TARGET"
      - if: runner.os == 'macOS'
        run: deno run -A install/release/main.ts smoke-pkg --target "$TARGET"

  assemble:
    needs: [plan, smoke]
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    permissions:
      contents: read
      id-token: write
      attestations: write
    steps:
      - *checkout
      - *deno
      - uses: sigstore/cosign-installer@6f9f17788090df1f26f669e9d70d6ae9567deba6 # v4.1.2
      - uses: actions/download-artifact@3e5f45b2cfb9172054b4087a40e8e0b5a5461e7c # v8.0.1
        with:
          pattern: package-*
          merge-multiple: true
          path: dist/release
      - run: deno run -A install/release/main.ts assemble ${SIGN:+--sign}
        env:
          SIGN: ${{ needs.plan.outputs.signs == 'true' || '' }}
      - id: attest
        if: needs.plan.outputs.signs == 'true'
        uses: actions/attest@f7c74d28b9d84cb8768d0b8ca14a4bac6ef463e6 # v4.2.0
        with: { subject-checksums: dist/release/SHA256SUMS }
      - if: needs.plan.outputs.signs == 'true'
        run: cp "$BUNDLE" dist/release/attestation.json
        env:
          BUNDLE: ${{ steps.attest.outputs.bundle-path }}
      - uses: actions/upload-artifact@043fb46d1a93c77aae656e7c1c64a875d1fc6a0a # v7.0.1
        with:
          name: release
          path: dist/release
          if-no-files-found: error

  publish:
    needs: [plan, assemble]
    if: needs.plan.outputs.publishes == 'true'
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    permissions:
      contents: write
    steps:
      - *checkout
      - *deno
      - &download-release
        uses: actions/download-artifact@3e5f45b2cfb9172054b4087a40e8e0b5a5461e7c # v8.0.1
        with:
          name: release
          path: dist/release
      - run: deno run -A install/release/main.ts publish
        env:
          GH_TOKEN: ${{ github.token }}

  list:
    needs: publish
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    environment: release
    steps:
      - *checkout
      - *deno
      - *download-release
      - run: deno run -A install/release/main.ts list
        env:
          PACKAGE_MANAGERS_TOKEN: ${{ secrets.PACKAGE_MANAGERS_TOKEN }}
