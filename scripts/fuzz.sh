#!/usr/bin/env bash
# Fuzzes our parsers with libFuzzer, under ASan and UBSan: scripts/fuzz.sh [LIBFUZZER OPTION...]
# An input that breaks one is left in build/fuzz; mend that, and keep it in tests/fuzz/inputs.
set -euo pipefail
# shellcheck source=scripts/build.sh
source "$(dirname "$0")/build.sh"

install_packages "${build_packages[@]}" "${fuzz_packages[@]}"
build swingmap_core
mkdir -p "$root/build/fuzz/corpus"
cd "$root/build/fuzz"

# Only the parsers are instrumented; the rest comes from the ordinary build.
parsers=(
  tests/fuzz/parsers core/base/text core/math/number core/colour/palette core/colour/rgba
  core/formats/png_scene core/formats/scene_file core/formats/toml_text core/scene/scene
  core/scene/given core/scene/settings core/work/work_folder core/movie/between core/movie/storyboard
)
flags=(-std=c++20 -O1 -gline-tables-only "-fsanitize=fuzzer,address,undefined" -fno-sanitize-recover=all)
read -ra toml < <(pkg-config --cflags tomlplusplus)
read -ra libraries < <(pkg-config --libs fmt libhwy libtiff-4 mpfr tbb tomlplusplus zlib)
printf '%s\0' "${parsers[@]/#/$root/}" | xargs -0 -P "$(nproc)" -I{} \
  clang++ "${flags[@]}" "${toml[@]}" -DNDEBUG -D_GLIBCXX_ASSERTIONS -I"$root" -c {}.cpp
clang++ "${flags[@]}" ./*.o "$root/build/core/libswingmap_core.a" "${libraries[@]}" -lboost_filesystem -o fuzzer

seed() { cat <(printf %s "$1") "$2" >"corpus/$1-$(basename "$2")"; }
for scene in "$root"/assets/scenes/*.toml "$root/tests/samples/scene-v1.toml"; do seed s "$scene"; done
seed p "$root/tests/samples/scene-v1.png"
seed m "$root/tests/samples/work-v1/swingmap-work.toml"

(($#)) || set -- -max_total_time=300
./fuzzer -max_len=2048 -timeout=20 -verbosity=0 -print_funcs=0 -print_final_stats=1 "$@" corpus "$root/tests/fuzz/inputs"
