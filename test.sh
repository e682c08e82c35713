#!/usr/bin/env bash
# Installs what is missing, builds, and runs every test. Arguments go to ctest: ./test.sh -R Islands
set -euo pipefail
# shellcheck source=scripts/build.sh
source "$(dirname "$0")/scripts/build.sh"

install_packages "${build_packages[@]}" "${test_packages[@]}"
build all -DSWINGMAP_TESTS=ON -DSWINGMAP_MODULE=ON -DSWINGMAP_WERROR="${CI:+ON}"
install_wayland_glfw "$build_dir/glfw-3.4"
run_tests "$@"
