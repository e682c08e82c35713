#!/usr/bin/env bash
# Runs clang-tidy on all the code. Most of its time goes on the libraries' headers, so it reads
# each target as one unit.
set -euo pipefail
# shellcheck source=scripts/build.sh
source "$(dirname "$0")/build.sh"
cd "$root"

install_packages "${build_packages[@]}" "${test_packages[@]}" "${lint_packages[@]}"

# configure UNIT
configure() {
  build_dir=$root/build/tidy-$1
  build glad -DSWINGMAP_TESTS=ON -DSWINGMAP_MODULE=ON -DSWINGMAP_WERROR=ON -DSWINGMAP_UNIT="$1"
}

# tidy CHECKS, on the files that standard input names, one to a line.
tidy() {
  xargs -d '\n' -n 1 -P "$(nproc)" clang-tidy -p "$build_dir" --quiet --checks="$1" \
    2> >(grep -v 'warnings\? generated' >&2)
}

# These checks don't work in a unit, so they read alone each file that has a line of their kind.
per_file='misc-unused-*-decls,readability-redundant-preprocessor,bugprone-suspicious-include'

configure target
sed -n -E 's/^ *"file": "(.*)",?$/\1/p' "$build_dir/compile_commands.json" |
  grep -v -E '/(glad/src/\w+\.c|embedded_\w+\.cpp)$' |
  tidy "-${per_file//,/,-}"

configure file
git grep -l -E '^ *(using [^=]*;|namespace .*=|#if|#include.*\.c(c|pp|xx)?[">])' -- '*.cpp' |
  tidy "-*,$per_file"
