# For a tag such as v0.1.0, drafts a release with the command for each system, the npm package and the single file.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  command:
    strategy:
      matrix:
        include:
          # The oldest glibc that a runner has, so that the command starts on the most systems.
          - { runner: ubuntu-22.04, target: x86_64-unknown-linux-gnu, program: driftlens }
          - { runner: ubuntu-22.04-arm, target: aarch64-unknown-linux-gnu, program: driftlens }
          - { runner: macos-15-intel, target: x86_64-apple-darwin, program: driftlens }
          - { runner: macos-15, target: aarch64-apple-darwin, program: driftlens }
          - { runner: windows-2025, target: x86_64-pc-windows-msvc, program: driftlens.exe }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
    env:
      TARGET: ${{ matrix.target }}
      PROGRAM: target/${{ matrix.target }}/release/${{ matrix.program }}
    steps:
      - name: Keep the line ends of the scripts and the examples
        run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - name: Install the Rust of rust-toolchain.toml
        run: rustup toolchain install --no-self-update
      - name: Build
        run: cargo build --locked --release --package driftlens-cli --target "$TARGET"
      - name: Check that it works, and that it is the version of the tag
        run: |
          "$PROGRAM" check web/examples/replicas-and-sidecar.yaml
          test "$("$PROGRAM" --version)" = "driftlens ${GITHUB_REF_NAME#v}"
      - name: Write an Application to audit
        run: |
          mkdir -p target/sample/.git
          echo '{apiVersion: argoproj.io/v1alpha1, kind: Application, metadata: {name: shop}}' >target/sample/shop.yaml
      - name: Try the action with it
        uses: ./
        with:
          program: ${{ env.PROGRAM }}
          paths: target/sample
      - name: Pack
        run: integrations/pack "$PROGRAM" "$TARGET" release
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: release

  web:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - name: Install the Rust of rust-toolchain.toml
        run: rustup toolchain install --no-self-update
      - name: Test the engine, build the package and the single file, and test them
        run: cargo xtask test rust build size browser
      - uses: actions/upload-artifact@v4
        with:
          name: web
          path: |
            dist/driftlens-*.tgz
            dist/driftlens-offline.html

  draft:
    needs: [command, web]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          merge-multiple: true
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum driftlens-* >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes driftlens-* SHA256SUMS
