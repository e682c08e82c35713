# shellcheck shell=bash
# Sourced by the other scripts: sets $root and defines build().

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
# shellcheck source=scripts/packages.sh
source "$root/scripts/packages.sh"

# build TARGET [CMAKE OPTION...]. It prints to standard error, leaving standard output to swingmap.
build() {
  local target=$1
  shift
  if [[ ! -f $root/build/CMakeCache.txt ]]; then
    echo "Building swingmap for the first time, which takes a few minutes." >&2
    set -- -G Ninja "$@"
  elif [[ ! -f $root/build/build.ninja && ! -f $root/build/Makefile ]]; then
    set -- --fresh -G Ninja "$@"
  fi
  if (($#)); then cmake -S "$root" -B "$root/build" --log-level=WARNING "$@" >&2; fi
  cmake --build "$root/build" --parallel "$(getconf _NPROCESSORS_ONLN)" --target "$target" >&2
}
