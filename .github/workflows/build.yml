# Builds from environment.yml on three systems, and draws a picture with the result.
name: Build

on: workflow_dispatch

permissions:
  contents: read

jobs:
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
      - name: Build and draw
        run: ./run.sh render -o map.png --size 256x256 --show-axes

  windows:
    runs-on: windows-2022
    timeout-minutes: 60
    defaults:
      run:
        shell: cmd /C call {0}
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
        with:
          environment-file: environment.yml
          init-shell: cmd.exe
      - name: Build
        run: cmake -B build -G Ninja && cmake --build build
      - name: Draw
        run: build\swingmap render -o map.png --size 256x256 --show-axes
