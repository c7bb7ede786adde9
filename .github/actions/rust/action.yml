name: Rust
description: Installs the Rust that releases are built with

runs:
  using: composite
  steps:
    - shell: bash
      run: rustup toolchain install 1.95.0 --profile minimal && rustup default 1.95.0
