#!/usr/bin/env bash
# Fuzzes our parsers with libFuzzer, under ASan and UBSan: scripts/fuzz.sh [LIBFUZZER OPTION...]
# An input that breaks one is left in build/fuzz; mend that, and keep it in tests/fuzz/inputs.
set -euo pipefail
# shellcheck source=scripts/build.sh
source "$(dirname "$0")/build.sh"

install_packages "${build_packages[@]}" "${fuzz_packages[@]}"
build swingmap_output
mkdir -p "$root/build/fuzz/corpus"
cd "$root/build/fuzz"

# Only the folders with parsers are instrumented; the rest comes from the ordinary build.
folders=(core/{base,graph,physics/{mesh,models,systems},scene,scene/look,compute/fitting} core/output/{formats,movie,work} tests/fuzz)
rm -f ./*.cpp ./*.o
for folder in "${folders[@]}"; do
  printf '#include "%s"\n' "$root/$folder"/*.cpp >"${folder##*/}.cpp"
done
flags=(-std=c++20 -O1 -gline-tables-only "-fsanitize=fuzzer,address,undefined" -fno-sanitize-recover=all)
packages=(cairo-ft eigen3 fmt stb libpng libtiff-4 mpfr tbb tinyobjloader tomlplusplus zlib)
read -ra headers < <(pkg-config --cflags "${packages[@]}")
read -ra libraries < <(pkg-config --libs "${packages[@]}")
llvm_config=$(cached SWINGMAP_LLVM_CONFIG)
version=$(cached CMAKE_PROJECT_VERSION)
printf '%s.cpp\0' "${folders[@]##*/}" | xargs -0 -n 1 -P "$(nproc)" clang++ "${flags[@]}" "${headers[@]}" \
  -DNDEBUG -D_GLIBCXX_ASSERTIONS -DSWINGMAP_VERSION="\"$version\"" -I"$root" \
  -I"$("$llvm_config" --includedir)" -c
# Each layer's library is one object, which repeats the instrumented code. The first copy wins.
clang++ "${flags[@]}" -Wl,--allow-multiple-definition ./*.o \
  "$root"/build/core/libswingmap_{output,compute,plan,scene,physics}.a \
  "${libraries[@]}" "$("$llvm_config" --link-shared --libfiles)" -lboost_filesystem -lgif -o fuzzer

seed() { cat <(printf %s "$1") "$2" >"corpus/$1-$(basename "$2")"; }
seed h "$root/tests/samples/page-v1.html"
for scene in "$root"/assets/scenes/*.toml "$root"/tests/samples/{scene-v1,systems/*}.toml; do seed s "$scene"; done
seed p "$root/tests/samples/scene-v1.png"
seed m "$root/tests/samples/work-v1/swingmap-work.toml"

(($#)) || set -- -max_total_time=300
./fuzzer -max_len=2048 -timeout=20 -verbosity=0 -print_funcs=0 -print_final_stats=1 "$@" corpus "$root/tests/fuzz/inputs"
