#!/usr/bin/env bash
# Builds with sanitizers, in a folder of its own, and runs the tests:
# scripts/sanitize.sh address|thread [CTEST OPTION...]
set -euo pipefail
# shellcheck source=scripts/build.sh
source "$(dirname "$0")/build.sh"

case ${1:-} in
  address)
    sanitizers=address,undefined
    # The manual's examples need the Python module, which an ordinary Python can't load under ASan.
    chosen=(-E Manual.ExamplesRun)
    ;;
  thread)
    sanitizers=thread
    chosen=(-R '^(Window|RandomUse|Live|Simulation|Pieces|Posters|Cameras|EngineChoice)')
    ;;
  *)
    echo "Say which: $0 address, or $0 thread" >&2
    exit 2
    ;;
esac
build_dir=$root/build-$1
shift

install_packages "${build_packages[@]}" "${test_packages[@]}"
build swingmap_tests -DSWINGMAP_TESTS=ON -DSWINGMAP_SANITIZE="$sanitizers"

# GCC 12's runtime misreads the bounds of a loaded library's thread-local block when it lies 16 bytes
# into a page, and crashes: https://github.com/google/sanitizers/issues/1322
ignore_tls_bounds=intercept_tls_get_addr=0
export ASAN_OPTIONS=$ignore_tls_bounds
export LSAN_OPTIONS=suppressions=$root/tests/leaks.supp:print_suppressions=0
export UBSAN_OPTIONS=print_stacktrace=1
# The libraries are not instrumented, so their own locking can't be seen.
export TSAN_OPTIONS=ignore_noninstrumented_modules=1:halt_on_error=1:$ignore_tls_bounds
run_tests "${chosen[@]}" "$@"
