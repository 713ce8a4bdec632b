# Tests on three systems, and attaches the packages to each tag that begins with v.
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
  test:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-22.04, script: .ci/run }
          - { os: windows-latest, script: scripts/test }
          - { os: macos-latest, script: scripts/test }
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - run: ${{ matrix.script }}

  package:
    if: github.ref_type == 'tag'
    needs: test
    strategy:
      matrix:
        include:
          # The oldest Ubuntu on offer, as the program needs the glibc that it is built with.
          - { os: ubuntu-22.04, system: linux }
          - { os: ubuntu-latest, system: windows }
          - { os: macos-latest, system: macos }
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - run: |
          source scripts/setup.sh
          install_packages package
          install_rust
          scripts/package ${{ matrix.system }}
      - uses: actions/upload-artifact@v4
        with: { name: "${{ matrix.system }}", path: dist }

  release:
    needs: package
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with: { path: dist, merge-multiple: true }
      - run: gh release create "$GITHUB_REF_NAME" dist/* --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
