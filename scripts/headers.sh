#!/usr/bin/env bash
# Checks that every header compiles by itself, which a build in units can't show.
set -euo pipefail
# shellcheck source=scripts/build.sh
source "$(dirname "$0")/build.sh"
cd "$root"

install_packages "${build_packages[@]}" "${test_packages[@]}" git
build glad
read -ra libraries < <(pkg-config --cflags eigen3 imgui python3 tomlplusplus)
git ls-files -z '*.hpp' | xargs -0 -I{} -P "$(nproc)" \
  c++ -std=c++20 -fsyntax-only -I. -I"$build_dir/third_party/glad/include" "${libraries[@]}" \
  -DGLFW_INCLUDE_NONE -DSWINGMAP_{VERSION,PROGRAM,PYTHON,PACKAGES,CONDA}='""' -include {} -x c++ /dev/null
