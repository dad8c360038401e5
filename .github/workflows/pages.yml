# Publishes the site on GitHub Pages. In the repository's settings, set the source of Pages to "GitHub Actions".
name: Pages

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages
  cancel-in-progress: false

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - name: Keep the tools and the compiled crates
        uses: actions/cache@v4
        with:
          path: |
            .tools
            target
            ~/.cargo/registry
          key: pages-${{ runner.os }}-${{ hashFiles('Cargo.lock', 'rust-toolchain.toml', 'crates/xtask/src/setup/**') }}
          restore-keys: pages-${{ runner.os }}-
      - name: Install the Rust of rust-toolchain.toml
        run: rustup toolchain install --no-self-update
      - name: Test the engine, build the site, and test what will be published
        run: cargo xtask test rust build size browser
      - uses: actions/upload-pages-artifact@v4
        with:
          path: dist

  deploy:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4
