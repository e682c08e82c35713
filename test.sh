#!/usr/bin/env bash
# Installs what is missing, builds, and runs every test. Arguments go to ctest: ./test.sh -R Islands
set -euo pipefail
# shellcheck source=scripts/build.sh
source "$(dirname "$0")/scripts/build.sh"

install_packages "${build_packages[@]}" "${test_packages[@]}"
build all -DSWINGMAP_TESTS=ON -DSWINGMAP_WERROR="${CI:+ON}"

# The window tests move the mouse, so they get a display of their own even when there is a real one.
xvfb-run --auto-servernum --server-args="-screen 0 1600x1000x24 -noreset" \
  ctest --test-dir "$root/build" --output-on-failure --no-tests=error --timeout 900 \
  --parallel "$(getconf _NPROCESSORS_ONLN)" "$@"
