# On a tag, makes and tries each download, and attaches them to that release. It also builds from
# environment.yml on Linux and macOS, and draws a picture with the result.
name: Build

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  download:
    strategy:
      fail-fast: false
      matrix:
        system: [linux, arm, windows]
    runs-on: ubuntu-latest
    timeout-minutes: 240
    container:
      image: debian:12
      options: --privileged  # For the bare roots.
    steps:
      - run: apt-get update && apt-get install -y git zstd
      - uses: actions/checkout@v4
      - if: matrix.system == 'windows'
        uses: actions/cache@v4
        with:
          path: build/windows/prefix
          key: windows-${{ hashFiles('scripts/windows-libraries.sh') }}
      - run: scripts/bundle.sh ${{ matrix.system }}
      - run: tests/download_test.sh ${{ matrix.system }}
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.system }}
          path: build/dist

  release:
    if: github.ref_type == 'tag'
    needs: download
    runs-on: ubuntu-latest
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --draft --notes "CHANGELOG.md says what is new." swingmap-*

  linux:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    env:
      SWINGMAP_USE_CONDA: "1"
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
      - name: Install Mesa
        run: |
          sudo apt-get update
          sudo apt-get install -y libegl-mesa0 libglx-mesa0 libgl1-mesa-dri
      - name: Build and draw
        run: ./run.sh render -o map.png --size 256x256 --show-axes
      - name: Test
        run: ./test.sh

  macos:
    runs-on: macos-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
      - name: Build and check
        run: ./run.sh info --check
