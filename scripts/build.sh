# shellcheck shell=bash
# Sourced by the other scripts: sets $root and $build_dir, and defines build(), cached() and run_tests().

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build_dir=$root/build
# shellcheck source=scripts/packages.sh
source "$root/scripts/packages.sh"

# build TARGET [CMAKE OPTION...]. It prints to standard error, leaving standard output to swingmap.
build() {
  local target=$1
  shift
  if [[ ! -f $build_dir/CMakeCache.txt ]]; then
    echo "Building swingmap for the first time, which takes a few minutes." >&2
    set -- -G Ninja "$@"
  elif [[ ! -f $build_dir/build.ninja && ! -f $build_dir/Makefile ]]; then
    set -- --fresh -G Ninja "$@"
  fi
  if (($#)); then cmake -S "$root" -B "$build_dir" --log-level=WARNING "$@" >&2; fi
  cmake --build "$build_dir" --parallel "$(getconf _NPROCESSORS_ONLN)" --target "$target" >&2
}

# cached NAME prints that variable of CMake's.
cached() { sed -n "s/^$1:[A-Z]*=//p" "$build_dir/CMakeCache.txt"; }

# run_tests [CTEST OPTION...]. The window tests move the mouse, so they get a display of their own
# even when there is a real one.
run_tests() {
  "$root/scripts/display.sh" 1600x1000 \
    ctest --test-dir "$build_dir" --output-on-failure --no-tests=error --timeout 1800 \
    --parallel "$(getconf _NPROCESSORS_ONLN)" "$@"
}
