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

jobs:
  # The last patch of each minor version from 4.4 on, oldest first.
  versions:
    runs-on: ubuntu-24.04
    timeout-minutes: 5
    outputs:
      all: ${{ steps.list.outputs.all }}
    steps:
      - id: list
        env:
          GH_TOKEN: ${{ github.token }}
          NEWEST_PATCHES: >-
            [.[].tagName | select(endswith("-stable")) | {tag: ., number: (rtrimstr("-stable") | split(".") | map(tonumber))}
            | select(.number >= [4, 4] and .number < [5])] | group_by(.number[:2]) | map(max_by(.number).tag) | tojson
        run: |
          all=$(gh release list --repo godotengine/godot --limit 200 --json tagName --jq "$NEWEST_PATCHES")
          echo "all=$all" >> "$GITHUB_OUTPUT"

  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    container: rust:1.95.0-bookworm
    steps:
      - uses: actions/checkout@v7
      # The container's user doesn't own the checkout, which one test clones.
      - run: git config --global --add safe.directory '*'
      - run: rustup component add clippy rustfmt
      - run: bash .ci/run

  library:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { target: linux-x86_64, runner: ubuntu-24.04, runs: true }
          - { target: linux-arm64, runner: ubuntu-24.04-arm, runs: true }
          - { target: windows-x86_64, runner: windows-2025, runs: true }
          - { target: macos-arm64, runner: macos-15, runs: true }
          - { target: macos-x86_64, runner: macos-15-intel, runs: true }
          - { target: ios, runner: macos-15 }
          # The runner has the NDK, and names it in ANDROID_NDK_HOME.
          - { target: android, runner: ubuntu-24.04 }
          - { target: web, runner: ubuntu-24.04 }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
      - uses: ./.github/actions/rust
      - if: matrix.target == 'web'
        uses: emscripten-core/setup-emsdk@v16
        with:
          # The version that rust/xtask/src/addon/toolchain.rs names.
          version: 4.0.9
      - run: cargo xtask package --target ${{ matrix.target }}
      - uses: actions/upload-artifact@v7
        with:
          name: library-${{ matrix.target }}
          path: target/package/bin/
          if-no-files-found: error
      - if: matrix.runs
        uses: ./.github/actions/godot
      - if: matrix.runs
        run: cargo xtask test --pass headless --libraries target/package/bin

  # The zip has the two macOS libraries as one file, which the tests join in the same way.
  macos-joined:
    needs: library
    strategy:
      fail-fast: false
      matrix:
        runner: [macos-15, macos-15-intel]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
      - uses: ./.github/actions/rust
      - uses: ./.github/actions/godot
      - uses: actions/download-artifact@v8
        with:
          pattern: library-macos-*
          merge-multiple: true
          path: target/libraries
      - run: cargo xtask test --pass headless --libraries target/libraries

  each-version:
    needs: [versions, library]
    strategy:
      fail-fast: false
      matrix:
        godot: ${{ fromJSON(needs.versions.outputs.all) }}
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
      - uses: ./.github/actions/rust
      - uses: ./.github/actions/godot
        with:
          version: ${{ matrix.godot }}
      - uses: actions/download-artifact@v8
        with:
          name: library-linux-x86_64
          path: target/libraries
      - run: >-
          sudo apt-get update && sudo apt-get install --yes xvfb xdotool mesa-vulkan-drivers libvulkan1 libgl1
          libgl1-mesa-dri libxcursor1 libxi6 libxinerama1 libxkbcommon0 libxrandr2
      - run: cargo xtask test --pass headless,gl_compatibility,mobile,forward_plus --libraries target/libraries -- --direct=all

  web:
    needs: [versions, library]
    strategy:
      fail-fast: false
      matrix:
        godot: ${{ fromJSON(needs.versions.outputs.all) }}
        template: [web_dlink_nothreads_debug.zip, web_dlink_debug.zip]
    runs-on: ubuntu-24.04
    timeout-minutes: 75
    steps:
      - uses: actions/checkout@v7
      - uses: ./.github/actions/rust
      - uses: ./.github/actions/godot
        with:
          version: ${{ matrix.godot }}
          web-templates: true
      - uses: actions/download-artifact@v8
        with:
          pattern: library-*
          merge-multiple: true
          path: target/libraries
      - run: cargo xtask test --pass web --libraries target/libraries
        env:
          CHROMIUM: google-chrome
          GODOT_WEB_TEMPLATE: target/templates/${{ matrix.template }}

  release:
    if: github.ref_type == 'tag'
    needs: [test, library, macos-joined, each-version, web]
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v7
      - uses: ./.github/actions/rust
      - uses: ./.github/actions/godot
        with:
          web-templates: true
      - uses: actions/download-artifact@v8
        with:
          pattern: library-*
          merge-multiple: true
          path: target/libraries
      - run: cargo xtask package --libraries target/libraries
      - run: cargo xtask demo --web --libraries target/libraries --out target/site
        env:
          GODOT_WEB_TEMPLATE: target/templates/web_dlink_nothreads_release.zip
      - uses: actions/upload-pages-artifact@v5
        with:
          path: target/site
      # Fails if the tag is not the workspace's version.
      - run: gh release create "$GITHUB_REF_NAME" "target/package/limelight-${GITHUB_REF_NAME#v}.zip" --notes-file docs/CHANGELOG.md
        env:
          GH_TOKEN: ${{ github.token }}

  # The repository's Pages source must be GitHub Actions, and its github-pages environment must allow tags.
  web-sample:
    needs: release
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
