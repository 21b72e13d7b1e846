# On a tag, builds every package and attaches it to a release. It publishes to no registry.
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
  native:
    strategy:
      matrix:
        include:
          # The oldest Linux, since a program needs the glibc that it was linked with.
          - { os: ubuntu-22.04, platform: linux-x64, features: "sound,gamepad" }
          - { os: windows-latest, platform: win-x64 }
          - { os: macos-latest, platform: osx-arm64 }
    runs-on: ${{ matrix.os }}
    env:
      PLATFORM: ${{ matrix.platform }}
      FEATURES: ${{ matrix.features }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-dotnet@v4
        with:
          dotnet-version: 8
      - if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install -y libasound2-dev libudev-dev
      - run: rustup update stable && rustup default stable
      - run: |
          cargo install --locked --path crates/wormcast-cli --features "$FEATURES" --root target/program
          cp LICENSE-* target/program/bin
          cargo xtask c
          cargo xtask python --out dist
          cargo xtask dotnet
          tar -czf "dist/wormcast-$PLATFORM.tar.gz" -C target/program/bin .
          tar -czf "dist/wormcast-c-$PLATFORM.tar.gz" -C target/c .
      - uses: actions/upload-artifact@v4
        with:
          name: dist-${{ matrix.platform }}
          path: dist
      - uses: actions/upload-artifact@v4
        with:
          name: runtimes-${{ matrix.platform }}
          path: target/dotnet/runtimes

  release:
    needs: native
    runs-on: ubuntu-22.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-dotnet@v4
        with:
          dotnet-version: 8
      - uses: actions/download-artifact@v4
        with:
          pattern: dist-*
          merge-multiple: true
          path: dist
      - uses: actions/download-artifact@v4
        with:
          pattern: runtimes-*
          merge-multiple: true
          path: target/dotnet/runtimes
      - run: rustup update stable && rustup default stable
      - name: Build the packages that serve every platform
        run: |
          cargo xtask dotnet
          cp target/dotnet/*.nupkg dist
          tar -czf dist/wormcast-unity.tar.gz -C target/dotnet unity
          cargo xtask npm
          npm pack ./target/npm --pack-destination dist
      - run: gh release create "$GITHUB_REF_NAME" dist/* --notes-file CHANGELOG.md
        env:
          GH_TOKEN: ${{ github.token }}
