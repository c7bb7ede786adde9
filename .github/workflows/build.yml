name: Build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  RUST_VERSION: "1.95.0"
  GODOT_VERSION: 4.6.3-stable

jobs:
  test:
    runs-on: ubuntu-24.04
    container: rust:1.95.0-bookworm
    steps:
      - uses: actions/checkout@v4
      # The container's user doesn't own the checkout, which one test clones.
      - run: git config --global --add safe.directory '*'
      - run: rustup component add clippy rustfmt
      - run: bash .ci/run

  library:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { target: linux-x86_64, runner: ubuntu-24.04, godot: linux.x86_64, program: "Godot_*.x86_64" }
          - { target: linux-arm64, runner: ubuntu-24.04-arm, godot: linux.arm64, program: "Godot_*.arm64" }
          - { target: windows-x86_64, runner: windows-2025, godot: win64.exe, program: "Godot_*_console.exe" }
          - { target: macos-arm64, runner: macos-15, godot: macos.universal, program: Godot }
          - { target: macos-x86_64, runner: macos-15-intel, godot: macos.universal, program: Godot }
          - { target: android-arm64, runner: ubuntu-24.04 }
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUST_VERSION" --profile minimal && rustup default "$RUST_VERSION"

      - name: Point Rust at the NDK
        if: matrix.target == 'android-arm64'
        run: |
          rustup target add aarch64-linux-android
          tools=$ANDROID_NDK_HOME/toolchains/llvm/prebuilt/linux-x86_64/bin
          echo "CARGO_TARGET_AARCH64_LINUX_ANDROID_LINKER=$tools/aarch64-linux-android24-clang" >> "$GITHUB_ENV"

      - run: cargo xtask package --target ${{ matrix.target }}

      - name: Run the headless tests on this library
        if: matrix.godot
        env:
          GH_TOKEN: ${{ github.token }}
          PROGRAM: ${{ matrix.program }}
        run: |
          gh release download "$GODOT_VERSION" --repo godotengine/godot-builds \
            --pattern "Godot_v${GODOT_VERSION}_${{ matrix.godot }}.zip" --output target/godot.zip
          unzip -q target/godot.zip -d target/godot
          GODOT=$(find "$PWD/target/godot" -type f -name "$PROGRAM")
          export GODOT
          cargo xtask test --pass headless --libraries target/package/bin

      - uses: actions/upload-artifact@v4
        with:
          name: library-${{ matrix.target }}
          path: target/package/bin/
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: [test, library]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUST_VERSION" --profile minimal && rustup default "$RUST_VERSION"
      - uses: actions/download-artifact@v4
        with:
          pattern: library-*
          merge-multiple: true
          path: target/libraries
      - run: cargo xtask package --libraries target/libraries
      # Fails if the tag is not the workspace's version.
      - run: gh release create "$GITHUB_REF_NAME" "target/package/limelight-${GITHUB_REF_NAME#v}.zip" --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
