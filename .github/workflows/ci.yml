name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  linux:
    name: ${{ matrix.stage }}
    strategy:
      fail-fast: false
      matrix:
        stage: [tests, slow-tests, lints, platforms, packages, window, c, python, dotnet, web, bevy, mining, fuzz]
    runs-on: ubuntu-latest
    container:
      image: rust:1.95-bookworm
      options: --shm-size 1g # For the browsers.
    steps:
      - uses: actions/checkout@v4
      - run: rustup component add clippy rustfmt
      - uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
      - uses: actions/setup-node@v4
        with:
          node-version: 20
          cache: npm
      - uses: Swatinem/rust-cache@v2
        with:
          key: ${{ matrix.stage }}
          workspaces: |
            .
            bevy
            fuzz
      - run: .ci/run ${{ matrix.stage }}
      - if: matrix.stage == 'web'
        uses: actions/upload-pages-artifact@v3
        with:
          path: target/web

  others:
    strategy:
      matrix:
        os: [macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - uses: Swatinem/rust-cache@v2
      - run: cargo test --workspace --locked

  site:
    if: github.event_name == 'push'
    needs: [linux, others]
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.publish.outputs.page_url }}
    steps:
      - id: publish
        uses: actions/deploy-pages@v4
