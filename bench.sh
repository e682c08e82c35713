#!/usr/bin/env bash
# Prints the tables of docs/performance.md for this machine: ./bench.sh [NAME...], where a name
# is start, gl, cpu, accuracy, scale, deep, models, volume, poster, live, window, typed,
# instruments, python, shore or zoom.
# Set HEYOKA_PYTHON to a Python that has heyoka.py and NumPy to add that baseline.
set -euo pipefail
# shellcheck source=scripts/build.sh
source "$(dirname "$0")/scripts/build.sh"

install_packages "${build_packages[@]}" "${test_packages[@]}" python3-scipy
build swingmap_bench -DSWINGMAP_TESTS=ON -DSWINGMAP_MODULE=ON
build swingmap_python

# The window benchmarks get a display of their own, since one moves the mouse. The others use EGL.
if (($# == 0)) || [[ " $* " =~ \ (start|window|typed|zoom)\  ]]; then
  exec "$root/scripts/display.sh" 1920x1080 "$root/build/swingmap_bench" "$@"
fi
exec "$root/build/swingmap_bench" "$@"
